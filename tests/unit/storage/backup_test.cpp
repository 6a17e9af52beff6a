#include <gmock/gmock.h>

#include "storage/random_workload.h"
#include "support/paused_thread.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

TEST(Backup, HoldsAllThatWasLoggedWhileItCopiedPages) {
  const Interrupt interrupt;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    TestStorage db(16);
    db.open();
    RandomWorkload workload(db, seed);
    for (int step = 0; step < 200; ++step) workload.step();

    PausedThread backup("backup.before_pages", [&] { db->back_up("copy", interrupt); });
    workload.avoid_checkpoints();
    for (int step = 0; step < 300; ++step) workload.step();
    backup.finish();
    workload.note_durable();

    db.directory = "copy";
    db.crash_and_reopen(seed);
    ASSERT_TRUE(workload.adopt_recovered_state());
  }
}

TEST(Backup, OverwritesNoDataFolder) {
  const Interrupt interrupt;
  TestStorage db;
  db.open();
  db->back_up("copy", interrupt);
  EXPECT_EQ(sql_state_of([&] { db->back_up("copy", interrupt); }), "55000");
  EXPECT_EQ(sql_state_of([&] { db->back_up("db", interrupt); }), "F0001");
}

TEST(Backup, AFailedSyncOfTheCopyFailsOnlyTheBackup) {
  const Interrupt interrupt;
  TestStorage db;
  db.open();
  const auto file = db.create_filled(1);
  std::uint64_t failing = 0;
  for (;; ++failing) {
    db.add(*file, 0, 1);
    db.files.fail_after(failing, SimulatedFileSystem::Fault::kFailedSync, "copy");
    const std::string state =
        sql_state_of([&] { db->back_up(fmt::format("copy{}", failing), interrupt); });
    if (!db.files.has_failed()) break;
    EXPECT_EQ(state, "58030");
  }
  EXPECT_GT(failing, 3U);
}

TEST(Backup, CancelledCopyDoesNotOpen) {
  Interrupt interrupt;
  TestStorage db;
  db.open();
  db.create_filled(1);
  interrupt.cancel();
  EXPECT_EQ(sql_state_of([&] { db->back_up("copy", interrupt); }), "57014");
  db.directory = "copy";
  EXPECT_EQ(sql_state_of([&] { db.open(); }), "55000");
}

}  // namespace
}  // namespace sw::test
