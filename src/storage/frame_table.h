// The pool's memory, and the rules by which a frame gets and loses its page. Thread-safe.
//
// Memory is touched only as frames come into use, so a large pool costs nothing while it is empty.
#pragma once

#include <atomic>
#include <vector>

#include "io/mapped_memory.h"
#include "storage/data_file.h"
#include "storage/frame.h"
#include "storage/page_guard.h"

namespace sw {

class FrameTable {
 public:
  // A huge page's worth.
  static constexpr FrameNo kFramesPerStep = 256;

  explicit FrameTable(std::size_t count);

  std::size_t size() const { return size_; }
  // Frames 1 to this have been used.
  FrameNo high_water() const { return high_water_.load(); }
  Frame& operator[](FrameNo number) const { return frames_[number]; }
  char* memory_of(FrameNo number) const { return page_memory_.data() + (number - 1) * kPageBytes; }
  FrameNo number_of(const Frame& frame) const { return static_cast<FrameNo>(&frame - frames_); }
  // Gets memory for the next steps of frames, so that whoever first uses them does not wait for it.
  void populate_ahead();

  // Latches the frame that holds the page, waiting if need be. Null if the page is not in the pool.
  template <LatchMode Mode>
  Frame* latch(const DataFile& file, PageNo page);

  // A claimed frame is empty and latched exclusively. These return null, or false, rather than
  // wait.
  Frame* claim_free();
  // Evicts the frame's page, provided that it is clean and nobody wants it.
  bool try_claim(Frame& frame);

  // Gives a claimed frame its page and begins a change, for the caller to fill it and end. False if
  // another frame has the page.
  bool assign(Frame& frame, DataFile& file, PageNo page);
  // Empties a frame that is latched exclusively and not amid a change, and unlatches it.
  void free(Frame& frame);
  // Forgets the pages from `first` to before `end`, dirty or not.
  void discard(DataFile& file, PageNo first, PageNo end);

 private:
  void vacate(Frame& frame);

  const std::size_t size_;
  MappedMemory frame_memory_;
  MappedMemory page_memory_;
  Frame* const frames_;
  std::atomic<FrameNo> high_water_{0};

  Latch free_latch_;
  // Only hints: the clock hand may have taken any of them since.
  std::vector<FrameNo> freed_;
};

template <LatchMode Mode>
Frame* FrameTable::latch(const DataFile& file, PageNo page) {
  constexpr bool kShared = Mode == LatchMode::kShared;
  while (true) {
    const FrameNo number = file.pages_.frame_of(page);
    if (number == kNoFrame) return nullptr;
    // The page's header is wanted next, and need not wait for the frame to reach the cache.
    __builtin_prefetch(memory_of(number));
    Frame& frame = frames_[number];
    if (!(kShared ? frame.latch.try_lock_shared() : frame.latch.try_lock())) [[unlikely]] {
      // An evictor unmaps and then looks for waiters, so one of us sees the other.
      frame.waiters.fetch_add(1);
      const bool still_mapped = file.pages_.frame_of(page) == number;
      if (still_mapped) kShared ? frame.latch.lock_shared() : frame.latch.lock();
      frame.waiters.fetch_sub(1);
      if (!still_mapped) continue;
    }
    if (frame.holds(file, page)) [[likely]] {
      return &frame;
    }
    kShared ? frame.latch.unlock_shared() : frame.latch.unlock();
  }
}

// Waits while a copy of the frame's page is on its way to the disk.
void wait_for_write(const Frame& frame);

}  // namespace sw
