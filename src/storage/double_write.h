// Compressed copies of pages, made durable before the pages themselves are overwritten, from which
// recovery repairs those that a crash tore. Thread-safe.
//
// A cycle runs from one checkpoint's redo point to the next, and has a file of its own. A copy
// holds every change from before its cycle, so redo brings it up to date for as long as the last
// complete checkpoint is no later. One copy a cycle is therefore enough for any number of writes.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "base/function_ref.h"
#include "io/file_system.h"
#include "storage/data_file.h"

namespace sw {

class DoubleWrite {
 public:
  struct Copy {
    PageId id;
    const char* sealed_page;
  };

  // `checkpoint_cycle` began at the last complete checkpoint. A later one begins now.
  DoubleWrite(FileSystem& files, std::string directory, std::uint32_t checkpoint_cycle);

  // Restores each damaged page that has a copy from `first_cycle` on, and returns their number.
  // `find_file` returns null for a file that is gone.
  std::size_t repair(std::uint32_t first_cycle, FunctionRef<DataFile*(FileId)> find_file);

  std::uint32_t cycle() const { return cycle_; }
  // Requires: no page is being written.
  void begin_cycle();
  // Returns once the copies are durable.
  void save(std::span<const Copy> copies);
  // Saved in this cycle.
  std::uint64_t size_bytes() const { return size_bytes_.load(); }
  // Saved in every cycle since the start.
  std::uint64_t total_bytes() const { return total_bytes_.load(); }

  void remove_cycles_before(std::uint32_t cycle);

 private:
  std::string path_of(std::uint64_t cycle) const;
  void create_file();
  static bool restore(const Copy& copy, DataFile* file);

  FileSystem& files_;
  const std::string directory_;
  std::uint32_t cycle_;

  std::mutex mutex_;
  std::unique_ptr<File> file_;
  std::atomic<std::uint64_t> size_bytes_{0};
  std::atomic<std::uint64_t> total_bytes_{0};
};

}  // namespace sw
