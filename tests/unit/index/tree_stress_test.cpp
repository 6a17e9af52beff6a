// Unscripted races between writers, scans and cleanup, in a pool smaller than the tree.
#include <algorithm>
#include <atomic>
#include <random>
#include <thread>

#include "base/parallel.h"
#include "base/scope_exit.h"
#include "index/tree_fixture.h"

namespace sw::test {
namespace {

class TreeStressTest : public TreeFixture {
 protected:
  // Long shared starts within small families make a tall tree of few entries.
  static std::string tall_key(std::uint32_t number) {
    return tree_key(number / 8) + tree_key(number, 700);
  }
};

// Rows in slot zero stay, and all others are dead from the start.
class TransientRows : public DeadTids {
 public:
  bool contains(Tid root) const override { return root.slot != 0; }
};

TEST_F(TreeStressTest, ScansSeeEveryLastingEntryOnce) {
  constexpr std::uint32_t kKeys = 40'000;
  constexpr std::size_t kWriters = 3;
  for (std::uint32_t i = 0; i < kKeys; i += 200) insert(tall_key(i), {i, 0});
  const Entries lasting(model_.begin(), model_.end());

  std::atomic<std::size_t> writers_left = kWriters;
  const auto write = [&](std::size_t writer) {
    const ScopeExit done([&] { --writers_left; });
    std::mt19937 random(writer);
    FakeHeap hints;
    for (std::uint32_t i = 0; i < 4000; ++i) {
      const auto number = static_cast<std::uint32_t>(i * 10 + random() % 3000) % kKeys;
      tree_->insert(tall_key(number), {i, static_cast<SlotNo>(writer + 1)}, hints);
    }
  };
  const auto read = [&](bool backward) {
    Entries seen = scan({}, tree::key_after_all(), backward);
    if (backward) std::ranges::reverse(seen);
    EXPECT_TRUE(std::ranges::adjacent_find(seen, std::greater_equal()) == seen.end());
    std::erase_if(seen, [](const Entry& entry) { return entry.second.slot != 0; });
    EXPECT_TRUE(seen == lasting);
  };

  run_in_parallel(kWriters + 4, [&](std::size_t worker) {
    if (worker < kWriters) return write(worker);
    do {
      const std::size_t role = worker - kWriters;
      if (role < 2) read(role == 1);
      if (role == 2) tree_->remove(TransientRows(), interrupt_);
      if (role == 3) check();
    } while (writers_left > 0);
  });
  tree_->remove(TransientRows(), interrupt_);
  flush_log();
  crash_and_recover(1);
  expect_matches_model();
}

TEST_F(TreeStressTest, EachKeyHasOneWinner) {
  constexpr std::uint32_t kKeys = 600;
  // Invisible rivals with different included bytes make some keys span leaves.
  for (std::uint32_t i = 0; i < kKeys; i += 10) {
    for (std::uint32_t j = 0; j < 12; ++j) insert(tree_key(i) + tree_key(j, 0, 900), {j, 0});
  }

  std::atomic<std::uint32_t> wins = 0;
  run_in_parallel(4, [&](std::size_t worker) {
    FakeHeap hints;
    for (std::uint32_t i = 0; i < kKeys; ++i) {
      FakeJudge judge({i, static_cast<SlotNo>(worker + 1)});
      judge.verdict = [](Tid rival) {
        return rival.slot == 0 ? UniqueJudge::Verdict::kNoConflict
                               : UniqueJudge::Verdict::kConflict;
      };
      judge.on_admit = [] { std::this_thread::yield(); };
      const std::string key =
          tree_key(i) + tree_key(static_cast<std::uint32_t>(worker * 4), 0, 900);
      if (tree_->insert_unique(key, 4, judge, hints)) ++wins;
    }
  });
  EXPECT_EQ(wins, kKeys);
  EXPECT_EQ(check().entries, model_.size() + kKeys);
}

}  // namespace
}  // namespace sw::test
