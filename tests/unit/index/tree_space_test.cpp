// How full the tree keeps its pages.
#include "index/tree_fixture.h"

namespace sw::test {
namespace {

class TreeSpaceTest : public TreeFixture {
 protected:
  std::uint64_t leaf_fill_percent() {
    const IndexStatistics statistics = check();
    return 100 * statistics.leaf_bytes_used / (statistics.leaf_pages * kPageBytes);
  }

  // All take the same number of bytes, so that a new version is no larger than the old.
  static Tid version_tid(std::uint32_t version) { return row_tid(100'000 + version); }

  // Replaces each row with a new version, `rounds` times over, and never runs cleanup.
  void churn(std::uint32_t rows, std::uint32_t rounds) {
    for (std::uint32_t version = rows; version < rows * (rounds + 1); ++version) {
      tree_->insert(tree_key(version % rows), version_tid(version), heap_);
      heap_.dead.insert(version_tid(version - rows));
    }
  }
};

TEST_F(TreeSpaceTest, AscendingKeysFillLeavesToTheFillfactor) {
  tree_->configure("test", {.fillfactor = 70});
  for (std::uint32_t i = 0; i < 4000; ++i) insert(tree_key(i, 0, 50), row_tid(i));
  EXPECT_NEAR(static_cast<double>(leaf_fill_percent()), 70, 4);
}

TEST_F(TreeSpaceTest, DescendingKeysFillLeaves) {
  for (std::uint32_t i = 0; i < 4000; ++i) insert(tree_key(~i, 0, 50), row_tid(i));
  EXPECT_GE(leaf_fill_percent(), 84);
}

TEST_F(TreeSpaceTest, SeveralAscendingSequencesFillLeaves) {
  for (std::uint32_t i = 0; i < 9000; ++i) {
    insert(tree_key(i % 3) + tree_key(i, 0, 50), row_tid(i));
  }
  EXPECT_GE(leaf_fill_percent(), 82);
}

TEST_F(TreeSpaceTest, ARepeatedKeyTakesAboutAByteARow) {
  constexpr std::uint32_t kRows = 60'000;
  for (std::uint32_t i = 0; i < kRows; ++i) tree_->insert(tree_key(i % 2), row_tid(i), heap_);
  EXPECT_LE(check().leaf_pages * kPageBytes, kRows * 3 / 2);
}

TEST_F(TreeSpaceTest, DeduplicationCanBeTurnedOff) {
  tree_->configure("test", {.deduplicate = false});
  for (std::uint32_t i = 0; i < 5000; ++i) insert("k", row_tid(i));
  EXPECT_EQ(check().posting_lists, 0);
  expect_matches_model();
}

TEST_F(TreeSpaceTest, VersionsOfUnchangedKeysDoNotSplitLeaves) {
  constexpr std::uint32_t kRows = 3000;
  for (std::uint32_t i = 0; i < kRows; ++i) insert(tree_key(i), version_tid(i));
  const std::uint64_t loaded = check().leaf_pages;
  heap_.key_is_unchanged = true;
  churn(kRows, 6);
  const IndexStatistics statistics = check();
  EXPECT_EQ(statistics.leaf_pages, loaded);
  EXPECT_EQ(statistics.entries - statistics.dead_entries, kRows);
}

TEST_F(TreeSpaceTest, TheSearchForDeadVersionsRestsWhileItFindsNoneAndThenResumes) {
  constexpr std::uint32_t kRows = 6000;
  tree_->configure("test", {.deduplicate = false});
  std::uint32_t version = 0;
  // Returns how many of the inserts looked at the heap.
  const auto add_versions = [&](bool old_ones_die) {
    std::size_t searches = 0;
    for (std::uint32_t row = 0; row < kRows; ++row, ++version) {
      const std::size_t looks_before = heap_.looks;
      tree_->insert(tree_key(row, 0, 200), version_tid(version), heap_);
      searches += heap_.looks > looks_before ? 1 : 0;
      if (old_ones_die) heap_.dead.insert(version_tid(version - kRows));
    }
    return searches;
  };
  add_versions(false);
  const std::uint64_t loaded = check().leaf_pages;

  heap_.key_is_unchanged = true;
  const std::size_t searches = add_versions(false);
  const std::uint64_t splits = check().leaf_pages - loaded;
  EXPECT_GT(searches, 0);
  EXPECT_LT(searches, splits / 4);

  for (std::uint32_t old = 0; old < kRows; ++old) heap_.dead.insert(version_tid(old));
  add_versions(true);
  const std::uint64_t settled = check().leaf_pages;
  for (int round = 0; round < 3; ++round) add_versions(true);
  EXPECT_EQ(check().leaf_pages, settled);
}

TEST_F(TreeSpaceTest, AQueueReusesItsPages) {
  std::uint64_t pages_early_on = 0;
  for (std::uint32_t round = 0; round < 12; ++round) {
    const std::uint32_t first = round * 500;
    for (std::uint32_t i = first; i < first + 500; ++i) insert(tree_key(i, 0, 200), row_tid(i));
    remove_if([&](const Entry& entry) { return entry.second < row_tid(first); });
    if (round == 2) pages_early_on = check().pages;
  }
  EXPECT_LE(check().pages, pages_early_on + 2);
  expect_matches_model();
}

TEST_F(TreeSpaceTest, CleanupMergesSparseLeaves) {
  for (std::uint32_t i = 0; i < 4000; ++i) insert(tree_key(i, 0, 50), row_tid(i));
  remove_if([](const Entry& entry) { return entry.second.slot % 10 != 0; });
  EXPECT_GE(leaf_fill_percent(), 50);
  expect_matches_model();
}

}  // namespace
}  // namespace sw::test
