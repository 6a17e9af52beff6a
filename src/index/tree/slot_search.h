// Searches a node by interpolation, and then by halving.
//
// Numbers, hashes and UUIDs are spread evenly enough within a node that a few guesses find them.
// That touches a third of the cache lines that halving does. Other keys waste those few guesses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/bytes.h"

namespace sw::tree {

// key_head() of a key within a node. It needs no branch on the size, since the node's header lies
// before every key and may be read too.
inline std::uint64_t stored_key_head(Bytes key) {
  const std::size_t size = std::min<std::size_t>(key.size(), 8);
  const std::uint64_t word = __builtin_bswap64(load<std::uint64_t>(key.data() + size - 8));
  return size == 0 ? 0 : word << (64 - 8 * size);
}

struct Probe {
  // key_head() of the slot's key.
  std::uint64_t head;
  // Whether the slot comes before what is wanted.
  bool is_before;
};

// Signed numbers convert faster, so the head is halved.
inline double head_as_number(std::uint64_t head) {
  return static_cast<double>(static_cast<std::int64_t>(head >> 1));
}

// A probe as a point on a line.
struct ProbePoint {
  double slot;
  double head;
};

// About as many short entries as share a cache line.
inline constexpr int kNearbySlots = 8;

// The first of `count` slots that is not before the key whose head is `wanted`. The answer is at
// most `count`, even if the probes make no sense because the page is changing.
//
// It starts from both ends, or from `likely_slot` and one nearby.
template <typename ProbeAt>
[[gnu::flatten]] std::size_t search_slots(std::size_t count, std::uint64_t wanted,
                                          std::optional<std::size_t> likely_slot,
                                          ProbeAt probe_at) {
  constexpr int kMaxGuesses = 5;
  constexpr double kBeyondAnySlot = UINT16_MAX;
  // The slots up to `low` are before it, and those from `high` on are not.
  int low = -1;
  int high = static_cast<int>(count);
  const auto is_found = [&] { return high - low == 1; };
  const auto narrow_at = [&](int near) {
    const int slot = std::clamp(near, low + 1, high - 1);
    const Probe probe = probe_at(static_cast<std::size_t>(slot));
    (probe.is_before ? low : high) = slot;
    return ProbePoint{static_cast<double>(slot), head_as_number(probe.head)};
  };

  if (is_found()) return 0;
  ProbePoint older = narrow_at(static_cast<int>(likely_slot.value_or(count)));
  if (is_found()) return high;
  const int nearby = low < 0 ? high - kNearbySlots : low + kNearbySlots;
  ProbePoint newer = narrow_at(likely_slot ? nearby : 0);

  const double wanted_head = head_as_number(wanted);
  for (int guesses = kMaxGuesses; !is_found(); --guesses) {
    int slot = (low + high) / 2;
    if (guesses > 0 && older.head != newer.head) {
      // The line through the latest two probes follows a change of slope, such as where integers
      // gain a byte. One through `low` and `high` would not.
      const double slope = (newer.slot - older.slot) / (newer.head - older.head);
      const double guess = newer.slot + (wanted_head - newer.head) * slope;
      slot = static_cast<int>(std::clamp(guess, 0.0, kBeyondAnySlot));
    }
    older = std::exchange(newer, narrow_at(slot));
  }
  return high;
}

}  // namespace sw::tree
