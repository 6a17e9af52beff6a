#include "sort/short_bytes.h"

#include <string>

#include <gtest/gtest.h>

namespace sw {
namespace {

TEST(ShortBytes, ADifferenceIsFoundAtEveryPlaceOfEverySize) {
  const std::string key = "abcdefghijklmnopqrst";
  for (std::size_t size = 0; size <= key.size(); ++size) {
    const std::string start = key.substr(0, size);
    EXPECT_TRUE(has_prefix(key, start));
    EXPECT_EQ(has_prefix(start, key), size == key.size());
    EXPECT_EQ(same_keys(key, start), size == key.size());
    for (std::size_t place = 0; place < size; ++place) {
      std::string other = start;
      other[place] = '~';
      EXPECT_FALSE(has_prefix(key, other)) << other;
      EXPECT_FALSE(same_keys(start, other)) << other;
      EXPECT_EQ(common_prefix_bytes(key, other), place) << other;
    }
  }
}

}  // namespace
}  // namespace sw
