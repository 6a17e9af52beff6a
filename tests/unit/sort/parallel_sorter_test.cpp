#include "sort/parallel_sorter.h"

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "base/parallel.h"
#include "sort/random_keys.h"
#include "support/simulated_file_system.h"

namespace sw {
namespace {

using sorting::Boundary;

class ParallelSorterTest : public ::testing::Test {
 protected:
  static constexpr std::size_t kWorkers = 3;

  // Returns the entries in order.
  static std::vector<Boundary> add_random(ParallelSorter& sorter, const test::KeyShape& shape,
                                          std::size_t count) {
    std::mt19937 random(2);
    std::vector<Boundary> entries;
    for (std::size_t i = 0; i < count; ++i) entries.push_back({shape.draw(random), i * 1000});
    run_in_parallel(kWorkers, [&](std::size_t worker) {
      for (std::size_t i = 0; i < count; ++i) {
        if (i / 100 % kWorkers == worker) sorter.add(worker, entries[i].key, entries[i].ordinal);
      }
    });
    std::ranges::sort(entries);
    return entries;
  }

  static std::vector<Boundary> read_parts(const ParallelSorter& sorter,
                                          const std::vector<Boundary>& cuts) {
    std::vector<Boundary> entries;
    for (std::size_t i = 0; i <= cuts.size(); ++i) {
      sorting::Merger merger =
          sorter.read({i > 0 ? &cuts[i - 1] : nullptr, i < cuts.size() ? &cuts[i] : nullptr});
      while (const sorting::Record* record = merger.next()) {
        entries.push_back({std::string(record->key), record->ordinal});
      }
    }
    return entries;
  }

  test::SimulatedFileSystem files_;
  TempSpace temp_{files_, "/"};
};

TEST_F(ParallelSorterTest, PartsAddUpToTheWholeOrder) {
  for (const test::KeyShape& shape : test::kKeyShapes) {
    for (const std::size_t memory_bytes : {1024, 1 << 24}) {
      ParallelSorter sorter(temp_, kWorkers, memory_bytes, nullptr);
      const std::vector<Boundary> expected = add_random(sorter, shape, 5000);
      sorter.sort();
      EXPECT_EQ(sorter.spilled_bytes() > 0, memory_bytes == 1024);
      const Boundary key_start{expected[3000].key, 0};
      std::vector cuts{expected[0], expected[777], expected[777], key_start, expected.back()};
      std::ranges::sort(cuts);
      EXPECT_TRUE(read_parts(sorter, cuts) == expected);
    }
  }
}

TEST_F(ParallelSorterTest, DividesEvenASingleKey) {
  ParallelSorter sorter(temp_, kWorkers, 1 << 20, nullptr);
  const std::vector<Boundary> expected = add_random(sorter, {4, 0, 0, 1}, 40'000);
  sorter.sort();
  const std::vector<Boundary> cuts = sorter.divide();
  ASSERT_EQ(cuts.size(), 1);
  EXPECT_GT(cuts[0], expected[10'000]);
  EXPECT_LT(cuts[0], expected[30'000]);
  EXPECT_TRUE(read_parts(sorter, cuts) == expected);
}

TEST_F(ParallelSorterTest, OrdinalsMayArriveOutOfOrder) {
  ParallelSorter sorter(temp_, 1, 1 << 20, nullptr);
  for (const std::uint64_t ordinal : {5, 9, 2, 7}) sorter.add(0, "k", ordinal);
  sorter.sort();
  EXPECT_TRUE(read_parts(sorter, {}) ==
              (std::vector<Boundary>{{"k", 2}, {"k", 5}, {"k", 7}, {"k", 9}}));
}

}  // namespace
}  // namespace sw
