#pragma once

#include <cstdint>
#include <random>
#include <string>

namespace sw::test {

// Keys of a length in the given range, after a start that they all share.
struct KeyShape {
  std::size_t shared_bytes;
  std::size_t min_bytes;
  std::size_t max_bytes;
  // Few letters make many duplicates, and keys that are prefixes of others.
  std::uint32_t letters;

  std::string draw(std::mt19937& random) const {
    std::string key(shared_bytes, 's');
    const std::size_t size = min_bytes + random() % (max_bytes - min_bytes + 1);
    for (std::size_t i = 0; i < size; ++i)
      key.push_back(static_cast<char>(random() % letters * 255));
    return key;
  }
};

inline constexpr KeyShape kKeyShapes[] = {
    {0, 0, 0, 1}, {0, 0, 3, 3}, {0, 4, 4, 256}, {0, 7, 13, 2}, {25, 0, 30, 4}, {300, 0, 2, 256},
};

}  // namespace sw::test
