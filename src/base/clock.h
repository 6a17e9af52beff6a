#pragma once

#include <cstdint>

namespace sw {

// For measuring spans of time; it never steps back.
std::int64_t monotonic_us();
inline std::int64_t monotonic_ms() { return monotonic_us() / 1000; }

// Microseconds since 1970-01-01 UTC.
std::int64_t wall_clock_us();
// The same, but cheaper and up to a few milliseconds behind.
std::int64_t coarse_wall_clock_us();

}  // namespace sw
