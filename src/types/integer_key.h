// The key of an integer of any width: one byte if it is small, otherwise a byte that gives sign and
// length, then the significant bytes, highest first. The first byte is never 0x00 or 0xFF, so an
// ascending key column is exactly these bytes.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

#include "base/bytes.h"

namespace sw {

inline constexpr std::size_t kMaxIntegerKeyBytes = 9;

// First bytes from kFirstSmallKey to kLastSmallKey are whole keys, with zero at kZeroKey. Each step
// outside that range adds a byte to the key.
inline constexpr int kFirstSmallKey = 0x09;
inline constexpr int kZeroKey = 0x20;
inline constexpr int kLastSmallKey = 0xF6;

// `to` must have room for kMaxIntegerKeyBytes, whatever the number. Returns the key's size.
inline std::size_t write_integer_key(std::int64_t number, char* to) {
  if (number >= kFirstSmallKey - kZeroKey && number <= kLastSmallKey - kZeroKey) {
    *to = static_cast<char>(number + kZeroKey);
    return 1;
  }
  const auto bits = static_cast<std::uint64_t>(number);
  const int size = 8 - std::countl_zero(number < 0 ? ~bits : bits) / 8;
  const auto first =
      static_cast<std::uint64_t>(number < 0 ? kFirstSmallKey - size : kLastSmallKey + size);
  const std::uint64_t rest = bits << (64 - 8 * size);
  // The key is about to be read as a word, which would stall if it had been written in pieces.
  store(to, __builtin_bswap64(first << 56 | rest >> 8));
  to[8] = static_cast<char>(rest);
  return static_cast<std::size_t>(size) + 1;
}

inline void append_integer_key(std::int64_t number, std::string& out) {
  char key[kMaxIntegerKeyBytes];
  out.append(key, write_integer_key(number, key));
}

// Removes a key from the front of `key`. With `inverted`, every bit of it has been flipped.
std::int64_t read_integer_key(Bytes& key, bool inverted = false);

}  // namespace sw
