// Parking a thread on a word of memory. Wake-ups may be spurious, so callers loop.
#pragma once

#include <atomic>
#include <cstdint>

namespace sw {

inline constexpr std::int64_t kForever = -1;

// Sleeps while `word` holds `expected`, for at most `timeout_ms`.
void futex_wait(const std::atomic<std::uint32_t>& word, std::uint32_t expected,
                std::int64_t timeout_ms = kForever);
void futex_wake_one(const std::atomic<std::uint32_t>& word);
void futex_wake_all(const std::atomic<std::uint32_t>& word);

}  // namespace sw
