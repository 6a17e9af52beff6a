// Searches a node by interpolation, and then by halving.
//
// Numbers, hashes and UUIDs are spread evenly enough within a node that a few guesses find them.
// That touches a third of the cache lines that halving does. Other keys waste those few guesses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace sw::tree {

struct Probe {
  // key_head() of the slot's key.
  std::uint64_t head;
  // Whether the slot comes before what is wanted. If the heads differ, it must agree with them.
  bool is_before;
};

// The first of `count` slots that is not before the key whose head is `wanted`. The answer is at
// most `count`, even if the probes make no sense because the page is changing.
template <typename ProbeAt>
[[gnu::flatten]] std::size_t search_slots(std::size_t count, std::uint64_t wanted,
                                          ProbeAt probe_at) {
  constexpr int kMaxGuesses = 5;
  if (count == 0) return 0;
  const Probe last = probe_at(count - 1);
  if (last.is_before) return count;
  const Probe first = probe_at(0);
  if (!first.is_before) return 0;

  // Slot `low` is before it and slot `high` is not, so their heads lie on either side of `wanted`.
  std::size_t low = 0;
  std::size_t high = count - 1;
  std::uint64_t low_head = first.head;
  std::uint64_t high_head = last.head;
  for (int guesses = kMaxGuesses; high - low > 1; --guesses) {
    std::size_t slot = (low + high) / 2;
    if (guesses > 0 && low_head < high_head) {
      const double fraction =
          static_cast<double>(wanted - low_head) / static_cast<double>(high_head - low_head);
      const auto ahead = static_cast<int>(fraction * static_cast<int>(high - low));
      slot = std::clamp(low + ahead, low + 1, high - 1);
    }
    const Probe probe = probe_at(slot);
    if (probe.is_before) {
      low = slot;
      low_head = probe.head;
    } else {
      high = slot;
      high_head = probe.head;
    }
  }
  return high;
}

}  // namespace sw::tree
