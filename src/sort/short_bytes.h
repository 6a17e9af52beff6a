// Most keys are a few bytes long, and for those a call to memcmp or memcpy costs more than the
// work.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "base/bytes.h"

namespace sw {

// The first eight bytes, padded with zeros, as a number that orders as they do.
inline std::uint64_t key_head(Bytes key) {
  const char* data = key.data();
  const std::size_t size = key.size();
  if (size >= 8) return __builtin_bswap64(load<std::uint64_t>(data));
  if (size >= 4) {
    const std::uint64_t first = load<std::uint32_t>(data);
    const std::uint64_t last = load<std::uint32_t>(data + size - 4);
    return __builtin_bswap64(first | (last << (8 * (size - 4))));
  }
  if (size == 0) return 0;
  const auto placed = [data](std::size_t i) {
    return std::uint64_t{static_cast<unsigned char>(data[i])} << (56 - 8 * i);
  };
  return placed(0) | placed(size / 2) | placed(size - 1);
}

inline std::size_t common_prefix_bytes(Bytes left, Bytes right) {
  const std::size_t limit = std::min(left.size(), right.size());
  std::size_t i = 0;
  for (; i + 8 <= limit; i += 8) {
    if (load<std::uint64_t>(left.data() + i) != load<std::uint64_t>(right.data() + i)) break;
  }
  while (i < limit && left[i] == right[i]) ++i;
  return i;
}

// Negative, zero or positive.
inline int compare_keys(Bytes left, Bytes right) {
  const std::size_t common = common_prefix_bytes(left, right);
  if (common == left.size()) return common == right.size() ? 0 : -1;
  if (common == right.size()) return 1;
  return static_cast<unsigned char>(left[common]) - static_cast<unsigned char>(right[common]);
}

// Returns the end of the copy.
inline char* put_bytes(char* to, Bytes bytes) {
  const char* from = bytes.data();
  const std::size_t size = bytes.size();
  if (size > 8) {
    std::memcpy(to, from, size);
  } else if (size >= 4) {
    store(to, load<std::uint32_t>(from));
    store(to + size - 4, load<std::uint32_t>(from + size - 4));
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
  return to + size;
}

}  // namespace sw
