// A run is a sorted sequence of records, packed into blocks that lie in memory or in a temporary
// file. Once written it never changes, and any number of threads may read it.
//
// A record is: a varint that is zero if the key repeats, or else its length plus one; the key; the
// change of ordinal as a zigzag varint; and, if the sort has payloads, a length and the payload.
// Every block starts afresh, so reading can begin at any of them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/varint.h"
#include "io/file_system.h"
#include "sort/record.h"
#include "sort/short_bytes.h"

namespace sw {
class Interrupt;
}

namespace sw::sorting {

class SortBuffer;

inline constexpr std::size_t kBlockBytes = 16 * 1024;

struct Block {
  // Kept only in sorts without payloads, which are the ones that are read in parts.
  Boundary first;
  std::size_t record_count = 0;
  std::size_t size = 0;
  // The bytes, or else where they were spilled.
  std::unique_ptr<char[]> resident;
  File* file = nullptr;
  std::uint64_t offset = 0;
};

using Run = std::vector<Block>;

// Writes runs, one after another. It owns their file, so it must outlive them. Not thread-safe.
class RunWriter {
 public:
  // The first `resident_bytes` of blocks stay in memory.
  RunWriter(const TempSpace& temp, Payloads payloads, std::size_t resident_bytes)
      : temp_(temp), payloads_(payloads), resident_bytes_left_(resident_bytes) {}

  void add(const Record& record);
  Run finish_run();
  // Sorts the buffer's records, moves them into a run of their own, and returns it.
  Run drain(SortBuffer& buffer);

  std::uint64_t spilled_bytes() const { return spilled_bytes_; }

 private:
  void start_block(const Record& first, std::size_t record_bytes);
  void finish_block();

  const TempSpace& temp_;
  Payloads payloads_;
  std::size_t resident_bytes_left_;
  std::unique_ptr<File> file_;
  std::uint64_t spilled_bytes_ = 0;

  Run run_;
  Block block_;
  std::string buffer_;
  Bytes last_key_;
  std::uint64_t last_ordinal_ = 0;
};

// The records from `begin` up to but excluding `end`. Null is no limit.
struct Part {
  const Boundary* begin = nullptr;
  const Boundary* end = nullptr;
};

class RunReader {
 public:
  // Starts at the first record of `part`. `interrupt` may be null.
  RunReader(const Run& run, Payloads payloads, Part part, const Interrupt* interrupt);

  bool at_end() const { return at_end_; }
  // Its bytes last until advance().
  const Record& record() const { return record_; }
  // key_head() of the record; at the end, the largest number.
  std::uint64_t head() const { return head_; }

  void advance() {
    if (in_ == block_end_ && !load_block()) return;
    if (const std::size_t key_code = take_varint(in_); key_code != 0) {
      record_.key = Bytes(in_, key_code - 1);
      in_ += key_code - 1;
      head_ = key_head(record_.key);
    }
    const std::uint64_t zigzag = take_varint(in_);
    record_.ordinal += (zigzag >> 1) ^ (0 - (zigzag & 1));
    if (payloads_ == Payloads::kPresent) {
      const std::size_t size = take_varint(in_);
      record_.payload = Bytes(in_, size);
      in_ += size;
    }
    if (end_ != nullptr && blocks_left_ == 0 && !end_->is_after(record_)) stop();
  }

 private:
  bool load_block();
  void stop();

  std::uint64_t head_ = 0;
  Record record_;
  const char* in_ = nullptr;
  const char* block_end_ = nullptr;
  bool at_end_ = false;
  Payloads payloads_;
  const Boundary* end_;
  const Block* next_block_ = nullptr;
  std::size_t blocks_left_ = 0;
  const Interrupt* interrupt_;
  std::vector<char> buffer_;
};

}  // namespace sw::sorting
