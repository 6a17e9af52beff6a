// Fails the first operation of a workload, then the second, and so on, until it ends untouched.
// SAPWOOD_FAULT_STRIDE takes only every so many.
#include <optional>

#include <gmock/gmock.h>

#include "simulation/simulation.h"
#include "support/environment.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

using Fault = SimulatedFileSystem::Fault;

constexpr std::uint64_t kTourSeed = 1;

void expect_nothing_lost(Simulation& simulation) {
  simulation.verify_while_open();
  simulation.kill();
  simulation.files().crash(simulation.draw(UINT64_MAX));
  simulation.open_and_verify();
}

void sweep_tour(Fault fault, const std::string& paths, const std::string& sql_state) {
  for (std::uint64_t failing = 0;; failing += fault_stride()) {
    SCOPED_TRACE(fmt::format("operation {} on {}", failing, paths));
    Simulation simulation(kTourSeed);
    simulation.tolerate(sql_state);
    simulation.files().fail_after(failing, fault, paths);
    ASSERT_NO_THROW(simulation.tour());
    if (!simulation.files().has_failed()) {
      EXPECT_GT(failing, 0U);
      return;
    }
    ASSERT_NO_THROW(expect_nothing_lost(simulation));
  }
}

TEST(DiskFault, ARefusalOfSpaceFailsOneStatementAndLosesNothing) {
  sweep_tour(Fault::kDiskFull, "db", "53100");
}

TEST(DiskFault, AnIoErrorOutsideTheLogFailsOneStatementAndLosesNothing) {
  for (const char* paths : {"db/data", "db/doublewrite", "db/control"}) {
    sweep_tour(Fault::kIoError, paths, "58030");
  }
}

TEST(DiskFault, WorkGoesOnOnceAFullDiskHasRoomAgain) {
  for (std::uint64_t seed = 0; seed < 40; seed += fault_stride()) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Simulation simulation(seed);
    const auto work = [&] {
      for (int step = 0; step < 40; ++step) simulation.step();
    };
    ASSERT_NO_THROW({
      work();
      simulation.files().set_disk_full(true);
      simulation.tolerate("53100");
      work();
      simulation.files().set_disk_full(false);
      simulation.tolerate("");
      work();
      expect_nothing_lost(simulation);
    });
  }
}

TEST(DiskFault, AnIndexBuildThatRunsOutOfSpaceLeavesNothingBehind) {
  SimulatedFileSystem files;
  Database database(files, "db", {}, nullptr, Database::Background::kNone);
  SqlSession session(database);
  session.run("CREATE TABLE notes AS SELECT md5(n::text) AS body FROM generate_series(1, 30000) n");
  session.run("SET maintenance_work_mem = '1MB'");
  const std::vector<std::string> before = files.list("db/data");

  std::uint64_t failing = 0;
  for (;; failing += fault_stride()) {
    files.fail_after(failing, Fault::kDiskFull);
    const std::string state = sql_state_of([&] { session.run("CREATE INDEX ON notes (body)"); });
    if (state == "no error") break;
    ASSERT_EQ(state, "53100");
    ASSERT_EQ(files.list("db/data"), before) << "operation " << failing;
    ASSERT_EQ(session.value_of("SELECT count(*) FROM pg_indexes WHERE tablename = 'notes'"), "0");
  }
  EXPECT_GT(failing, 3U);
  EXPECT_EQ(session.value_of("SELECT entries FROM sapwood_check_index('notes_body_idx')"), "30000");
}

TEST(DiskFault, AFolderThatStoppedOnAFullDiskStartsOnIt) {
  SettingValues settings;
  settings.shared_buffers_bytes = 512 * kKiB;
  SimulatedFileSystem files;
  std::optional<Database> database;
  const auto start = [&] {
    database.emplace(files, "db", settings, nullptr, Database::Background::kNone);
  };
  start();
  // More pages than the pool holds, and among them some that need a double-write copy.
  SqlSession(*database).run(R"(CREATE TABLE notes AS SELECT 0 AS id, '' AS body; CHECKPOINT;
      INSERT INTO notes SELECT n, repeat('x', 1000) FROM generate_series(1, 999) n;
      CREATE TABLE more (id int))");
  files.set_disk_full(true);
  for (int run = 0; run < 3; ++run) {
    EXPECT_EQ(sql_state_of([&] { database->shut_down(); }), "53100");
    ASSERT_NO_THROW(start());
    EXPECT_EQ(SqlSession(*database).value_of("SELECT count(*) FROM notes"), "1000");
  }
  files.set_disk_full(false);
  database->shut_down();
  files.set_disk_full(true);
  for (int run = 0; run < 3; ++run) {
    ASSERT_NO_THROW(start());
    EXPECT_EQ(SqlSession(*database).value_of("SELECT count(*) FROM notes"), "1000");
    ASSERT_NO_THROW(database->shut_down());
  }
}

TEST(DiskFault, AStartThatFailsCanBeRepeated) {
  for (std::uint64_t failing = 0;; failing += fault_stride()) {
    SCOPED_TRACE(fmt::format("operation {}", failing));
    Simulation simulation(kTourSeed);
    for (int step = 0; step < 20; ++step) simulation.step();
    simulation.kill();
    simulation.files().crash(kTourSeed);
    simulation.files().fail_after(failing, Fault::kIoError);
    ASSERT_THAT(sql_state_of([&] { simulation.open_briefly(); }),
                testing::AnyOf("58030", "no error"));
    if (!simulation.files().has_failed()) return;
    ASSERT_NO_THROW(simulation.open_and_verify());
  }
}

// What the process then leaves on the disk is what a power cut at that operation would.
TEST(DiskFaultDeathTest, EveryFailedSyncStopsTheProcess) {
  const std::uint64_t syncs = [] {
    Simulation simulation(kTourSeed);
    const std::uint64_t before = simulation.files().sync_count();
    simulation.tour();
    return simulation.files().sync_count() - before;
  }();
  ASSERT_GT(syncs, 20U);
  for (std::uint64_t failing = 0; failing < syncs; failing += fault_stride()) {
    Simulation simulation(kTourSeed);
    simulation.files().fail_after(failing, Fault::kFailedSync);
    EXPECT_DEATH(simulation.tour(), "PANIC: simulated I/O error") << "sync " << failing;
  }
}

}  // namespace
}  // namespace sw::test
