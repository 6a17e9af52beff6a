// Parking a thread on a word of memory. Wake-ups may be spurious, so callers loop.
#pragma once

#include <atomic>
#include <cstdint>

namespace sw {

inline constexpr std::int64_t kForever = -1;

// The shorter of two timeouts, either of which may be kForever.
constexpr std::int64_t shorter_timeout(std::int64_t left_ms, std::int64_t right_ms) {
  return left_ms == kForever || (right_ms != kForever && right_ms < left_ms) ? right_ms : left_ms;
}

// Sleeps while `word` holds `expected`, for at most `timeout_ms`.
void futex_wait(const std::atomic<std::uint32_t>& word, std::uint32_t expected,
                std::int64_t timeout_ms = kForever);
void futex_wake_one(const std::atomic<std::uint32_t>& word);
void futex_wake_all(const std::atomic<std::uint32_t>& word);

}  // namespace sw
