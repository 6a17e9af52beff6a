#include "storage/data_folder.h"

#include <gmock/gmock.h>

#include "io/durability.h"
#include "io/file_format.h"
#include "storage/bulk_writer.h"
#include "storage/test_storage.h"
#include "support/paused_thread.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

TEST(DataFolder, AdmitsOneUserAtATime) {
  TestStorage db;
  db.open();
  EXPECT_EQ(sql_state_of([&] { const Storage rival(db.files, "db", db.settings, nullptr); }),
            "F0001");
}

TEST(DataFolder, LeavesSomeoneElsesFolderAlone) {
  TestStorage db;
  db.files.create_directory("db");
  replace_file(db.files, "db", "thesis.tex", "");
  EXPECT_EQ(sql_state_of([&] { db.open(); }), "55000");
  EXPECT_THAT(db.files.list("db"), testing::ElementsAre("thesis.tex"));
}

TEST(DataFolder, DoesNotStartAfreshWhenItsControlFileIsLost) {
  TestStorage db;
  db.open();
  db.close();
  db.files.remove("db/control");
  EXPECT_EQ(sql_state_of([&] { db.open(); }), "55000");
}

TEST(DataFolder, RefusesADamagedOrNewerControlFile) {
  TestStorage db;
  db.open();
  db.close();
  db.overwrite("db/control", 30, "!!!!");
  EXPECT_EQ(sql_state_of([&] { db.open(); }), "XX001");
  db.overwrite("db/control", 8, "\x03");
  EXPECT_THAT([&] { db.open(); },
              testing::ThrowsMessage<SqlError>(testing::HasSubstr("format version 3")));
}

TEST(DataFolder, RefusesALogThatLostDurableRecords) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  for (int i = 0; i < 10; ++i) {
    db.add(*file, 0, 1);
    db.flush_log();
  }
  db.close();
  db.overwrite("db/wal/" + numbered_file_name(0), kBlockBytes + 100, "!!!!");
  EXPECT_EQ(sql_state_of([&] { db.open(); }), "XX001");
}

TEST(DataFolder, ReportsAPageWhoseLastRecordIsLost) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(100);
  db->checkpoint();
  db.add(*file, 0, 1);
  const Lsn lsn = db->pool().read(*file, 0).lsn();
  for (PageNo step = 0; step < 1000; ++step) db.counter(*file, 1 + step % 99);
  db.close();
  db.overwrite("db/wal/" + numbered_file_name(0), kBlockBytes + raw(lsn) - 1, "!");

  db.open();
  EXPECT_EQ(sql_state_of([&] { db.counter(*db->open_file(file->id()), 0); }), "XX001");
}

TEST(DataFiles, AZeroedPageIsDamageAndAnUnusedOneIsNot) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  db->pool().extend(*file).release();
  db.restart_cleanly();
  db.overwrite(db.path_of(file->id()), 0, std::string(kPageBytes, '\0'));

  EXPECT_THAT(db->find_damaged_pages(), testing::ElementsAre(testing::HasSubstr("block 0")));
}

TEST(DataFiles, APageOfALaterFormatIsRefusedByName) {
  TestStorage db;
  db.open();
  const FileId id = db.create_filled(1)->id();
  db.restart_cleanly();
  std::string page(kPageBytes, '\0');
  format_page(page.data(), PageKind::kHeap, 2);
  seal_page(page.data(), {id, 0});
  db.overwrite(db.path_of(id), 0, page);

  EXPECT_THAT(db->find_damaged_pages(),
              testing::ElementsAre(testing::HasSubstr("format version 2 of block 0")));
}

TEST(DataFolder, CleanStartReadsNoData) {
  TestStorage db;
  db.open();
  db.create_filled(500);
  db->shut_down();
  db.close();
  const std::uint64_t before = db.files.bytes_read();
  db.open();
  EXPECT_FALSE(db->crashed());
  EXPECT_LT(db.files.bytes_read() - before, 64U * kKiB);
}

TEST(DataFiles, UnloggedFileIsEmptiedOnlyByACrash) {
  TestStorage db;
  db.open();
  const FileId id = db.create_filled(50, Persistence::kUnlogged)->id();
  db.restart_cleanly();
  EXPECT_EQ(db.counter(*db->open_file(id), 49), 50U);

  db->checkpoint();
  db.crash_and_reopen(1);
  EXPECT_TRUE(db->crashed());
  EXPECT_EQ(db->open_file(id)->page_count(), 0U);
  db.restart_cleanly();
  EXPECT_EQ(db->open_file(id)->page_count(), 0U);
}

