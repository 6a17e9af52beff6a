// A value of inet or cidr: an IPv4 or IPv6 address with the length of its network prefix.
// The stored form is this struct, with only as many address bytes as the family has.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "types/value.h"

namespace sw {

struct NetworkAddress {
  static NetworkAddress from_value(Value value);
  Value to_value(Arena& arena) const;

  int max_prefix() const { return size * 8; }
  Bytes address() const { return {bytes.data(), size}; }
  // With every bit after the first `count` cleared.
  NetworkAddress masked(int count) const;
  NetworkAddress network() const { return masked(prefix); }
  // Whether `other` lies in this network, or is it.
  bool contains(const NetworkAddress& other) const;

  // Without the prefix.
  std::string host_text() const;

  // 4 or 16.
  std::uint8_t size = 4;
  std::uint8_t prefix = 0;
  std::array<char, 16> bytes{};
};

}  // namespace sw
