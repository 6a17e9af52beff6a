// bit and varbit.
//
// Stored form: the bits, first bit highest and padded with zeros to whole bytes, and then a byte
// that counts the padding.
#pragma once

#include <cstddef>
#include <string>

#include "base/sql_error.h"
#include "types/value.h"

namespace sw {

inline constexpr SqlState kStringDataLengthMismatch = sql_state("22026");

// Borrows the value's bytes.
class BitString {
 public:
  explicit BitString(Value value) : stored_(value.as_bytes()) {}

  Bytes bytes() const { return stored_.substr(0, stored_.size() - 1); }
  std::size_t size() const { return 8 * bytes().size() - static_cast<std::size_t>(stored_.back()); }
  // The eight bits from `position` on, with zeros for those past the end.
  unsigned byte_at(std::size_t position) const;
  bool operator[](std::size_t position) const { return byte_at(position) >= 0x80; }

  // As 0s and 1s.
  std::string digits() const;

 private:
  Bytes stored_;
};

// Throws 54000 rather than grow longer than an integer can count.
class BitStringBuilder {
 public:
  // The first `count` of the eight bits in `byte`.
  BitStringBuilder& add_byte(unsigned byte, std::size_t count = 8);
  // Past the end of `bits` it adds zeros.
  BitStringBuilder& add(BitString bits, std::size_t from, std::size_t count);
  BitStringBuilder& add(BitString bits) { return add(bits, 0, bits.size()); }
  BitStringBuilder& add_repeated(bool bit, std::size_t count);

  Value finish(Arena& arena) const;

 private:
  void check_room_for(std::size_t count) const;

  std::string bytes_;
  std::size_t size_ = 0;
};

}  // namespace sw
