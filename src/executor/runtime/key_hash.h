// Hashes of keys, for tables that last only as long as a run. Every bit of the result is usable.
#pragma once

#include <cstdint>

#include "sort/short_bytes.h"

namespace sw {

inline std::uint64_t scramble_bits(std::uint64_t word) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  word = (word ^ (word >> 32)) * kGoldenRatio;
  word = (word ^ (word >> 29)) * kGoldenRatio;
  return word ^ (word >> 32);
}

inline std::uint64_t hash_row_key(Bytes key) {
  std::uint64_t hash = key.size();
  for (; key.size() > sizeof hash; key.remove_prefix(sizeof hash)) {
    hash = scramble_bits(hash ^ load<std::uint64_t>(key.data()));
  }
  return scramble_bits(hash ^ key_head(key));
}

}  // namespace sw
