#include "storage/frame_table.h"

#include <chrono>
#include <mutex>
#include <thread>

namespace sw {
namespace {

// An optimistic reader may follow a torn 16-bit offset and length out of the last page.
constexpr std::size_t kOverrunBytes = std::size_t{128} << 10;

}  // namespace

FrameTable::FrameTable(std::size_t count)
    : size_(count),
      frame_memory_((count + 1) * sizeof(Frame)),
      page_memory_(count * kPageBytes + kOverrunBytes),
      frames_(reinterpret_cast<Frame*>(frame_memory_.data())) {
  freed_.reserve(count);
  frame_memory_.prefer_huge_pages();
  page_memory_.prefer_huge_pages();
}

void FrameTable::populate_ahead() {
  const std::size_t next_step = (std::size_t{high_water()} / kFramesPerStep + 1) * kFramesPerStep;
  if (next_step >= size_) return;
  page_memory_.populate(next_step * kPageBytes, kFramesPerStep * kPageBytes * 2);
}

Frame* FrameTable::claim_free() {
  const std::scoped_lock lock(free_latch_);
  while (!freed_.empty()) {
    Frame& frame = frames_[freed_.back()];
    freed_.pop_back();
    if (frame.file.load() == nullptr && try_claim(frame)) return &frame;
  }
  const FrameNo used = high_water();
  if (used == size_) return nullptr;
  Frame& frame = frames_[used + 1];
  frame.latch.lock();
  frame.data = memory_of(used + 1);
  high_water_.store(used + 1);
  return &frame;
}

bool FrameTable::try_claim(Frame& frame) {
  if (!frame.latch.try_lock()) return false;
  if (frame.flags.load() == 0 && frame.waiters.load() == 0) {
    vacate(frame);
    if (frame.waiters.load() == 0) return true;
  }
  frame.latch.unlock();
  return false;
}

bool FrameTable::assign(Frame& frame, DataFile& file, PageNo page) {
  frame.begin_change();
  FrameNo expected = kNoFrame;
  if (!file.pages_.slot(page).frame.compare_exchange_strong(expected, number_of(frame))) {
    frame.end_change();
    return false;
  }
  frame.page.store(page, std::memory_order_relaxed);
  frame.file.store(&file, std::memory_order_relaxed);
  return true;
}

void FrameTable::free(Frame& frame) {
  vacate(frame);
  frame.flags.store(0);
  frame.latch.unlock();
  const std::scoped_lock lock(free_latch_);
  // Freeing must not fail, so the list never grows. The clock hand finds what it leaves out.
  if (freed_.size() < freed_.capacity()) freed_.push_back(number_of(frame));
}

void FrameTable::discard(DataFile& file, PageNo first, PageNo end) {
  // Backwards, so that the frames are reused in the order that they had.
  for (PageNo page = end; page-- > first;) {
    if (Frame* frame = latch<LatchMode::kExclusive>(file, page)) {
      wait_for_write(*frame);
      free(*frame);
    }
  }
}

void FrameTable::vacate(Frame& frame) {
  DataFile* file = frame.file.load(std::memory_order_relaxed);
  if (file == nullptr) return;
  frame.begin_change();
  frame.file.store(nullptr, std::memory_order_relaxed);
  frame.usage.store(0, std::memory_order_relaxed);
  frame.end_change();
  // The last use of the file, which may be destroyed once none of its pages is mapped.
  file->pages_.slot(frame.page.load(std::memory_order_relaxed)).frame.store(kNoFrame);
}

void wait_for_write(const Frame& frame) {
  // Only checkpoints and drops wait here, and seldom, which does not pay for a wake-up per page.
  while ((frame.flags.load() & Frame::kWriting) != 0) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

}  // namespace sw
