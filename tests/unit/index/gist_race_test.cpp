#include <atomic>
#include <random>
#include <thread>

#include "index/gist/page_ops.h"
#include "index/gist_fixture.h"
#include "support/paused_thread.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

// Leaves hold eight entries.
class GistRaceTest : public GistFixture {
 protected:
  GistRaceTest() { start({.keys = {{{int4_type()}}}, .included = {text_type()}}); }

  Values row(std::int64_t key) const { return {integer(key), Value::from_bytes(padding_)}; }
  void insert_keys(int first, int end, int step) {
    for (int key = first; key < end; key += step) insert(row(key));
  }

  // What a cursor returns of the rows that were there when it began and still are.
  void expect_lasting_rows_once(const Tids& found, const Tids& at_start) {
    Tids lasting;
    std::ranges::set_intersection(at_start, all_rows(), std::back_inserter(lasting));
    const Tids in_order = sorted(found);
    EXPECT_TRUE(std::ranges::adjacent_find(in_order) == in_order.end());
    EXPECT_TRUE(std::ranges::includes(in_order, lasting));
  }

  const std::string padding_ = std::string(1000, 'p');
};

TEST_F(GistRaceTest, ACursorFollowsEntriesThroughSplitsAtEveryLevel) {
  insert_keys(0, 300'000, 70);
  ASSERT_EQ(check().levels, 3);
  const Tids at_start = all_rows();
  const std::unique_ptr<IndexCursor> cursor = index_->open_cursor({});
  cursor->seek({});
  IndexMatch first;
  ASSERT_TRUE(cursor->next(first));

  insert_keys(1, 300'000, 90);
  Tids found{first.root};
  PausedThread reader("gist.scan.moved_right", [&] { drain(*cursor, found); });
  reader.finish();
  expect_lasting_rows_once(found, at_start);
}

TEST_F(GistRaceTest, ANearestNeighbourScanKeepsItsOrderThroughSplits) {
  insert_keys(0, 10'000, 100);
  const Tids at_start = all_rows();
  const std::unique_ptr<IndexCursor> cursor = index_->open_cursor({});
  cursor->seek_nearest({}, {0, integer(20'000)});
  IndexMatch first;
  ASSERT_TRUE(cursor->next(first));

  insert_keys(1, 10'000, 30);
  Tids found{first.root};
  drain(*cursor, found);
  std::erase_if(found, [&](Tid tid) { return tid > at_start.back(); });
  EXPECT_TRUE(found == Tids(at_start.rbegin(), at_start.rend()));
}

TEST_F(GistRaceTest, PagesThatACursorMayReachAreNotReusedUntilItEnds) {
  insert_keys(0, 10'000, 100);
  const Tids at_start = all_rows();
  const std::unique_ptr<IndexCursor> cursor = index_->open_cursor({});
  cursor->seek({});
  IndexMatch first;
  ASSERT_TRUE(cursor->next(first));

  // The pages between those with old rows are freed, and the way to the right leads through them.
  insert_keys(1, 10'000, 5);
  remove_if([&](Tid tid, const Values&) { return tid > at_start.back(); });
  const std::uint64_t free_pages = check().free_pages;
  ASSERT_GT(free_pages, 50);
  insert_keys(20'000, 20'400, 1);
  EXPECT_EQ(check().free_pages, free_pages);

  Tids found{first.root};
  drain(*cursor, found);
  expect_lasting_rows_once(found, at_start);
  insert_keys(30'000, 30'400, 1);
  EXPECT_LT(check().free_pages, free_pages);
}

TEST_F(GistRaceTest, CleanupFindsEntriesThatSplitOffAfterItCopiedTheirLeaf) {
  // The first time the leaf is the root, which grows.
  for (const int rows : {5, 40}) {
    start(shape_);
    insert_keys(0, rows * 100, 100);
    FakeHeap dead;
    for (const Tid tid : all_rows()) dead.dead.insert(tid);
    PausedThread cleanup("gist.remove.copied_leaf", [&] { index_->remove(dead, interrupt_); });
    model_.clear();
    insert_keys(1, rows * 100, 10);
    cleanup.finish();
    expect_every_row();
  }
}

TEST_F(GistRaceTest, ASplitKeepsAnEntryThatArrivedAfterItCopiedTheLeaf) {
  insert_keys(0, 15, 1);
  const Tid tid = row_tid(5000);
  const Values wide = model_[tid] = row(14);
  PausedThread splitter("gist.split.copied", [&] { index_->insert(wide, tid, heap_); });
  // Small enough to fit, and within the leaf's cover.
  const Values narrow{integer(10), Value()};
  index_->insert(narrow, row_tid(10), heap_);
  splitter.finish();
  EXPECT_TRUE(index_->contains(narrow, row_tid(10)));
  EXPECT_TRUE(index_->contains(wide, tid));
  EXPECT_EQ(check().entries, 17);
}

TEST_F(GistRaceTest, TwoInsertersSplitAFullLeafOnce) {
  insert_keys(0, 8, 1);
  PausedThread late("gist.insert.before_structure_latch",
                    [&] { index_->insert(row(3), row_tid(5000), heap_); });
  insert(row(3));
  late.finish();
  EXPECT_EQ(check().leaf_pages, 2);
  EXPECT_EQ(find({{0, Op::kEqual, integer(3)}}).size(), 3);
}

TEST_F(GistRaceTest, ACrashAfterEachRecordOfAnInsertLeavesAWholeTree) {
  insert_keys(0, 8, 1);
  // The root grows, its child splits, and a cover widens.
  for (int step = 0; step < 3; ++step) {
    PausedThread writer("page_changes.logged",
                        [&] { index_->insert(row(100), row_tid(5000), heap_); });
    writer.run_until(step < 2 ? "gist.insert.after_making_room" : "gist.insert.covered");
    writer.on_resume([] { throw SqlError(SqlState::kQueryCanceled, "stopped"); });
    EXPECT_EQ(sql_state_of([&] { writer.finish(); }), "57014");
    recover();
    expect_every_row();
  }
  EXPECT_EQ(check().leaf_pages, 2);
}

TEST_F(GistRaceTest, CheckReportsAnEntryOutsideItsCover) {
  insert_keys(0, 20, 1);
  WriteGuard leaf = storage_->pool().write(*storage_->open_file(file_id_), gist::kRootPage + 1);
  const gist::Entry first = *gist::Node(leaf.data()).entries().begin();
  std::string misplaced;
  gist::Entry{first.key, "\x7F"}.append_to(misplaced);
  log_and_apply(storage_->pool(), leaf, gist::Splice{0, first.stored_bytes(), misplaced});
  leaf.release();
  EXPECT_EQ(sql_state_of([&] { check(); }), "XX002");
}

TEST_F(GistRaceTest, ScansSeeEveryLastingEntryOnceUnderWritersAndCleanup) {
  insert_keys(0, 10'000, 50);
  const Tids lasting = all_rows();
  std::atomic<int> writers_left = 2;
  std::atomic<std::uint32_t> next_row = next_row_;
  const auto write = [&](unsigned seed) {
    std::mt19937 random(seed);
    FakeHeap hints;
    for (int i = 0; i < 2500; ++i)
      index_->insert(row(random() % 10'000), row_tid(next_row++), hints);
    --writers_left;
  };
  struct AllLater : DeadTids {
    bool contains(Tid root) const override { return root > last_kept; }
    Tid last_kept;
  } dead;
  dead.last_kept = lasting.back();

  const std::jthread first(write, 1);
  const std::jthread second(write, 2);
  const std::jthread cleanup([&] {
    while (writers_left > 0) index_->remove(dead, interrupt_);
  });
  while (writers_left > 0) {
    expect_lasting_rows_once(find({}), lasting);
    check();
  }
}

}  // namespace
}  // namespace sw::test
