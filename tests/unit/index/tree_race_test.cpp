// Scripted races, and the traps of posting lists and shared prefixes.
#include <algorithm>

#include "index/tree/page_ops.h"
#include "index/tree_fixture.h"
#include "support/paused_thread.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

using Verdict = UniqueJudge::Verdict;

class TreeRaceTest : public TreeFixture {
 protected:
  // About 25 fit in a leaf.
  static std::string wide_key(std::uint32_t number) { return tree_key(number, 0, 300); }

  void insert_wide_keys(std::uint32_t begin, std::uint32_t end, std::uint32_t step = 1) {
    for (std::uint32_t i = begin; i < end; i += step) insert(wide_key(i), row_tid(i));
  }

  // TIDs this far apart take three bytes each in a list.
  static Tid distant_tid(std::uint32_t number) { return {number * 100, 0}; }

  void insert_versions(const std::string& key, std::uint32_t count) {
    for (std::uint32_t i = 1; i <= count; ++i) insert(key, distant_tid(i));
  }

  tree::Cursor open_at_first(const CursorOptions& options = {}) {
    tree::Cursor cursor(tree_->pages(), options);
    cursor.seek({}, tree::key_after_all());
    IndexMatch match;
    EXPECT_TRUE(cursor.next(match));
    return cursor;
  }
};

TEST_F(TreeRaceTest, LookupFindsAKeyMovedByASplit) {
  insert_wide_keys(0, 1000, 10);
  bool found = false;
  PausedThread reader("btree.descend.before_leaf_latch",
                      [&] { found = tree_->contains(wide_key(990), row_tid(990)); });
  insert_wide_keys(900, 990);
  reader.finish();
  EXPECT_TRUE(found);
  EXPECT_EQ(reader.hits("btree.descend.with_latches"), 1);
}

TEST_F(TreeRaceTest, InsertAvoidsALeafThatWasFreedAndReused) {
  insert_wide_keys(0, 200);
  PausedThread writer("btree.descend.before_leaf_latch",
                      [&] { tree_->insert(wide_key(100), row_tid(5000), heap_); });
  remove_if([](const Entry& entry) { return entry.first > wide_key(50); });
  insert_wide_keys(1000, 1200);
  ASSERT_EQ(check().free_pages, 0);
  writer.finish();
  model_.emplace(wide_key(100), row_tid(5000));
  expect_matches_model();
}

TEST_F(TreeRaceTest, TwoInsertersSplitAFullLeafOnce) {
  PausedThread first("btree.insert.before_split", [&] { insert_wide_keys(0, 30); });
  insert_wide_keys(100, 102);
  ASSERT_EQ(check().leaf_pages, 2);
  first.finish();
  EXPECT_EQ(check().leaf_pages, 2);
  expect_matches_model();
}

TEST_F(TreeRaceTest, CleanupFindsEntriesThatMoveWhileItRuns) {
  insert_wide_keys(0, 1000, 10);
  for (const Entry& entry : model_) heap_.dead.insert(entry.second);
  model_.clear();
  PausedThread cleanup("btree.remove.after_leaf", [&] { tree_->remove(heap_, interrupt_); });
  insert_wide_keys(1, 1000, 2);
  cleanup.finish();
  expect_matches_model();
}

TEST_F(TreeRaceTest, ScansSurviveTheReuseOfThePagesAheadOfThem) {
  for (const bool backward : {false, true}) {
    insert_wide_keys(0, 3000, 10);
    tree::Cursor cursor = open_at_first({.backward = backward});
    const auto is_stable = [](const Entry& entry) {
      return entry.first < wide_key(3000) && entry.second.page % 7 == 0;
    };
    Entries expected;
    std::ranges::copy_if(model_, std::back_inserter(expected), is_stable);
    if (backward) std::ranges::reverse(expected);

    remove_if([&](const Entry& entry) { return !is_stable(entry); });
    ASSERT_GT(check().free_pages, 5);
    insert_wide_keys(10'000, 10'400);
    ASSERT_EQ(check().free_pages, 0);

    Entries seen = drain(cursor);
    std::erase_if(seen, [&](const Entry& entry) { return !is_stable(entry); });
    EXPECT_TRUE(seen == Entries(expected.begin() + 1, expected.end()));
    remove_if([](const Entry&) { return true; });
  }
}

TEST_F(TreeRaceTest, ACrashAfterGrowingTheRootLeavesAWholeTree) {
  PausedThread writer("btree.split.after_making_room_above", [&] { insert_wide_keys(0, 100); });
  writer.on_resume([] { throw SqlError(SqlState::kIoError, "stopped"); });
  EXPECT_EQ(sql_state_of([&] { writer.finish(); }), "58030");
  flush_log();
  crash_and_recover(1);
  EXPECT_EQ(check().levels, 2);
  expect_matches_model();
  insert_wide_keys(0, 100);
  expect_matches_model();
}

