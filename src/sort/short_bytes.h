// Most keys are a few bytes long, and for those a call to memcmp or memcpy costs more than the
// work.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/bytes.h"

namespace sw {

// The first eight bytes, padded with zeros, as a number that orders as they do.
[[gnu::always_inline]] inline std::uint64_t key_head(Bytes key) {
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

[[gnu::always_inline]] inline std::size_t common_prefix_bytes(Bytes left, Bytes right) {
  const std::size_t limit = std::min(left.size(), right.size());
  std::size_t i = 0;
  for (; i + 8 <= limit; i += 8) {
    const std::uint64_t different =
        load<std::uint64_t>(left.data() + i) ^ load<std::uint64_t>(right.data() + i);
    if (different != 0) return i + static_cast<std::size_t>(std::countr_zero(different)) / 8;
  }
  const std::uint64_t different =
      key_head({left.data() + i, limit - i}) ^ key_head({right.data() + i, limit - i});
  return std::min(limit, i + static_cast<std::size_t>(std::countl_zero(different)) / 8);
}

inline std::size_t common_suffix_bytes(Bytes left, Bytes right) {
  const std::size_t limit = std::min(left.size(), right.size());
  const auto word_before = [](Bytes bytes, std::size_t from_end) {
    return load<std::uint64_t>(bytes.data() + bytes.size() - from_end - 8);
  };
  std::size_t i = 0;
  while (i + 8 <= limit && word_before(left, i) == word_before(right, i)) i += 8;
  while (i < limit && left[left.size() - i - 1] == right[right.size() - i - 1]) ++i;
  return i;
}

// Compares from one to two words' worth of bytes.
template <typename Word>
[[gnu::always_inline]] inline bool agree_at_both_ends(const char* left, const char* right,
                                                      std::size_t size) {
  const std::size_t last = size - sizeof(Word);
  return ((load<Word>(left) ^ load<Word>(right)) |
          (load<Word>(left + last) ^ load<Word>(right + last))) == 0;
}

[[gnu::always_inline]] inline bool has_prefix(Bytes key, Bytes prefix) {
  const std::size_t size = prefix.size();
  if (key.size() < size) return false;
  if (size > 8) return key.starts_with(prefix);
  if (size >= 4) return agree_at_both_ends<std::uint32_t>(key.data(), prefix.data(), size);
  if (size >= 2) return agree_at_both_ends<std::uint16_t>(key.data(), prefix.data(), size);
  return size == 0 || key[0] == prefix[0];
}

[[gnu::always_inline]] inline bool same_keys(Bytes left, Bytes right) {
  return left.size() == right.size() && has_prefix(left, right);
}

// Negative, zero or positive.
[[gnu::always_inline]] inline int compare_keys(Bytes left, Bytes right) {
  const std::uint64_t left_head = key_head(left);
  const std::uint64_t right_head = key_head(right);
  if (left_head != right_head) return left_head < right_head ? -1 : 1;
  if (left.size() > 8 && right.size() > 8) return left.compare(right);
  return left.size() == right.size() ? 0 : left.size() < right.size() ? -1 : 1;
}

// Returns the end of the copy.
[[gnu::always_inline]] inline char* put_bytes(char* to, Bytes bytes) {
  const char* from = bytes.data();
  const std::size_t size = bytes.size();
  if (size > 8) {
    // Where GCC knows a bound on the size, it makes memcpy a string instruction, which starts
    // slowly.
    std::memmove(to, from, size);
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
