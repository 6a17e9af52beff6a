// Access to a page in the buffer pool. A guard's type names its latch mode.
#pragma once

#include <atomic>
#include <utility>

#include "storage/frame.h"
#include "storage/page.h"

namespace sw {

enum class LatchMode { kShared, kExclusive };

// Holds a page in its frame and latches it. Move-only; may be empty.
template <LatchMode Mode>
class PageGuard {
 public:
  PageGuard() = default;
  PageGuard(PageGuard&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  PageGuard& operator=(PageGuard&& other) noexcept {
    Frame* taken = std::exchange(other.frame_, nullptr);
    release();
    frame_ = taken;
    return *this;
  }
  ~PageGuard() { release(); }

  explicit operator bool() const { return frame_ != nullptr; }
  const char* data() const { return frame_->data; }
  PageNo page_no() const { return frame_->page.load(std::memory_order_relaxed); }
  // Differs after any change to the page, in unlogged files too, and survives eviction.
  Lsn lsn() const { return page_lsn(data()); }

  void release() {
    if (frame_ == nullptr) return;
    if constexpr (Mode == LatchMode::kShared) {
      frame_->latch.unlock_shared();
    } else {
      frame_->latch.unlock();
    }
    frame_ = nullptr;
  }

 protected:
  explicit PageGuard(Frame* latched) : frame_(latched) {}

 private:
  friend class PageChanges;
  friend class Recovery;

  Frame* frame_ = nullptr;
};

class ReadGuard : public PageGuard<LatchMode::kShared> {
 public:
  ReadGuard() = default;

 private:
  friend class BufferPool;
  explicit ReadGuard(Frame* latched) : PageGuard(latched) {}
};

// The page changes only through PageChanges.
class WriteGuard : public PageGuard<LatchMode::kExclusive> {
 public:
  WriteGuard() = default;

 private:
  friend class BufferPool;
  explicit WriteGuard(Frame* latched) : PageGuard(latched) {}
};

// A look at a page that writes to no shared memory. The bytes may change under the reader, who
// must bound every offset taken from them and trust nothing until is_valid() says so.
class OptimisticRead {
 public:
  const char* data() const { return frame_->data; }
  bool is_valid() const {
    std::atomic_thread_fence(std::memory_order_acquire);
    return frame_->version.load(std::memory_order_relaxed) == version_;
  }

 private:
  friend class BufferPool;

  OptimisticRead(const Frame& frame, std::uint32_t version) : frame_(&frame), version_(version) {}

  const Frame* frame_;
  std::uint32_t version_;
};

}  // namespace sw
