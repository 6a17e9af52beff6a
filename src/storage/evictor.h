// Chooses the pages that leave the pool. Thread-safe.
//
// A clock hand lowers each frame's usage and takes those at zero. Dirty pages are written in
// batches ahead of the hand: in the background, or by whoever catches up with it. Large scans
// recycle a small ring of frames instead, and leave the hand and the hot pages alone.
#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "storage/frame_table.h"
#include "storage/page_writer.h"

namespace sw {

class Evictor {
 public:
  // `request_cleaning` should soon lead to a call of clean_ahead().
  Evictor(FrameTable& frames, PageWriter& writer, std::function<void()> request_cleaning);

  // These return an empty frame, latched exclusively. They never wait for a page's latch.
  Frame& claim();
  Frame& claim_for_scan();

  bool is_too_large_to_cache(const DataFile& file) const {
    return file.page_count() > frames_.size() / 4;
  }

  // Readies the frames that will be claimed next: new ones get memory, and dirty ones are written.
  void clean_ahead();

 private:
  Frame& frame_at(std::uint64_t position) const;
  Frame* claim_free();
  Frame* sweep();
  // Writes a batch of unused dirty pages from `position` on, and returns where it stopped.
  std::uint64_t clean_from(std::uint64_t position, std::uint64_t end);

  FrameTable& frames_;
  PageWriter& writer_;
  const std::function<void()> request_cleaning_;
  const std::size_t lookahead_;

  std::vector<std::atomic<FrameNo>> ring_;
  alignas(64) std::atomic<std::uint64_t> ring_position_{0};
  std::atomic<std::uint64_t> hand_{0};
};

}  // namespace sw
