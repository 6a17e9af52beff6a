#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "types/type.h"

namespace sw::hashing {

// The tree's key for a non-null value: the top 32 bits of its hash, high byte first.
class HashKey {
 public:
  HashKey(const Type& type, Value value) {
    store(bytes_.data(), __builtin_bswap32(static_cast<std::uint32_t>(type.hash(value) >> 32)));
  }

  Bytes bytes() const { return {bytes_.data(), bytes_.size()}; }
  auto operator<=>(const HashKey&) const = default;

 private:
  std::array<char, 4> bytes_;
};

}  // namespace sw::hashing
