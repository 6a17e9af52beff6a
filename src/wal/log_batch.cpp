#include "wal/log_batch.h"

#include <utility>

#include "base/check.h"
#include "base/futex.h"
#include "base/injection.h"

namespace sw {

std::span<char> LogBatch::claim(std::size_t bytes) {
  SW_CHECK(size_ + bytes <= memory_.size());
  unfilled_.fetch_add(1, std::memory_order_relaxed);
  return {memory_.data() + std::exchange(size_, size_ + bytes), bytes};
}

void LogBatch::note_filled() {
  if (unfilled_.fetch_sub(1, std::memory_order_release) == (kAwaited | 1)) {
    futex_wake_one(unfilled_);
  }
}

Bytes LogBatch::take() {
  std::uint32_t state = unfilled_.fetch_or(kAwaited, std::memory_order_acquire) | kAwaited;
  for (; state != kAwaited; state = unfilled_.load(std::memory_order_acquire)) {
    injection_point("wal.flush.awaiting_copy");
    futex_wait(unfilled_, state);
  }
  unfilled_.store(0, std::memory_order_relaxed);
  return {memory_.data(), std::exchange(size_, 0)};
}

}  // namespace sw
