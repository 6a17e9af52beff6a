// A paged file of a table or an index. Its pages are reached through the BufferPool. Thread-safe.
#pragma once

#include <atomic>
#include <string>

#include "base/ids.h"

namespace sw {

// An unlogged file writes no WAL. It survives a clean shutdown, and has no pages after a crash.
enum class Persistence : std::uint8_t { kLogged, kUnlogged };

class DataFile {
 public:
  FileId id() const { return id_; }
  Persistence persistence() const { return persistence_; }
  // Counts pages that so far exist only in the pool.
  PageNo page_count() const { return page_count_.load(std::memory_order_acquire); }

  // The relation that errors about this file name.
  void set_label(std::string label);

 private:
  FileId id_;
  Persistence persistence_;
  std::atomic<PageNo> page_count_;
};

}  // namespace sw
