#include "sort/sorter.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "base/interrupt.h"
#include "sort/random_keys.h"
#include "support/simulated_file_system.h"
#include "support/sql_state_of.h"

namespace sw {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

class SorterTest : public ::testing::Test {
 protected:
  // Returns what a stable sort makes of the same records.
  static Pairs add_random(Sorter& sorter, const test::KeyShape& shape, int count) {
    std::mt19937 random(1);
    Pairs pairs;
    for (int i = 0; i < count; ++i) {
      pairs.emplace_back(shape.draw(random), i % 7 == 0 ? "" : std::to_string(i));
      sorter.add(pairs.back().first, pairs.back().second);
    }
    std::ranges::stable_sort(pairs, {}, &Pairs::value_type::first);
    return pairs;
  }

  static Pairs sort_and_read(Sorter& sorter) {
    sorter.sort();
    Pairs pairs;
    for (SortRecord record; sorter.next(record);) pairs.emplace_back(record.key, record.payload);
    return pairs;
  }

  test::SimulatedFileSystem files_;
  TempSpace temp_{files_, "/"};
};

TEST_F(SorterTest, SortsStablyInMemory) {
  Sorter sorter(temp_, 1 << 24, nullptr);
  for (const test::KeyShape& shape : test::kKeyShapes) {
    for (const int count : {0, 1, 50, 3000}) {
      sorter.reset();
      const Pairs expected = add_random(sorter, shape, count);
      EXPECT_EQ(sort_and_read(sorter), expected);
      EXPECT_EQ(sorter.spilled_bytes(), 0);
    }
  }
}

TEST_F(SorterTest, SortsStablyThroughSeveralMergePasses) {
  for (const test::KeyShape& shape : test::kKeyShapes) {
    Sorter sorter(temp_, 8 * 1024, nullptr);
    const Pairs expected = add_random(sorter, shape, 3000);
    EXPECT_EQ(sort_and_read(sorter), expected);
    EXPECT_GT(sorter.spilled_bytes(), 0);
  }
}

TEST_F(SorterTest, SpillsRecordsLargerThanItsMemory) {
  const std::string large(100'000, 'x');
  Sorter sorter(temp_, 1024, nullptr);
  sorter.add(large + "b", "1");
  sorter.add("y", large);
  sorter.add(large + "a", "3");
  EXPECT_EQ(sort_and_read(sorter), (Pairs{{large + "a", "3"}, {large + "b", "1"}, {"y", large}}));
}

TEST_F(SorterTest, KeepsOnlyTheFirstRecords) {
  for (const test::KeyShape& shape : test::kKeyShapes) {
    for (const std::size_t limit : {0, 1, 100, 900}) {
      Sorter sorter(temp_, 32 * 1024, nullptr);
      sorter.keep_only_first(limit);
      Pairs expected = add_random(sorter, shape, 2000);
      expected.resize(limit);
      EXPECT_EQ(sort_and_read(sorter), expected);
    }
  }
}

TEST_F(SorterTest, ASmallLimitAvoidsSpilling) {
  Sorter sorter(temp_, 16 * 1024, nullptr);
  sorter.keep_only_first(10);
  add_random(sorter, {0, 4, 4, 256}, 5000);
  EXPECT_FALSE(sorter.wants("\xF0"));
  EXPECT_EQ(sorter.spilled_bytes(), 0);
}

TEST_F(SorterTest, StopsWhenCancelled) {
  Interrupt interrupt;
  Sorter sorter(temp_, 1 << 24, &interrupt);
  add_random(sorter, {0, 4, 4, 256}, 1000);
  interrupt.cancel();
  EXPECT_EQ(test::sql_state_of([&] { sorter.sort(); }), "57014");
}

TEST_F(SorterTest, ReportsAFullDisk) {
  Sorter sorter(temp_, 1024, nullptr);
  files_.set_disk_full(true);
  EXPECT_EQ(test::sql_state_of([&] { add_random(sorter, {0, 4, 4, 256}, 1000); }), "53100");
}

}  // namespace
}  // namespace sw
