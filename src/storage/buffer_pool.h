// Caches disk pages in a fixed set of frames. Thread-safe.
//
// Invariants:
//  1. A page occupies at most one frame.
//  2. A frame keeps its page while any guard refers to it.
//  3. A dirty page is written only once the WAL is durable through its LSN.
#pragma once

#include <optional>

#include "base/ids.h"
#include "storage/data_file.h"
#include "storage/page.h"
#include "storage/page_guard.h"

namespace sw {

class Evictor;
class FrameTable;
class Wal;

// A scan reads ahead, and the pages that it brings in are the first to be evicted.
enum class Access { kRandom, kScan };

class BufferPool {
 public:
  BufferPool(FrameTable& frames, Evictor& evictor, Wal& wal);

  // These wait for the latch, and throw SqlError if loading fails (XX001 for a damaged page or
  // one past the end). Requires: this thread holds no guard on the page.
  [[nodiscard]] ReadGuard read(DataFile& file, PageNo page, Access access = Access::kRandom);
  [[nodiscard]] WriteGuard write(DataFile& file, PageNo page, Access access = Access::kRandom);
  // For those who may race with a truncation. Past the end, the first gives a page of zeros whose
  // number is kNoPage, and the second an empty guard.
  [[nodiscard]] ReadGuard read_or_zeros(DataFile& file, PageNo page,
                                        Access access = Access::kRandom);
  [[nodiscard]] WriteGuard write_if_present(DataFile& file, PageNo page,
                                            Access access = Access::kRandom);
  // Empty if the latch is taken, or the page is past the end.
  [[nodiscard]] WriteGuard try_write(DataFile& file, PageNo page);
  // Nullopt if the page is not in the pool or is being changed.
  std::optional<OptimisticRead> peek(DataFile& file, PageNo page);
  // Where the page is just now, or null. Only for prefetching, so that the cache misses of a search
  // overlap: the bytes must not be read. It prefetches the frame that a latching will want.
  const char* address_of(const DataFile& file, PageNo page) const;

  // Adds a page of zeros. Throws 53100 if the disk has no room for it. After a crash, a page that
  // was added but never changed may remain, still unused.
  [[nodiscard]] WriteGuard extend(DataFile& file);

  std::size_t frame_count() const;

 private:
  friend class PageChanges;

  // Null if the page is past the end.
  template <LatchMode Mode>
  Frame* acquire(DataFile& file, PageNo page, Access access);
  // Returns the page's frame latched exclusively, or null if another thread is loading it or it is
  // past the end.
  Frame* load(DataFile& file, PageNo page, Access access);

  FrameTable& frames_;
  Evictor& evictor_;
  Wal& wal_;
};

}  // namespace sw
