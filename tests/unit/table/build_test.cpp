// The races of the online build, each stopped at its dangerous moment.
#include <array>

#include "table/table_fixture.h"

namespace sw::test {
namespace {

class OnlineBuild : public testing::Test {
 protected:
  PausedThread build_until(const char* point, IndexDefinition definition) {
    return {point, [this, definition] { index = builder.build(definition); }};
  }

  void expect_index_matches_heap() {
    EXPECT_EQ(writer.scan(index), writer.scan());
    writer.check(index);
  }

  TableFixture db;
  Client builder{db};
  Client writer{db};
  Client other{db};
  IndexPtr index;
};

TEST_F(OnlineBuild, ScansEachPageOnceAndCatchesUpWithTheRest) {
  writer.insert_range(0, 300);
  const PageNo pages = db.table->page_count();
  PausedThread build = build_until("build.scanned", index_on(kValue));
  writer.insert_range(300, 310);
  build.finish();
  EXPECT_EQ(build.hits("build.scan.before_page"), pages);
  EXPECT_EQ(build.hits("build.catch_up.fetched"), 10);
  expect_index_matches_heap();
}

TEST_F(OnlineBuild, PruningSparesWhatTheCatchUpSnapshotSees) {
  PausedThread build = build_until("build.scanned", index_on(kKey));
  writer.insert(7, 1);
  build.run_until("build.catch_up.before_fetch");
  writer.update(7, kValue, 2);
  db.clean();
  build.finish();
  EXPECT_EQ(writer.scan(index), (Pairs{{7, 2}}));
}

TEST_F(OnlineBuild, WaitsForAWriterWithAStaleIndexList) {
  PausedThread stale("table.writer.read_index_list", [&] { writer.insert(7, 1); });
  PausedThread build = build_until("txn.wait", index_on(kKey));
  EXPECT_EQ(builder.progress.waiting_for_pid, writer.txn.pid());
  stale.finish();
  build.finish();
  EXPECT_EQ(writer.scan(index), (Pairs{{7, 1}}));
}

TEST_F(OnlineBuild, WaitsForNeitherReadersNorOtherBuilders) {
  writer.insert(7, 1);
  writer.begin(Isolation::kRepeatableRead);
  writer.lock(7, RowLockMode::kUpdate);
  PausedThread build = build_until("build.scan.before_page", index_on(kKey));
  EXPECT_EQ(other.scan(other.build(index_on(kValue))), (Pairs{{7, 1}}));
  build.finish();
  EXPECT_EQ(build.hits("txn.wait"), 0);
}

TEST_F(OnlineBuild, ARowSeenSeveralTimesIsNoDuplicate) {
  writer.insert_range(0, 200);
  PausedThread build = build_until("build.scan.before_page", unique_on(kKey));
  build.run_until("build.scan.before_page");
  writer.remove(7);
  ASSERT_GT(writer.insert(7, 1).page, 1);
  build.finish();
  EXPECT_EQ(writer.check(index).entries, 201);
  expect_index_matches_heap();
}

TEST_F(OnlineBuild, FindsTwoLiveRowsWithDeadOnesBetweenThem) {
  for (int value = 0; value < 4; ++value) writer.insert(value, 7);
  PausedThread build = build_until("build.scanned", unique_on(kValue));
  writer.remove(1);
  writer.remove(2);
  EXPECT_EQ(sql_state_of([&] { build.finish(); }), "23505");
}

TEST_F(OnlineBuild, ARowsOwnSuccessorIsNoDuplicateInCatchUp) {
  writer.build(index_on(kValue));
  PausedThread build = build_until("build.scanned", unique_on(kKey));
  writer.insert(7, 1);
  build.run_until("build.catch_up.fetched");
  writer.update(7, kValue, 2);
  build.finish();
  EXPECT_EQ(writer.scan(index), (Pairs{{7, 2}}));
}

TEST_F(OnlineBuild, FindsADuplicateOfARowThatIsOnlyInTheAuxiliary) {
  PausedThread build = build_until("build.scanned", unique_on(kKey));
  writer.insert(7, 1);
  build.run_until("build.opened");
  writer.insert(7, 2);
  EXPECT_EQ(sql_state_of([&] { build.finish(); }), "23505");
}

TEST_F(OnlineBuild, AnOpenTargetEnforcesItsConstraint) {
  writer.insert(7, 1);
  PausedThread build = build_until("build.opened", unique_on(kKey));
  EXPECT_EQ(sql_state_of([&] { writer.insert(7, 2); }), "23505");
}

TEST_F(OnlineBuild, ServesOnlySnapshotsThatSeeItsCommit) {
  writer.insert(7, 1);
  builder.begin();
  builder.remove(7);
  index = builder.build(index_on(kKey));
  EXPECT_TRUE(builder.can_read(index));
  other.begin(Isolation::kRepeatableRead);
  EXPECT_FALSE(other.can_read(index));
  builder.commit();
  EXPECT_FALSE(other.can_read(index));
  EXPECT_EQ(other.scan(), (Pairs{{7, 1}}));
  EXPECT_TRUE(writer.can_read(index));
}

TEST_F(OnlineBuild, DoesNotServeItsOwnRepeatableRead) {
  writer.insert(7, 1);
  builder.begin(Isolation::kRepeatableRead);
  builder.scan();
  writer.update(7, kValue, 2);
  EXPECT_FALSE(builder.can_read(builder.build(index_on(kValue))));
}

TEST_F(OnlineBuild, ARetiredIndexLastsAsLongAsItsReaders) {
  writer.insert(7, 1);
  const std::size_t files = db.file_count();
  index = builder.build(unique_on(kKey));
  other.begin(Isolation::kRepeatableRead);
  other.scan();
  builder.drop(index);
  writer.insert(7, 2);
  other.insert(7, 3);
  db.clean();
  EXPECT_FALSE(writer.can_read(index));
  EXPECT_EQ(other.scan(index), (Pairs{{7, 1}, {7, 3}}));
  other.commit();
  db.clean();
  EXPECT_EQ(db.file_count(), files);
}

TEST_F(OnlineBuild, RootSlotsAreNotReusedUnderTheSortedEntries) {
  const Tid first = writer.insert(7, 1);
  PausedThread build = build_until("build.scanned", index_on(kKey));
  writer.remove(7);
  db.clean();
  EXPECT_NE(writer.insert(9, 1), first);
  build.finish();
  db.clean();
  EXPECT_EQ(writer.insert(11, 1), first);
  expect_index_matches_heap();
}

TEST_F(OnlineBuild, WaitingForAWriterHoldsBackNoCleanup) {
  writer.build(index_on(kValue));
  writer.insert_range(0, 20);
  const auto replace_rows_often = [&] {
    for (int round = 0; round < 30; ++round) {
      for (int key = 0; key < 20; ++key) writer.update(key, kValue, 100 + round);
      db.clean();
    }
  };
  replace_rows_often();
  const PageNo pages = db.table->page_count();

  other.begin();
  other.insert(100, 0);
  PausedThread build = build_until("txn.wait", unique_on(kKey));
  replace_rows_often();
  other.commit();
  build.run_until("build.scanned");
  other.begin();
  other.insert(101, 0);
  build.run_until("txn.wait");
  replace_rows_often();
  EXPECT_EQ(db.table->page_count(), pages);
  other.commit();
  build.finish();
  expect_index_matches_heap();
}

TEST_F(OnlineBuild, ASlotThatTheAuxiliaryListsTwiceIsIndexedOnce) {
  other.begin();
  other.insert(100, 0);
  PausedThread build = build_until("txn.wait", unique_on(kKey));
  const Tid first = writer.insert(7, 1);
  writer.remove(7);
  db.clean();
  other.commit();
  build.run_until("build.scanned");
  ASSERT_EQ(writer.insert(9, 1), first);
  build.finish();
  EXPECT_EQ(writer.check(index).entries, 2);
  expect_index_matches_heap();
}

TEST_F(OnlineBuild, AListedSlotMayGetARowThatItsWriterIndexes) {
  writer.insert(1, 1);
  PausedThread build = build_until("build.scanned", unique_on(kKey));
  const Tid first = writer.insert(7, 1);
  build.run_until("build.opened");
  writer.remove(7);
  db.clean();
  ASSERT_EQ(writer.insert(9, 1), first);
  build.finish();
  EXPECT_EQ(writer.check(index).entries, 2);
  expect_index_matches_heap();
}

TEST_F(OnlineBuild, CleanupSweepsAnIndexThatCommitsDuringItsPass) {
  writer.insert(7, 1);
  PausedThread build = build_until("build.scanned", index_on(kKey));
  writer.remove(7);
  PausedThread cleanup("cleanup.collected", [&] { db.clean(); });
  build.finish();
  cleanup.finish();
  EXPECT_EQ(writer.check(index).entries, 0);
}

TEST_F(OnlineBuild, ARowBothScannedAndInTheAuxiliaryAppearsOnce) {
  PausedThread build = build_until("build.attached", index_on(kKey));
  writer.insert(7, 1);
  build.finish();
  EXPECT_EQ(writer.check(index).entries, 1);
}

TEST_F(OnlineBuild, SeesItsOwnUncommittedWorkAndObeysSavepoints) {
  writer.insert_range(1, 3);
  const std::size_t files = db.file_count();
  builder.begin();
  builder.insert(3, 3);
  builder.update(1, kValue, 2);
  builder.remove(2);
  const Savepoint savepoint = builder.txn.savepoint();
  index = builder.build(unique_on(kValue));
  EXPECT_EQ(builder.scan(index), (Pairs{{1, 2}, {3, 3}}));
  builder.txn.rollback_to(savepoint);
  builder.insert(4, 3);
  EXPECT_EQ(db.file_count(), files);
}

TEST_F(OnlineBuild, YieldsInADeadlockThatAWriterFinds) {
  writer.insert(7, 1);
  builder.settings.deadlock_timeout_ms = 3'600'000;
  builder.begin();
  builder.update(7, kValue, 2);
  PausedThread blocked("txn.wait", [&] { writer.update(7, kValue, 3); });
  PausedThread build = build_until("txn.wait", index_on(kKey));
  blocked.resume();
  EXPECT_EQ(sql_state_of([&] { build.finish(); }), "40P01");
  builder.rollback();
  blocked.finish();
  EXPECT_EQ(writer.scan(), (Pairs{{7, 3}}));
}

TEST_F(OnlineBuild, AFailureAtAnyStepLeavesNothing) {
  writer.insert(0, 0);
  const std::size_t files = db.file_count();
  int key = 0;
  for (const char* step : {"build.attached", "build.scan.before_page", "build.scanned",
                           "build.loaded", "build.opened", "build.caught_up"}) {
    PausedThread build = build_until(step, unique_on(kKey));
    writer.insert(++key, 0);
    build.on_resume([] { throw SqlError(SqlState::kQueryCanceled, "canceled"); });
    EXPECT_EQ(sql_state_of([&] { build.finish(); }), "57014") << step;
    EXPECT_TRUE(db.table->indexes()->entries.empty()) << step;
    EXPECT_EQ(db.file_count(), files) << step;
  }
}

TEST_F(OnlineBuild, HotRowsKeepTheirSizeOnlyIfSnapshotsChange) {
  writer.insert_range(0, 300);
  const auto growth_during_build = [&](std::int64_t interval_ms) {
    builder.settings.index_build_snapshot_interval_ms = interval_ms;
    const PageNo before = db.table->page_count();
    PausedThread build = build_until("build.scan.before_page", index_on(kKey));
    for (PageNo page = 1; page < before; ++page) {
      for (int i = 0; i < 20; ++i) writer.update(299, kValue, i);
      build.run_until("build.scan.before_page");
    }
    build.finish();
    return db.table->page_count() - before;
  };
  EXPECT_EQ(growth_during_build(-1), 0);
  EXPECT_GT(growth_during_build(0), 0);
}

TEST_F(OnlineBuild, ASummaryCoversUpdatesDuringAndAfterItsBuild) {
  writer.insert(1, 5);
  IndexDefinition summary = index_on(kValue);
  summary.method = find_access_method("brin");
  PausedThread build = build_until("build.scanned", summary);
  writer.update(1, kValue, 900);
  build.finish();
  EXPECT_TRUE(index->index().contains(std::array{Value::from_int(900)}, Tid{0, 0}));
  EXPECT_EQ(db.table->activity().hot_updated, 0);

  const std::array later{Value::from_int(2000)};
  EXPECT_FALSE(index->index().contains(later, Tid{0, 0}));
  writer.update(1, kValue, 2000);
  EXPECT_TRUE(index->index().contains(later, Tid{0, 0}));
  EXPECT_EQ(db.table->activity().hot_updated, 1);
}

// Whether a build over a table that is not in the pool, with little memory, holds a snapshot there.
bool holds_snapshot_at(const char* point, std::int64_t interval_ms) {
  TableFixture db;
  Client(db).insert_range(0, 3000);
  db.storage->checkpoint();
  db.crash(1);
  Client builder(db);
  builder.settings.maintenance_work_mem_bytes = 128 * kKiB;
  builder.settings.index_build_snapshot_interval_ms = interval_ms;
  IndexPtr index;
  PausedThread build("build.scan.before_page", [&] { index = builder.build(index_on(kKey)); });
  build.run_until(point);
  const bool holds_snapshot = db.txns->snapshot_xmin_of(builder.txn.pid()).has_value();
  build.finish();
  EXPECT_EQ(builder.scan(index), builder.scan());
  return holds_snapshot;
}

TEST(OnlineBuildPauses, NoSnapshotIsHeldForSlowWorkUnlessOneMustLast) {
  for (const char* point : {"build.scan.before_disk_read", "build.scan.before_sort"}) {
    EXPECT_FALSE(holds_snapshot_at(point, 3'600'000)) << point;
    EXPECT_TRUE(holds_snapshot_at(point, 0)) << point;
  }
}

TEST(OnlineBuildRecovery, ACrashRemovesTheFileOfAnUncommittedIndex) {
  TableFixture db;
  Client(db).insert_range(0, 100);
  const std::size_t files = db.file_count();
  {
    Client builder(db);
    PausedThread build("build.caught_up", [&] { builder.build(index_on(kKey)); });
    EXPECT_EQ(db.file_count(), files + 1);
    db.files.cut_power_after(0);
  }
  db.crash(1);
  EXPECT_EQ(db.file_count(), files);
}

}  // namespace
}  // namespace sw::test
