// The records that one flush will write.
//
// Claiming room is the only step of an append that takes turns. The claimers then fill their parts
// at the same time, and the flush waits for the last of them.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "base/bytes.h"
#include "io/mapped_memory.h"

namespace sw {

class LogBatch {
 public:
  explicit LogBatch(std::size_t capacity_bytes) : memory_(capacity_bytes) {}

  // These two require the log's append latch. Each claim must be followed by note_filled().
  std::size_t size() const { return size_; }
  std::span<char> claim(std::size_t bytes);

  void note_filled();

  // Waits until every claim is filled, and leaves the batch empty. The bytes last until the next
  // claim. Requires: nobody claims meanwhile.
  Bytes take();

 private:
  MappedMemory memory_;
  std::size_t size_ = 0;
  std::uint32_t claims_ = 0;
  // Each fill lowers it, and take() adds the claims. So a fill brings it down to zero only when it
  // is the last, and is awaited.
  std::atomic<std::uint32_t> unfilled_{0};
};

}  // namespace sw
