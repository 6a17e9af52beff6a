// Keeps a result so that it can be read in any order, or after its transaction has ended. What does
// not fit its memory goes to a temporary file. Not thread-safe.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "executor/row_sink.h"
#include "io/file_system.h"

namespace sw {

class StoredResult : public RowSink {
 public:
  StoredResult(std::size_t column_count, const TempSpace& temp_space, std::size_t memory_bytes)
      : column_count_(column_count), temp_space_(temp_space), memory_left_(memory_bytes) {}

  // Requires: no row has been read.
  void add_row(Row row) override;

  std::uint64_t size() const { return size_; }
  // Counts from zero. The values last until the next call.
  Row row(std::uint64_t index);

 private:
  struct Block {
    std::uint64_t first_row = 0;
    std::size_t row_count = 0;
    // Empty once spilled.
    std::string bytes;
    std::uint64_t file_offset = 0;
    std::size_t spilled_bytes = 0;
  };

  void seal(Block& block);
  void decode(const Block& block);

  std::size_t column_count_;
  const TempSpace& temp_space_;
  std::size_t memory_left_;
  std::uint64_t size_ = 0;
  std::vector<Block> blocks_;
  std::unique_ptr<File> file_;
  std::uint64_t file_bytes_ = 0;

  // The block that was last read.
  const Block* decoded_ = nullptr;
  std::string read_buffer_;
  std::vector<Value> values_;
};

}  // namespace sw
