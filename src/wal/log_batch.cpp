#include "wal/log_batch.h"

#include <utility>

#include "base/check.h"
#include "base/futex.h"
#include "base/injection.h"

namespace sw {
namespace {

constexpr std::size_t kPrefetchDistanceBytes = 1024;

}  // namespace

std::span<char> LogBatch::claim(std::size_t bytes) {
  SW_CHECK(size_ + bytes <= memory_.size());
  ++claims_;
  // The last to touch this memory was a flush, on another core.
  __builtin_prefetch(memory_.data() + size_ + kPrefetchDistanceBytes, /*rw=*/1);
  return {memory_.data() + std::exchange(size_, size_ + bytes), bytes};
}

void LogBatch::note_filled() {
  if (unfilled_.fetch_sub(1, std::memory_order_release) == 1) futex_wake_one(unfilled_);
}

Bytes LogBatch::take() {
  unfilled_.fetch_add(std::exchange(claims_, 0), std::memory_order_relaxed);
  while (const std::uint32_t unfilled = unfilled_.load(std::memory_order_acquire)) {
    injection_point("wal.flush.awaiting_copy");
    futex_wait(unfilled_, unfilled);
  }
  return {memory_.data(), std::exchange(size_, 0)};
}

}  // namespace sw
