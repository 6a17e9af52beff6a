// Hash indexes store these values, so no change of library or version may alter them.
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "types/ordering.h"

namespace sw {
namespace {

TEST(StoredHash, IsWhatFormatOneStored) {
  // XXH3 changes its method after 0, 3, 8, 16, 128 and 240 bytes.
  constexpr std::pair<std::size_t, std::uint64_t> kHashByLength[] = {
      {0, 0x2d06800538d394c2},    {1, 0xc44bdff4074eecdb},    {3, 0xc3489259e968ad9e},
      {4, 0xd3d60c1519014e89},    {8, 0xb88dee77f6bf6980},    {9, 0x03688dcad730d826},
      {16, 0x9da23836adf2be1e},   {17, 0xf34c3c9cf5a112d1},   {128, 0x4c659b745f435148},
      {129, 0xb85222b83902b6e5},  {240, 0xd6dfbf67b0675b54},  {241, 0xc614c8c3575348c1},
      {1024, 0xf22ef3dc84ff47ea}, {5000, 0xce29a19460ee1bfc},
  };
  for (const auto& [length, hash] : kHashByLength) {
    std::string bytes;
    for (std::size_t i = 0; i < length; ++i) bytes.push_back(static_cast<char>(i * 7 % 251));
    EXPECT_EQ(hash_bytes(bytes), hash) << length;
  }
}

}  // namespace
}  // namespace sw
