// SAPWOOD_CRASHES sets the number of crashes in the sweep.
#include <gmock/gmock.h>

#include "storage/random_workload.h"
#include "support/environment.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

constexpr std::uint64_t kCrashesPerHistory = 8;
constexpr std::int64_t kFewFrames = 16;

// One life of a data folder. Power fails at random moments, recovery included, and sometimes the
// process is killed first, so that the next run starts on data that is not yet durable.
bool survives_history(std::uint64_t seed, const std::string& ignored_syncs = "") {
  TestStorage db(kFewFrames);
  db.files.ignore_syncs_of(ignored_syncs);
  RandomWorkload workload(db, seed);
  std::mt19937_64 random(~seed);

  for (std::uint64_t crash = 0; crash < kCrashesPerHistory; ++crash) {
    const bool during_recovery = random() % 4 == 0;
    if (during_recovery) db.files.cut_power_after(random() % 150);
    db.open();
    if (!during_recovery) {
      if (!workload.adopt_recovered_state()) return false;
      if (random() % 3 == 0) {
        for (std::uint64_t left = random() % 100; left > 0; --left) workload.step();
        if (random() % 2 == 0) db->shut_down();
        db.close();
        db.open();
        if (!workload.adopt_recovered_state()) return false;
      }
      db.files.cut_power_after(random() % 400);
      const bool shuts_down = random() % 8 == 0;
      for (int left = shuts_down ? 100 : 2000; left > 0 && !db.files.is_power_cut(); --left) {
        workload.step();
      }
      if (shuts_down) db->shut_down();
    }
    db.close();
    db.files.crash(random());
  }
  db.open();
  return workload.adopt_recovered_state();
}

TEST(Crash, RecoveryKeepsAPrefixOfTheLogWithAllThatWasDurable) {
  const std::uint64_t crashes = number_in_environment("SAPWOOD_CRASHES", 2000);
  for (std::uint64_t seed = 0; seed < crashes / kCrashesPerHistory; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    ASSERT_NO_THROW(ASSERT_TRUE(survives_history(seed)));
  }
}

TEST(Crash, SweepCatchesEachMissingSync) {
  for (const std::string path : {"db/wal/0", "db/data", "db/doublewrite/0", "db/control"}) {
    bool caught = false;
    for (std::uint64_t seed = 0; seed < 100 && !caught; ++seed) {
      try {
        caught = !survives_history(seed, path);
      } catch (const SqlError&) {
        caught = true;
      }
    }
    EXPECT_TRUE(caught) << path;
  }
}

// Fails the first operation, then the second, and so on, until the workload ends untouched.
void sweep_fault(SimulatedFileSystem::Fault fault, const std::string& paths,
                 const std::string& expected_state) {
  for (std::uint64_t failing = 0;; failing += fault_stride()) {
    SCOPED_TRACE(fmt::format("operation {}", failing));
    TestStorage db(kFewFrames);
    RandomWorkload workload(db, 3);
    db.files.fail_after(failing, fault, paths);
    if (const std::string state = sql_state_of([&] { db.open(); }); state != "no error") {
      ASSERT_EQ(state, expected_state);
      db.open();
    }
    for (int step = 0; step < 200; ++step) {
      ASSERT_THAT(sql_state_of([&] { workload.step(); }),
                  testing::AnyOf("no error", expected_state));
    }
    db.flush_log();
    workload.note_durable();
    db.crash_and_reopen(failing);
    ASSERT_TRUE(workload.adopt_recovered_state());
    if (!db.files.has_failed()) {
      EXPECT_GT(failing, 10U);
      break;
    }
  }
}

TEST(Fault, FullDiskFailsOneStepAndLosesNothing) {
  sweep_fault(SimulatedFileSystem::Fault::kDiskFull, "db", "53100");
}

TEST(Fault, IoErrorOutsideTheLogFailsOneStepAndLosesNothing) {
  for (const char* paths : {"db/data", "db/doublewrite", "db/control"}) {
    sweep_fault(SimulatedFileSystem::Fault::kIoError, paths, "58030");
  }
}

TEST(Fault, FailedSyncOfADataFileStopsTheProcess) {
  TestStorage db;
  db.open();
  db.create_filled(1);
  db.flush_log();
  db.files.fail_after(0, SimulatedFileSystem::Fault::kFailedSync, "db/data/");
  EXPECT_DEATH(db->checkpoint(), "simulated I/O error");
}

}  // namespace
}  // namespace sw::test
