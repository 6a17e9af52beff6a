// For each page of one file, where it is in the pool. Thread-safe, and a lookup takes no latch: the
// array grows by adding chunks, each twice the size of the last, and never moves.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "base/ids.h"

namespace sw {

// Frames are numbered from one.
using FrameNo = std::uint32_t;
inline constexpr FrameNo kNoFrame = 0;

struct PageSlot {
  std::atomic<FrameNo> frame;
  // The last checkpoint cycle in which the page was double-written. Guarded by Frame::kWriting.
  std::uint32_t copied_in_cycle;
};

class PageTable {
 public:
  PageTable() = default;
  ~PageTable();

  FrameNo frame_of(PageNo page) const {
    const Place place = place_of(page);
    const PageSlot* chunk = chunks_[place.chunk].load(std::memory_order_acquire);
    return chunk == nullptr ? kNoFrame : chunk[place.index].frame.load();
  }

  // Allocates the slot if need be.
  PageSlot& slot(PageNo page);

 private:
  static constexpr int kFirstChunkBits = 6;

  struct Place {
    std::size_t chunk;
    std::size_t index;
  };

  static Place place_of(PageNo page) {
    const std::uint64_t shifted = page + (std::uint64_t{1} << kFirstChunkBits);
    const int top_bit = 63 - std::countl_zero(shifted);
    return {static_cast<std::size_t>(top_bit - kFirstChunkBits),
            shifted - (std::uint64_t{1} << top_bit)};
  }

  std::array<std::atomic<PageSlot*>, 33 - kFirstChunkBits> chunks_{};
};

}  // namespace sw
