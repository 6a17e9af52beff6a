// Seeded comparisons of the tree with a std::set.
#include <algorithm>
#include <random>

#include "index/tree/loader.h"
#include "index/tree_fixture.h"

namespace sw::test {
namespace {

struct Workload {
  const char* name;
  int inserts_per_round;
  std::string (*draw_key)(std::mt19937& random, std::uint32_t step);
};

std::uint32_t below(std::mt19937& random, std::uint32_t limit) {
  return static_cast<std::uint32_t>(random() % limit);
}

constexpr std::size_t kLongestFiller = tree::kMaxKeyBytes - 4;

constexpr Workload kWorkloads[] = {
    {"Ascending", 1500, [](std::mt19937&, std::uint32_t step) { return tree_key(step); }},
    {"Descending", 600, [](std::mt19937&, std::uint32_t step) { return tree_key(~step, 0, 90); }},
    {"Random", 1500, [](std::mt19937& r, std::uint32_t) { return tree_key(below(r, ~0U), 9, 9); }},
    {"FewKeys", 2500, [](std::mt19937& r, std::uint32_t) { return tree_key(below(r, 3)); }},
    {"LongDuplicates", 800,
     [](std::mt19937& r, std::uint32_t) { return tree_key(below(r, 5), 0, kLongestFiller); }},
    {"LongestSeparators", 200,
     [](std::mt19937& r, std::uint32_t) {
       // Neighbours share nearly everything, but a leaf seldom has only one family.
       return tree_key(below(r, 150)) + tree_key(below(r, 200), kLongestFiller - 4);
     }},
    {"PrefixFamilies", 800,
     [](std::mt19937& r, std::uint32_t step) {
       const std::uint32_t family = below(r, 50) == 0 ? below(r, 40) : step / 400 * 7 % 40;
       return tree_key(family) + tree_key(below(r, 5000), std::size_t{family} * 60);
     }},
};

class TreeModelTest : public TreeFixture, public ::testing::WithParamInterface<Workload> {
 protected:
  // Each TID is new, but they come in no order.
  Entry draw_entry() {
    ++step_;
    return {GetParam().draw_key(random_, step_), row_tid(step_ * 7919ULL % 1'000'003)};
  }

  void run_round(int round) {
    for (int i = 0; i < GetParam().inserts_per_round; ++i) {
      const Entry entry = draw_entry();
      insert(entry.first, entry.second);
    }
    const std::string low = draw_entry().first;
    const std::string high = std::next(model_.begin(), below(random_, 100))->first;
    expect_range(std::min(low, high), std::max(low, high));
    if (round % 2 == 0) {
      remove_if([&](const Entry&) { return below(random_, 10) < 3; });
    } else {
      const std::string middle = std::next(model_.begin(), std::ssize(model_) / 2)->first;
      remove_if([&](const Entry& entry) { return (entry.first < middle) == (round % 4 == 1); });
    }
  }

  void expect_range(const std::string& low, const std::string& high) {
    Entries expected(model_.lower_bound({low, {0, 0}}), model_.lower_bound({high, {0, 0}}));
    EXPECT_TRUE(scan(low, high) == expected);
    std::ranges::reverse(expected);
    EXPECT_TRUE(scan(low, high, true) == expected);
  }

  std::mt19937 random_{7};
  std::uint32_t step_ = 0;
};

TEST_P(TreeModelTest, SurvivesInsertsCleanupAndRecovery) {
  for (int round = 0; round < 5; ++round) {
    run_round(round);
    if (round == 2) storage_->checkpoint();
    if (round % 2 == 1) {
      flush_log();
      crash_and_recover(round);
    }
    expect_matches_model();
  }

  remove_if([](const Entry&) { return true; });
  const IndexStatistics emptied = check();
  EXPECT_EQ(emptied.levels, 1);
  EXPECT_EQ(emptied.free_pages, emptied.pages - 2);
}

TEST_P(TreeModelTest, GoesOnFromABulkLoad) {
  tree::Loader loader(*storage_, options_, {.workers = 2, .memory_bytes = 256 * kKiB});
  Entries entries;
  for (int i = 0; i < 4 * GetParam().inserts_per_round; ++i) entries.push_back(draw_entry());
  std::ranges::sort(entries, {}, &Entry::second);
  for (const auto& [key, tid] : entries) loader.add(tid.page % 2, key, tid);
  open_tree(loader.finish(nullptr));
  model_.insert(entries.begin(), entries.end());
  expect_matches_model();

  run_round(0);
  flush_log();
  crash_and_recover(1);
  expect_matches_model();
  for (const auto& [key, tid] : entries) {
    ASSERT_EQ(tree_->contains(key, tid), model_.contains({key, tid}));
  }
}

// The log may end at any record, so what survives is the work up to some insert.
TEST_P(TreeModelTest, APowerCutLeavesAPrefixOfTheInserts) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    flush_log();
    files_.cut_power_after(seed * 3);
    Entries added;
    for (int i = 0; i < GetParam().inserts_per_round; ++i) {
      added.push_back(draw_entry());
      tree_->insert(added.back().first, added.back().second, heap_);
      if (i % 150 == 149) flush_log();
    }
    crash_and_recover(seed);
    const auto survivors = static_cast<std::ptrdiff_t>(check().entries - model_.size());
    model_.insert(added.begin(), added.begin() + survivors);
    expect_matches_model();
  }
}

INSTANTIATE_TEST_SUITE_P(, TreeModelTest, ::testing::ValuesIn(kWorkloads),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace sw::test
