// How often this thread has asked the buffer pool for a page, for statistics.
#pragma once

#include <cstdint>

namespace sw {

struct PageCounts {
  // Found in the pool.
  std::uint64_t hits = 0;
  // Brought in from a file, ahead of need too.
  std::uint64_t reads = 0;
};

// Only ever rises.
inline constinit thread_local PageCounts this_thread_page_counts;

}  // namespace sw
