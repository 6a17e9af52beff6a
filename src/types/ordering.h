// The comparisons and hashes that types are built from. Hash indexes store hashes, so these must
// never change.
#pragma once

#include <cmath>
#include <cstdint>

#include "base/bytes.h"

namespace sw {

template <typename T>
constexpr int three_way(T left, T right) {
  return static_cast<int>(left > right) - static_cast<int>(left < right);
}

// NaN equals itself, and follows every number.
inline int compare_floats(double left, double right) {
  if (std::isunordered(left, right)) return three_way(std::isnan(left), std::isnan(right));
  return three_way(left, right);
}

// The finalizer of SplitMix64.
constexpr std::uint64_t hash_integer(std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number);
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

std::uint64_t hash_bytes(Bytes bytes);

}  // namespace sw
