// Binary search of a node, which first tries where this thread's last search of that node ended.
// Keys mostly come in runs, and one write searches its leaf more than once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "storage/page.h"

namespace sw::tree {

// Only ever a guess, so it does not matter if the page has changed or gone.
struct RecentSearch {
  const char* page = nullptr;
  std::size_t slot = 0;
};

inline constinit thread_local std::array<RecentSearch, 16> recent_searches;

// The first of `count` slots for which `is_before` is false.
template <typename IsBefore>
std::size_t search_slots(const char* page, std::size_t count, IsBefore is_before) {
  const std::size_t frame = reinterpret_cast<std::uintptr_t>(page) / kPageBytes;
  RecentSearch& recent = recent_searches[frame % recent_searches.size()];
  std::size_t low = 0;
  std::size_t high = count;
  // The guess and up to two slots beside it come first, and then halving.
  int near_tries = recent.page == page ? 3 : 0;
  while (low < high) {
    const std::size_t slot =
        near_tries-- > 0 ? std::clamp(recent.slot, low, high - 1) : (low + high) / 2;
    if (is_before(slot)) {
      low = slot + 1;
    } else {
      high = slot;
    }
  }
  recent = {page, low};
  return low;
}

}  // namespace sw::tree