TEST_F(TreeRaceTest, ACrashBetweenASplitAndItsInsertIntoAListLosesNothingElse) {
  insert_versions("k", 2400);
  ASSERT_GT(check().posting_lists, 10);
  PausedThread writer("btree.insert.after_split", [&] {
    for (std::uint32_t i = 1; i < 2400; ++i) insert("k", {i * 100 + 50, 0});
  });
  writer.on_resume([] { throw SqlError(SqlState::kIoError, "stopped"); });
  EXPECT_EQ(sql_state_of([&] { writer.finish(); }), "58030");
  ASSERT_GT(model_.size(), 2450);
  flush_log();
  crash_and_recover(1);
  expect_matches_model();
}

TEST_F(TreeRaceTest, ScansRemoveTheEntriesTheyFindDead) {
  insert_versions("k", 2000);
  tree::Cursor cursor(tree_->pages(), {});
  cursor.seek("k", "l");
  for (IndexMatch match; cursor.next(match);) {
    if (match.root.page % 300 == 0) continue;
    cursor.remove_last();
    cursor.remove_last();
    model_.erase({"k", match.root});
  }
  flush_log();
  crash_and_recover(1);
  expect_matches_model();
}

TEST_F(TreeRaceTest, AStaleDeadHintSparesTheRowThatReusedTheSlot) {
  insert("k", row_tid(1));
  tree::Cursor cursor = open_at_first();
  remove_if([](const Entry&) { return true; });
  insert("k", row_tid(1));
  cursor.remove_last();
  expect_matches_model();
}

TEST_F(TreeRaceTest, ATidInsertedAmongDeadOnesLives) {
  insert_versions("k", 1500);
  const Tid live{150, 0};
  for (const Entry& entry : model_) heap_.dead.insert(entry.second);
  tree_->insert("k", live, heap_);
  tree::Cursor cursor(tree_->pages(), {});
  cursor.seek("k", "l");
  for (IndexMatch match; cursor.next(match);) {
    if (heap_.is_dead(match.root)) cursor.remove_last();
  }
  EXPECT_TRUE(scan_all() == (Entries{{"k", live}}));
}

TEST_F(TreeRaceTest, VisibilityIsJudgedWhenTheEntryIsCopied) {
  struct Map : VisibilityMap {
    bool is_all_visible(PageNo /*page*/) const override { return all_visible; }
    bool all_visible = false;
  } map;
  insert("a", row_tid(1));
  insert("b", row_tid(2));
  tree::Cursor cursor = open_at_first({.visibility = &map});
  remove_if([](const Entry& entry) { return entry.first == "b"; });
  map.all_visible = true;

  IndexMatch match;
  ASSERT_TRUE(cursor.next(match));
  EXPECT_FALSE(match.all_visible);
  cursor.seek("a", "z");
  ASSERT_TRUE(cursor.next(match));
  EXPECT_TRUE(match.all_visible);
}

TEST_F(TreeRaceTest, OneOfTwoInsertersWinsAKeyWhoseVersionsSpanLeaves) {
  insert_versions("k", 6000);
  ASSERT_GT(check().leaf_pages, 2);
  const auto insert_version = [&](Tid tid) {
    FakeJudge judge(tid);
    judge.verdict = [](Tid rival) {
      return rival.slot == 0 ? Verdict::kNoConflict : Verdict::kConflict;
    };
    return tree_->insert_unique("k", 1, judge, heap_);
  };

  // The loser's entry would go in the first leaf, and the winner's goes in the last.
  bool loser_won = true;
  PausedThread loser("btree.unique.before_structure_latch",
                     [&] { loser_won = insert_version({0, 1}); });
  EXPECT_TRUE(insert_version({9'000'000, 1}));
  loser.finish();
  EXPECT_FALSE(loser_won);
  EXPECT_EQ(check().entries, 6001);
}

TEST_F(TreeRaceTest, NoStalePlaceHidesARival) {
  for (std::uint32_t i = 0; i < 300; ++i) insert(tree_key(i), row_tid(i));
  insert_versions(tree_key(300), 6000);
  for (std::uint32_t i = 301; i < 600; ++i) insert(tree_key(i), row_tid(i));
  const PageNo pages = tree_->pages().file().page_count();
  ASSERT_GT(pages, 4);

  // Only the first version is live, or only the last: a look at one leaf would miss either.
  const Entries versions = scan(tree_key(300), tree_key(301));
  for (const Tid live : {versions.front().second, versions.back().second}) {
    FakeJudge judge(row_tid(9'000'000));
    judge.verdict = [&](Tid rival) {
      return rival == live ? Verdict::kConflict : Verdict::kNoConflict;
    };
    for (PageNo page = 0; page <= pages; ++page) {
      for (const std::size_t slot : {0, 1, 299, 300, 301, 5000}) {
        heap_.key_place = {page, slot};
        ASSERT_FALSE(tree_->insert_unique(tree_key(300), 4, judge, heap_)) << page << " " << slot;
      }
    }
  }
}

