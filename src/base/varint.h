// ByteWriter's varints without its bounds checks, for hot loops over bytes that are known to be
// well formed.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace sw {

inline constexpr std::size_t kMaxVarintBytes = 10;

inline std::size_t varint_bytes(std::uint64_t value) {
  return (static_cast<std::size_t>(std::bit_width(value | 1)) + 6) / 7;
}

// Returns the end of what it wrote.
inline char* put_varint(char* to, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) *to++ = static_cast<char>(value | 0x80);
  *to++ = static_cast<char>(value);
  return to;
}

inline std::uint64_t take_varint(const char*& from) {
  std::uint64_t byte = static_cast<unsigned char>(*from++);
  std::uint64_t value = byte & 0x7F;
  for (int shift = 7; byte >= 0x80; shift += 7) {
    byte = static_cast<unsigned char>(*from++);
    value |= (byte & 0x7F) << shift;
  }
  return value;
}

}  // namespace sw
