// The buffer pool's record of one page's worth of memory. All zeros is an empty frame.
//
// The latch is also the pin: a frame changes its page only under the exclusive latch. Whoever finds
// a frame through a PageTable therefore latches it first, and then checks what it holds.
#pragma once

#include <atomic>
#include <cstdint>

#include "base/ids.h"
#include "base/latch.h"

namespace sw {

class DataFile;

struct alignas(32) Frame {
  // The page differs from the one on disk.
  static constexpr std::uint8_t kDirty = 1;
  // A copy is on its way to the disk. Until it is there the page stays, and no other copy is taken.
  static constexpr std::uint8_t kWriting = 2;
  static constexpr std::uint8_t kMaxUsage = 3;

  Latch latch;
  // Odd while the bytes, or the page that they belong to, are changing.
  std::atomic<std::uint32_t> version;
  char* data;
  // Null in an empty frame.
  std::atomic<DataFile*> file;
  std::atomic<PageNo> page;
  // Threads that may sleep on the latch. The frame gets no other page while there are any, or they
  // would wait for a page that they never asked for, out of latch order.
  std::atomic<std::uint16_t> waiters;
  // Raised by use and lowered by the clock hand.
  std::atomic<std::uint8_t> usage;
  std::atomic<std::uint8_t> flags;

  bool holds(const DataFile& wanted_file, PageNo wanted_page) const {
    return file.load(std::memory_order_relaxed) == &wanted_file &&
           page.load(std::memory_order_relaxed) == wanted_page;
  }

  // A hot page stays at the maximum, and is then not written to.
  void touch() {
    const std::uint8_t now = usage.load(std::memory_order_relaxed);
    if (now < kMaxUsage) usage.store(static_cast<std::uint8_t>(now + 1), std::memory_order_relaxed);
  }

  // These three require the exclusive latch.
  void mark_dirty() {
    if ((flags.load(std::memory_order_relaxed) & kDirty) == 0) flags.fetch_or(kDirty);
  }
  void begin_change() {
    version.store(version.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    std::atomic_thread_fence(std::memory_order_release);
  }
  void end_change() {
    version.store(version.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }
};

}  // namespace sw
