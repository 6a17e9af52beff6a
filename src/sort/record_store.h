// Records kept in the order in which they came, to be read by position any number of times. Past a
// memory limit they go to a temporary file. Not thread-safe. Errors of the disk come out of any
// call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "io/file_system.h"

namespace sw {

// A temporary file that is created when it is first written. Several stores may share one.
class SpillFile {
 public:
  explicit SpillFile(const TempSpace& temp) : temp_(temp) {}

  // Returns the offset of the bytes.
  std::uint64_t append(Bytes bytes);
  void read(std::uint64_t offset, std::span<char> into) const;
  std::uint64_t size() const { return size_; }
  void clear();

 private:
  const TempSpace& temp_;
  std::unique_ptr<File> file_;
  std::uint64_t size_ = 0;
};

class RecordStore {
  // Records fill a block from the front, and the offsets of their ends fill it from the back.
  struct Block {
    bool contains(std::size_t position) const { return position - first < count; }
    std::size_t start_of(std::size_t index) const {
      return index == 0 ? 0 : load<std::uint32_t>(data.get() + size - index * kOffsetBytes);
    }

    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t size = 0;
    // Null if the block is in the file.
    std::shared_ptr<char[]> data;
    std::uint64_t file_offset = 0;
  };

 public:
  // Keeps the two blocks that it used last, so it can follow two places in a store.
  class Reader {
   public:
    // The bytes last until the next call, or until the store is cleared.
    Bytes at(const RecordStore& store, std::size_t position) {
      if (!current_.contains(position)) move_to(store, position);
      const std::size_t start = current_.start_of(position - current_.first);
      return {current_.data.get() + start,
              current_.start_of(position - current_.first + 1) - start};
    }
    // Precedes reading another store, or one that has been cleared.
    void forget() { current_.count = previous_.count = 0; }

   private:
    void move_to(const RecordStore& store, std::size_t position);

    Block current_;
    Block previous_;
  };

  RecordStore(const TempSpace& temp, std::size_t memory_bytes)
      : RecordStore(std::make_shared<SpillFile>(temp), memory_bytes) {}
  RecordStore(std::shared_ptr<SpillFile> file, std::size_t memory_bytes)
      : file_(std::move(file)), memory_bytes_(memory_bytes) {}

  // Adds a record of this size, and returns where to write it.
  char* append(std::size_t size);
  void add(Bytes record);
  // Lets go of the last block too, if it is past the limit. For a store that will now wait unread.
  void seal();

  std::size_t size() const {
    return blocks_.empty() ? 0 : blocks_.back().first + blocks_.back().count;
  }
  void clear();
  // Keeps only the first `count` records. A reader that has seen a later one must forget it.
  void truncate(std::size_t count) noexcept;

 private:
  static constexpr std::size_t kOffsetBytes = sizeof(std::uint32_t);

  void start_block(std::size_t needed_bytes);

  std::shared_ptr<SpillFile> file_;
  std::size_t memory_bytes_;
  std::vector<Block> blocks_;
  std::size_t resident_bytes_ = 0;
  // In the last block; none once that is sealed.
  std::size_t free_bytes_ = 0;
  bool is_sealed_ = true;
};

}  // namespace sw