TEST(DataFiles, CreationCostsNoSync) {
  TestStorage db;
  db.open();
  db.create_filled(1);
  const std::uint64_t syncs = db.files.sync_count();
  db.create_filled(1);
  EXPECT_EQ(db.files.sync_count(), syncs);
}

TEST(DataFiles, UnwantedOnesGoAndTheirIdsAreNotReused) {
  TestStorage db;
  db.open();
  const FileId wanted = db.create_filled(1)->id();
  const FileId unwanted = db.create_filled(1)->id();
  db->drop_files_except({&wanted, 1});
  db.crash_and_reopen(1);

  EXPECT_EQ(db.files.list("db/data").size(), kRootFileIds.size() + 1);
  EXPECT_EQ(db->root_file()->page_count(), 0U);
  EXPECT_EQ(db->open_file(wanted)->page_count(), 1U);
  EXPECT_EQ(sql_state_of([&] { db->open_file(unwanted); }), "XX001");
  EXPECT_GT(db->create_file(Persistence::kLogged)->id(), unwanted);
}

TEST(BulkWriter, ClaimedPagesThatWereNeverWrittenReadAsZeros) {
  TestStorage db;
  db.open();
  std::string page(kPageBytes, '\0');
  store<std::uint64_t>(&page[kPageHeaderBytes], 42);
  FileId id{};
  {
    BulkWriter writer(*db, Persistence::kLogged);
    writer.write(writer.allocate(3) + 1, page);
    id = writer.finish()->id();
  }
  db.flush_log();
  db.crash_and_reopen(1);

  const auto file = db->open_file(id);
  ASSERT_EQ(file->page_count(), 3U);
  EXPECT_EQ(db.counter(*file, 0), 0U);
  EXPECT_EQ(db.counter(*file, 1), 42U);
  EXPECT_EQ(db.counter(*file, 2), 0U);
}

TEST(BulkWriter, FileThatWasSyncedAsItGrewIsWholeAfterACrash) {
  constexpr PageNo kPages = 450;
  TestStorage db;
  db.open();
  FileId id{};
  {
    BulkWriter writer(*db, Persistence::kLogged);
    for (std::uint64_t number = 0; number < kPages; ++number) {
      std::string page(kPageBytes, '\0');
      store(&page[kPageHeaderBytes], number + 1);
      writer.write(writer.allocate(), page);
    }
    id = writer.finish()->id();
  }
  db.flush_log();
  db.crash_and_reopen(1);

  const auto file = db->open_file(id);
  ASSERT_EQ(file->page_count(), kPages);
  for (PageNo page = 0; page < kPages; ++page) ASSERT_EQ(db.counter(*file, page), page + 1);
}

TEST(BulkWriterDeathTest, FailedSyncInTheBackgroundStopsTheProcess) {
  TestStorage db;
  db.open();
  db.files.fail_after(0, SimulatedFileSystem::Fault::kFailedSync, "db/data/");
  // It is never finished, so no other sync comes.
  const auto write_two_megabytes = [&] {
    BulkWriter writer(*db, Persistence::kLogged);
    std::string pages(256 * kPageBytes, '\0');
    writer.write(writer.allocate(256), pages);
  };
  EXPECT_DEATH(write_two_megabytes(), "simulated I/O error");
}

TEST(BulkWriter, UnfinishedFileIsRemovedByTheWriterOrByRecovery) {
  TestStorage db;
  db.open();
  {
    const BulkWriter abandoned(*db, Persistence::kLogged);
  }
  EXPECT_EQ(db.files.list("db/data").size(), kRootFileIds.size());

  PausedThread builder("bulk_writer.before_logging",
                       [&] { BulkWriter(*db, Persistence::kLogged).finish(); });
  db->checkpoint();
  db.files.cut_power_after(0);
  builder.finish();
  db.flush_log();
  db.crash_and_reopen(1);
  EXPECT_EQ(db.files.list("db/data").size(), kRootFileIds.size());
}

}  // namespace
}  // namespace sw::test
