#include "storage/buffer_pool.h"

#include <random>

#include <gmock/gmock.h>

#include "base/parallel.h"
#include "io/durability.h"
#include "storage/test_storage.h"
#include "support/paused_thread.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

TEST(BufferPool, HoldsFilesManyTimesItsSize) {
  for (const Persistence persistence : {Persistence::kLogged, Persistence::kUnlogged}) {
    TestStorage db;
    db.open();
    const auto file = db.create_filled(300, persistence);
    for (PageNo page = 0; page < 300; ++page) db.add(*file, page * 7 % 300, 1000);
    for (PageNo page = 0; page < 300; ++page) ASSERT_EQ(db.counter(*file, page), page + 1001);
  }
}

TEST(BufferPool, UnloggedPageCountsItsChangesAcrossEviction) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1, Persistence::kUnlogged);
  const Lsn before = db->pool().read(*file, 0).lsn();
  db.add(*file, 0, 1);
  db.create_filled(200);
  ASSERT_FALSE(db->pool().peek(*file, 0));
  EXPECT_GT(db->pool().read(*file, 0).lsn(), before);
}

TEST(BufferPool, PeekIsInvalidatedByAChangeAndByEviction) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  const OptimisticRead before_change = db->pool().peek(*file, 0).value();
  db.counter(*file, 0);
  EXPECT_TRUE(before_change.is_valid());
  db.add(*file, 0, 1);
  EXPECT_FALSE(before_change.is_valid());

  const OptimisticRead before_eviction = db->pool().peek(*file, 0).value();
  db.create_filled(200);
  EXPECT_FALSE(before_eviction.is_valid());
}

TEST(BufferPool, TryWriteGivesWayToAReader) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(100);
  EXPECT_TRUE(db->pool().try_write(*file, 0));
  const ReadGuard reader = db->pool().read(*file, 0);
  EXPECT_FALSE(db->pool().try_write(*file, 0));
}

TEST(BufferPool, ScanReadsAheadAndSparesTheHotPages) {
  TestStorage db(256);
  db.open();
  const FileId large_id = db.create_filled(2000)->id();
  const FileId hot_id = db.create_filled(100)->id();
  db.restart_cleanly();
  const auto large = db->open_file(large_id);
  const auto hot = db->open_file(hot_id);
  for (PageNo page = 0; page < 100; ++page) db.counter(*hot, page);

  db.counter(*large, 0, Access::kScan);
  EXPECT_TRUE(db->pool().peek(*large, 1));
  for (PageNo page = 0; page < 2000; ++page) {
    ASSERT_EQ(db.counter(*large, page, Access::kScan), page + 1);
  }
  for (PageNo page = 0; page < 100; ++page) ASSERT_TRUE(db->pool().peek(*hot, page)) << page;
}

TEST(BufferPool, AReaderThatATruncationOvertakesSeesZerosAndLeavesNoFrame) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(200);
  std::uint64_t seen = 1;
  PausedThread reader("pool.load.before_claim",
                      [&] { seen = counter_of(db->pool().read_or_zeros(*file, 50).data()); });
  db->truncate_file(*file, 50);
  reader.finish();

  EXPECT_EQ(seen, 0U);
  EXPECT_FALSE(db->pool().write_if_present(*file, 50));
  EXPECT_FALSE(db->pool().try_write(*file, 50));
  EXPECT_EQ(counter_of(db->pool().extend(*file).data()), 0U);
}

TEST(BufferPool, DamagedPageIsReportedByNameAndHarmsNoOther) {
  TestStorage db(256);
  db.open();
  const FileId id = db.create_filled(8)->id();
  db.restart_cleanly();
  db.overwrite(db.path_of(id), 2 * kPageBytes + 100, "x");
  // A page that is intact in itself, but was written to the wrong place.
  db.overwrite(db.path_of(id), 5 * kPageBytes,
               read_file(db.files, db.path_of(id)).substr(0, kPageBytes));
  const auto file = db->open_file(id);
  file->set_label("accounts");

  EXPECT_EQ(db.counter(*file, 0, Access::kScan), 1U);
  EXPECT_THAT([&] { db.counter(*file, 2); },
              testing::ThrowsMessage<SqlError>(
                  testing::StrEq("invalid page in block 2 of relation \"accounts\"")));
  EXPECT_EQ(db.counter(*file, 3), 4U);
  EXPECT_EQ(sql_state_of([&] { db.counter(*file, 5); }), "XX001");
  EXPECT_EQ(sql_state_of([&] { db.counter(*file, 8); }), "XX001");
  EXPECT_THAT(db->find_damaged_pages(),
              testing::ElementsAre(testing::HasSubstr("block 2"), testing::HasSubstr("block 5")));
}

TEST(BufferPool, FailedLoadIsRetriedByTheNextReader) {
  TestStorage db;
  db.open();
  const FileId id = db.create_filled(1)->id();
  db.restart_cleanly();
  const auto file = db->open_file(id);

  PausedThread loader("pool.load.before_read", [&] { db.counter(*file, 0); });
  EXPECT_FALSE(db->pool().peek(*file, 0));
  db.files.fail_after(0, SimulatedFileSystem::Fault::kIoError);
  EXPECT_EQ(sql_state_of([&] { loader.finish(); }), "58030");
  EXPECT_EQ(db.counter(*file, 0), 1U);
}

TEST(BufferPool, FullDiskRefusesANewPage) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(2);
  db.files.set_disk_full(true);
  EXPECT_EQ(sql_state_of([&] { db->pool().extend(*file).release(); }), "53100");
  EXPECT_EQ(file->page_count(), 2U);
  db.files.set_disk_full(false);
  EXPECT_EQ(db->pool().extend(*file).page_no(), 2U);
}

TEST(BufferPool, RacingThreadsLoseNoChange) {
  constexpr PageNo kPages = 96;
  constexpr std::uint64_t kRounds = 1000;
  constexpr std::size_t kWriters = 6;
  TestStorage db(32, 64 * kKiB);
  db.open();
  auto file = db.create_filled(kPages);
  db->start();

  run_in_parallel(kWriters + 1, [&](std::size_t worker) {
    std::mt19937 random(static_cast<unsigned>(worker));
    for (std::uint64_t round = 0; round < kRounds; ++round) {
      const auto low = static_cast<PageNo>(random() % (kPages - 8));
      if (worker == kWriters) {
        db.counter(*file, low, Access::kScan);
        if (round % 50 == 0) db->drop_file(db.create_filled(20)->id());
        continue;
      }
      WriteGuard first = db->pool().write(*file, low);
      WriteGuard second = db->pool().write(*file, static_cast<PageNo>(low + 1 + random() % 8));
      PageChanges changes(db->pool());
      changes.add(first, AddToCounter{1});
      changes.add(second, AddToCounter{1});
      changes.apply();
    }
  });
  db.flush_log();
  db.crash_and_reopen(1);

  file = db->open_file(file->id());
  std::uint64_t added = 0;
  for (PageNo page = 0; page < kPages; ++page) added += db.counter(*file, page) - (page + 1);
  EXPECT_EQ(added, 2 * kWriters * kRounds);
}

}  // namespace
}  // namespace sw::test
