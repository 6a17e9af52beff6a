// Asks for memory ahead of its use, so that cache misses overlap. Any address may be given.
#pragma once

#include <cstddef>

namespace sw {

inline constexpr std::size_t kCacheLineBytes = 64;

// Unless they are inlined, GCC takes this and its wrappers for having no effect, and drops the
// call.
[[gnu::always_inline]] inline void prefetch(const char* start, std::size_t size = 1) {
#pragma GCC unroll 32
  for (std::size_t offset = 0; offset < size; offset += kCacheLineBytes) {
    __builtin_prefetch(start + offset);
  }
}

}  // namespace sw
