#pragma once

#include <cstdint>

#include "base/bytes.h"

namespace sw {

// XXH3. Stored formats depend on it.
std::uint64_t checksum(Bytes bytes);

// Folds one more fact into a checksum, such as the place where the bytes belong.
constexpr std::uint64_t extend_checksum(std::uint64_t sum, std::uint64_t fact) {
  // Each step is invertible, so a different fact always gives a different sum.
  sum = (sum ^ fact) * 0x9E3779B97F4A7C15;
  return sum ^ (sum >> 32);
}

}  // namespace sw
