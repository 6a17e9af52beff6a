// macaddr and macaddr8, which are unsigned words of six and of eight bytes.
#pragma once

#include <cstdint>

namespace sw {

// An address of six bytes becomes one of eight with FF:FE between its halves.
constexpr std::uint64_t widen_mac_address(std::uint64_t address) {
  return (address >> 24) << 40 | std::uint64_t{0xFFFE} << 24 | (address & 0xFFFFFF);
}

}  // namespace sw
