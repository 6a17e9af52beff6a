#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include "storage/test_storage.h"
#include "support/paused_thread.h"

namespace sw::test {
namespace {

std::uint64_t bytes_in_folder(FileSystem& files, const std::string& folder) {
  std::uint64_t total = 0;
  for (const std::string& name : files.list(folder)) {
    total += files.open(folder + "/" + name, OpenMode::kExisting)->size();
  }
  return total;
}

TEST(Checkpoint, WaitsForAChangeThatIsLoggedButNotApplied) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  db->checkpoint();

  PausedThread writer("page_changes.logged", [&] { db.add(*file, 0, 10); });
  PausedThread checkpoint("checkpoint.page_is_busy", [&] { db->checkpoint(); });
  checkpoint.resume();
  writer.finish();
  checkpoint.finish();

  db.crash_and_reopen(1);
  EXPECT_EQ(db.counter(*db->open_file(file->id()), 0), 11U);
}

TEST(Checkpoint, SurvivesDropAndTruncationAtEachOfItsSteps) {
  for (const char* step : {"checkpoint.redo_point_fixed", "checkpoint.pages_written",
                           "checkpoint.before_control_file"}) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", step, seed));
      TestStorage db;
      db.open();
      const FileId dropped = db.create_filled(4)->id();
      auto cut = db.create_filled(4);

      PausedThread checkpoint(step, [&] { db->checkpoint(); });
      db.add(*cut, 3, 100);
      db->drop_file(dropped);
      db->truncate_file(*cut, 2);
      db->pool().extend(*cut).release();
      db.add(*cut, 2, 50);
      checkpoint.finish();
      db.flush_log();

      db.crash_and_reopen(seed);
      cut = db->open_file(cut->id());
      ASSERT_EQ(cut->page_count(), 3U);
      EXPECT_EQ(db.counter(*cut, 1), 2U);
      EXPECT_EQ(db.counter(*cut, 2), 50U);
      EXPECT_FALSE(db.files.exists(db.path_of(dropped)));
    }
  }
}

TEST(Checkpoint, ChangeDuringThePagesWriteKeepsItDirty) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  PausedThread checkpoint("page_writer.before_write", [&] { db->checkpoint(); });
  db.add(*file, 0, 10);
  checkpoint.finish();

  db.restart_cleanly();
  EXPECT_EQ(db.counter(*db->open_file(file->id()), 0), 11U);
}

TEST(Checkpoint, KeepsTheLogWithinItsBudget) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  for (int i = 0; i < 30'000; ++i) db.add(*file, 0, 1);
  ASSERT_GT(db.files.list("db/wal").size(), 8U);

  db->start();
  while (db.files.list("db/wal").size() > 9) std::this_thread::yield();
  db.crash_and_reopen(1);
  EXPECT_EQ(db.counter(*db->open_file(file->id()), 0), 30'001U);
}

TEST(Checkpoint, HoldsWritersBackUntilItHasShortenedTheLog) {
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  db->start();
  PausedThread slow_checkpoint("checkpoint.pages_written", [&] { db->checkpoint(); });
  const auto log_end = [&] { return raw(db->pool().read(*file, 0).lsn()); };
  const std::uint64_t start = log_end();
  const auto most = static_cast<std::uint64_t>(db.settings.max_wal_size_bytes);

  std::atomic<std::uint64_t> reached = 0;
  PausedThread writer("wal.throttled", [&] {
    for (; reached < start + 4 * most; reached = log_end()) db.add(*file, 0, 1);
  });
  EXPECT_GT(reached - start, most / 2);
  EXPECT_LT(reached - start, most);

  // The writer holds the very page that the next checkpoint has to write.
  slow_checkpoint.finish();
  writer.finish();
  EXPECT_LE(bytes_in_folder(db.files, "db/wal"), most * 3 / 2);
}

// Writes down all that it is told.
struct RecordingParticipant : Participant {
  void save(ByteWriter& out) override { out.sized(text); }
  void restore(ByteReader& in) override { text = in.sized(); }
  void redo(TxnId txn, ByteReader& in) override {
    text += fmt::format(" {} by {}", in.rest(), raw(txn));
  }
  void saw_page_change(PageId page, TxnId txn) override {
    text += fmt::format(" page {} by {}", page.page, raw(txn));
  }

  std::string text;
};

TEST(Participant, IsRestoredAndThenHearsOfLaterRecords) {
  TestStorage db;
  RecordingParticipant before;
  db.open(&before);
  const auto file = db.create_filled(2);
  db->log(ParticipantId::kTransactions, TxnId{1}, "early");
  before.text = "saved";
  db->checkpoint();
  {
    WriteGuard page = db->pool().write(*file, 1);
    PageChanges changes(db->pool(), TxnId{5});
    changes.add(page, AddToCounter{1});
    changes.add(page, AddToCounter{1});
    changes.apply();
  }
  db->flush(db->log(ParticipantId::kTransactions, TxnId{6}, "late"));
  db.close();

  RecordingParticipant after;
  db.open(&after);
  EXPECT_EQ(after.text, "saved page 1 by 5 late by 6");
  EXPECT_EQ(db.counter(*db->open_file(file->id()), 1), 4U);
}

}  // namespace
}  // namespace sw::test
