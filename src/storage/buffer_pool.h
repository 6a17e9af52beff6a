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

namespace sw {

// Holds a page in its frame and latches it in shared mode. Move-only; may be empty.
class ReadGuard {
 public:
  ReadGuard();
  ReadGuard(ReadGuard&& other) noexcept;
  ReadGuard& operator=(ReadGuard&& other) noexcept;
  ~ReadGuard();

  explicit operator bool() const;
  const char* data() const;
  PageNo page_no() const;
  // Differs after any change to the page, in unlogged files too, and survives eviction.
  Lsn lsn() const;
  void release();
};

// As ReadGuard, with the latch exclusive. The page changes only through PageChanges.
class WriteGuard {
 public:
  WriteGuard();
  WriteGuard(WriteGuard&& other) noexcept;
  WriteGuard& operator=(WriteGuard&& other) noexcept;
  ~WriteGuard();

  explicit operator bool() const;
  const char* data() const;
  PageNo page_no() const;
  Lsn lsn() const;
  void release();
};

// A look at a page that writes to no shared memory. The bytes may change under the reader, who
// must bound every offset taken from them and trust nothing until is_valid() says so.
class OptimisticRead {
 public:
  const char* data() const;
  bool is_valid() const;
};

// A scan reads ahead, and the pages that it brings in are the first to be evicted.
enum class Access { kRandom, kScan };

class BufferPool {
 public:
  // These wait for the latch, and throw SqlError if loading fails (XX001 for a damaged page or
  // one past the end). Requires: this thread holds no guard on the page.
  [[nodiscard]] ReadGuard read(DataFile& file, PageNo page, Access access = Access::kRandom);
  [[nodiscard]] WriteGuard write(DataFile& file, PageNo page, Access access = Access::kRandom);
  // Empty if the latch is taken.
  [[nodiscard]] WriteGuard try_write(DataFile& file, PageNo page);
  // Nullopt if the page is not in the pool or is being changed.
  std::optional<OptimisticRead> peek(DataFile& file, PageNo page);

  // Adds a page of zeros. Throws 53100 if the disk has no room for it. After a crash, a page that
  // was added but never changed may remain, still all zeros.
  [[nodiscard]] WriteGuard extend(DataFile& file);

  std::size_t frame_count() const;
};

}  // namespace sw
