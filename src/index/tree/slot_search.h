// Searches a node by interpolation, and then by halving.
//
// Numbers, hashes and UUIDs are spread evenly enough within a node that a few guesses find them.
// That touches a third of the cache lines that halving does. Other keys waste those few guesses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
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

// A probe as a point on a line. Signed numbers convert faster, so the head is halved.
struct ProbePoint {
  ProbePoint(std::size_t at, std::uint64_t key_head)
      : slot(static_cast<int>(at)),
        head(static_cast<double>(static_cast<std::int64_t>(key_head >> 1))) {}

  double slot;
  double head;
};

// The first of `count` slots that is not before the key whose head is `wanted`. The answer is at
// most `count`, even if the probes make no sense because the page is changing.
template <typename ProbeAt>
[[gnu::flatten]] std::size_t search_slots(std::size_t count, std::uint64_t wanted,
                                          ProbeAt probe_at) {
  constexpr int kMaxGuesses = 5;
  constexpr double kBeyondAnySlot = UINT16_MAX;
  if (count == 0) return 0;
  const Probe last = probe_at(count - 1);
  if (last.is_before) return count;
  const Probe first = probe_at(0);
  if (!first.is_before) return 0;

  // Slot `low` is before it, and slot `high` is not.
  std::size_t low = 0;
  std::size_t high = count - 1;
  const double wanted_head = ProbePoint(0, wanted).head;
  ProbePoint older(low, first.head);
  ProbePoint newer(high, last.head);
  for (int guesses = kMaxGuesses; high - low > 1; --guesses) {
    std::size_t slot = (low + high) / 2;
    if (guesses > 0 && older.head != newer.head) {
      // The line through the latest two probes follows a change of slope, such as where integers
      // gain a byte. One through `low` and `high` would not.
      const double slope = (newer.slot - older.slot) / (newer.head - older.head);
      const double guess = newer.slot + (wanted_head - newer.head) * slope;
      slot = std::clamp<std::size_t>(static_cast<int>(std::clamp(guess, 0.0, kBeyondAnySlot)),
                                     low + 1, high - 1);
    }
    const Probe probe = probe_at(slot);
    (probe.is_before ? low : high) = slot;
    older = std::exchange(newer, {slot, probe.head});
  }
  return high;
}

}  // namespace sw::tree