TEST_F(TreeRaceTest, UniqueInsertsThatFollowTheLastPlaceStayInOrder) {
  for (std::uint32_t i = 0; i < 6000; i += 3) insert(tree_key(i), row_tid(i));
  for (const std::uint32_t step : {7, 2, 1, 5999}) {
    for (std::uint32_t i = 0; i < 6000; ++i) {
      const std::uint32_t number = i * step % 6000;
      if (step > 1 && i % 5 == 0) continue;
      FakeJudge judge(row_tid(number));
      const bool is_new = model_.emplace(tree_key(number), row_tid(number)).second;
      ASSERT_EQ(tree_->insert_unique(tree_key(number), 4, judge, heap_), is_new) << number;
    }
  }
  expect_matches_model();
}

TEST_F(TreeRaceTest, ANewVersionGoesWhereItsKeyLastConflicted) {
  for (std::uint32_t i = 0; i < 3000; ++i) insert(tree_key(i), row_tid(i));
  FakeJudge judge(row_tid(5000));
  ASSERT_FALSE(tree_->insert_unique(tree_key(1500), 4, judge, heap_));

  heap_.holds_key = true;
  PausedThread writer("page_changes.logged",
                      [&] { tree_->insert_unique(tree_key(1500), 4, judge, heap_); });
  writer.finish();
  EXPECT_EQ(writer.hits("btree.descend.before_leaf_latch"), 0);
  model_.emplace(tree_key(1500), row_tid(5000));
  expect_matches_model();
}

TEST_F(TreeRaceTest, GrowingKeysSkipTheDescentUntilOneBelongsElsewhere) {
  insert_wide_keys(0, 1000, 10);
  const auto descents_to_insert = [&](std::uint32_t number) {
    PausedThread writer("page_changes.logged", [&] { insert(wide_key(number), row_tid(number)); });
    writer.finish();
    return writer.hits("btree.descend.before_leaf_latch");
  };
  EXPECT_EQ(descents_to_insert(1000), 0);
  EXPECT_EQ(descents_to_insert(995), 0);
  EXPECT_EQ(descents_to_insert(5), 1);
  EXPECT_EQ(descents_to_insert(1001), 1);
  expect_matches_model();
}

TEST_F(TreeRaceTest, AUniqueInsertFindsARivalBeyondTheLeafThatWasLast) {
  insert_wide_keys(0, 100);
  const std::string key = wide_key(190);
  FakeJudge judge(row_tid(5000));
  bool inserted = true;
  PausedThread writer("btree.last_leaf.before_latch",
                      [&] { inserted = tree_->insert_unique(key, key.size(), judge, heap_); });
  insert_wide_keys(100, 200);
  writer.finish();
  EXPECT_FALSE(inserted);
  expect_matches_model();
}

TEST_F(TreeRaceTest, InsertAvoidsALastLeafThatWasFreed) {
  insert_wide_keys(0, 200);
  PausedThread writer("btree.last_leaf.before_latch",
                      [&] { tree_->insert(wide_key(300), row_tid(300), heap_); });
  remove_if([](const Entry& entry) { return entry.first > wide_key(50); });
  writer.finish();
  model_.emplace(wide_key(300), row_tid(300));
  expect_matches_model();
}

TEST_F(TreeRaceTest, AUniqueInsertHoldsItsLeafWhileTheRowIsAdmitted) {
  FakeJudge judge(row_tid(1));
  bool leaf_was_free = true;
  judge.on_admit = [&] {
    std::jthread([&] {
      leaf_was_free = bool(storage_->pool().try_write(tree_->pages().file(), tree::kRootPage));
    }).join();
  };
  EXPECT_TRUE(tree_->insert_unique("k", 1, judge, heap_));
  EXPECT_FALSE(leaf_was_free);
}

TEST_F(TreeRaceTest, AKeyOutsideALongPrefixDoesNotBurstTheLeaf) {
  for (std::uint32_t i = 0; i < 2000; ++i) insert(tree_key(i, 2000), row_tid(i));
  const std::uint64_t leaves = check().leaf_pages;
  ASSERT_LE(leaves, 4);
  insert("a", row_tid(5000));
  insert("c", row_tid(5001));
  insert(std::string(1000, 'b') + "c", row_tid(5002));
  EXPECT_LE(check().leaf_pages, leaves + 3);
  expect_matches_model();
}

TEST_F(TreeRaceTest, CheckReportsALostPage) {
  insert_wide_keys(0, 100);
  {
    WriteGuard root = tree_->pages().write(tree::kRootPage);
    log_and_apply(storage_->pool(), root, tree::RemoveChild{1});
  }
  EXPECT_EQ(sql_state_of([&] { check(); }), "XX002");
}

TEST_F(TreeRaceTest, CheckReportsEntriesOutOfOrder) {
  insert("m", row_tid(1));
  {
    WriteGuard root = tree_->pages().write(tree::kRootPage);
    log_and_apply(storage_->pool(), root, tree::InsertEntry{.slot = 1, .suffix = "a", .tid = 2});
  }
  EXPECT_EQ(sql_state_of([&] { check(); }), "XX002");
}

}  // namespace
}  // namespace sw::test
