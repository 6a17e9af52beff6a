// Fails the first allocation of some work, then the second, and so on, until it ends untouched.
// Each time the work must be done wholly or not at all. SAPWOOD_FAULT_STRIDE takes only every so
// many. The disk is real, because a simulated one allocates.
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/function_ref.h"
#include "base/parallel.h"
#include "catalog/catalog.h"
#include "engine/database.h"
#include "engine/folder_claim.h"
#include "engine/integrity_check.h"
#include "io/file_system.h"
#include "storage/background_task.h"
#include "support/allocator/allocation_fault.h"
#include "support/engine/sql_session.h"
#include "support/environment.h"
#include "table/table_store.h"

namespace sw::test {
namespace {

// Every other time memory stays short for a while, so that handlers and retries fail as well.
bool succeeds_with_fault(std::int64_t passing, FunctionRef<void()> work) {
  try {
    const AllocationFault fault(passing, passing % 2 == 0 ? 1 : 3);
    work();
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  } catch (const SqlError& error) {
    EXPECT_EQ(to_string(error.state()), "53200") << error.what();
    return false;
  }
}

// Calls `judge` after each attempt, the untouched one included.
void sweep_allocations(FunctionRef<void()> work, FunctionRef<void(bool succeeded)> judge,
                       std::uint64_t stride = fault_stride()) {
  for (std::int64_t passing = 0; !testing::Test::HasFailure();
       passing += static_cast<std::int64_t>(stride)) {
    SCOPED_TRACE(fmt::format("allocation {}", passing));
    judge(succeeds_with_fault(passing, work));
    if (AllocationFault::has_struck()) continue;
    EXPECT_GT(passing, 0);
    return;
  }
}

class OutOfMemory : public testing::Test {
 protected:
  static constexpr const char* kItems = "SELECT id, amount, length(note) FROM items ORDER BY id";

  void SetUp() override {
    ASSERT_NE(::mkdtemp(folder.data()), nullptr);
    open();
    run(R"(CREATE TABLE items (id int PRIMARY KEY, amount int, note text);
           INSERT INTO items SELECT n, n, 'note' FROM generate_series(1, 5) n)");
  }

  void TearDown() override {
    if (database != nullptr && !HasFailure()) expect_sound_after_crash();
    close();
    std::filesystem::remove_all(folder);
  }

  void open() {
    SettingValues settings;
    settings.synchronous_commit = false;
    settings.shared_buffers_bytes = 256 * kKiB;
    settings.max_wal_size_bytes = kMiB;
    database = std::make_unique<Database>(posix_file_system(), folder, settings, nullptr,
                                          Database::Background::kNone);
    session.emplace(*database);
  }

  void close() {
    session.reset();
    database.reset();
  }

  TextRows run(const std::string& sql) { return session->run(sql); }
  void clean() { database->catalog().tables().clean_everything(); }
  std::size_t file_count() { return posix_file_system().list(folder + "/data").size(); }

  void expect_sound_after_crash() {
    EXPECT_EQ(session->value_of("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"), "0");
    const TextRows items = run(kItems);
    run("SET synchronous_commit = on; CREATE TABLE flushed ()");
    EXPECT_THAT(check_integrity(*database).findings, testing::IsEmpty());
    close();
    open();
    EXPECT_EQ(run(kItems), items);
    EXPECT_THAT(check_integrity(*database).findings, testing::IsEmpty());
  }

  // `probe` shows what `change` does, and `undo` takes that back.
  void sweep(const std::string& change, const std::string& undo,
             const std::string& probe = kItems) {
    SCOPED_TRACE(change);
    const TextRows before = run(probe);
    const std::size_t files = file_count();
    run(change);
    const TextRows after = run(probe);
    run(undo);
    sweep_allocations([&] { run(change); },
                      [&](bool succeeded) {
                        run("ROLLBACK");
                        EXPECT_EQ(run(probe), succeeded ? after : before);
                        if (succeeded) run(undo);
                      });
    EXPECT_EQ(run(probe), before);
    clean();
    EXPECT_EQ(file_count(), files);
  }

  std::string folder = testing::TempDir() + "sapwood_memory_XXXXXX";
  std::unique_ptr<Database> database;
  std::optional<SqlSession> session;
};

TEST_F(OutOfMemory, InWrites) {
  sweep("INSERT INTO items VALUES (6, 6, repeat('long', 200000))",
        "DELETE FROM items WHERE id = 6");
  sweep("UPDATE items SET id = id + 10", "UPDATE items SET id = id - 10");
  sweep("INSERT INTO items VALUES (5, 0), (6, 0) ON CONFLICT (id) DO UPDATE SET amount = 0",
        "DELETE FROM items WHERE id = 6; UPDATE items SET amount = id");
}

TEST_F(OutOfMemory, InIndexesOfEveryKind) {
  run(R"(CREATE TABLE spans (id int, span int4range, tags int[], name text);
         CREATE INDEX ON spans (name); CREATE INDEX ON spans USING hash (id);
         CREATE INDEX ON spans USING gist (span); CREATE INDEX ON spans USING gin (tags);
         CREATE INDEX ON spans USING brin (id))");
  sweep(R"(INSERT INTO spans SELECT n, int4range(n, n + 2), ARRAY[n, 0], repeat(md5(n::text), 30)
           FROM generate_series(1, 10) n)",
        "DELETE FROM spans", "SELECT count(*) FROM spans");
}

TEST_F(OutOfMemory, InSavepointsLocksSettingsAndNotifications) {
  sweep(R"(BEGIN; SET LOCAL search_path = public, pg_catalog, pg_temp;
           LISTEN news_of_the_items_table; NOTIFY news_of_the_items_table;
           SELECT pg_advisory_xact_lock(1) FROM items FOR SHARE;
           SAVEPOINT one; DELETE FROM items; ROLLBACK TO one;
           UPDATE items SET amount = 0; COMMIT)",
        "UPDATE items SET amount = id; UNLISTEN *",
        R"(SELECT sum(amount), current_setting('search_path'),
                  (SELECT count(*) FROM pg_listening_channels()) FROM items)");
}

TEST_F(OutOfMemory, InForeignKeys) {
  run("CREATE TABLE parts (item int REFERENCES items DEFERRABLE INITIALLY DEFERRED)");
  sweep("INSERT INTO parts VALUES (1), (2)", "DELETE FROM parts", "TABLE parts");
}

TEST_F(OutOfMemory, InQueries) {
  sweep(R"(SELECT a.note, count(*), max(b.id) OVER () FROM items a JOIN items b USING (amount)
           GROUP BY a.note, b.id ORDER BY 2)",
        "");
  sweep("BEGIN; DECLARE c CURSOR WITH HOLD FOR TABLE items; FETCH c; COMMIT", "CLOSE c",
        "SELECT name FROM pg_cursors");
}

// The process reads the list of zones and each zone only once, so sweep() would come too late.
TEST_F(OutOfMemory, InTheFirstUseOfATimeZone) {
  const std::string noon = "SELECT timestamptz '2024-01-10 12:00 Asia/Tokyo'";
  sweep_allocations([&] { run(noon); }, [](bool /*succeeded*/) {}, /*stride=*/23);
  EXPECT_EQ(session->value_of(noon), "2024-01-10 03:00:00+00");
}

TEST_F(OutOfMemory, InCreatingAndDroppingTables) {
  const std::string create = "CREATE TABLE fresh (id serial PRIMARY KEY)";
  const std::string probe = "SELECT to_regclass('fresh'), to_regclass('fresh_id_seq')";
  sweep(create, "DROP TABLE fresh", probe);
  run(create);
  sweep("DROP TABLE fresh", create, probe);
}

TEST_F(OutOfMemory, InChangingTables) {
  sweep("CREATE UNIQUE INDEX amounts ON items (amount)", "DROP INDEX amounts",
        "SELECT to_regclass('amounts')");
  sweep("TRUNCATE items", "INSERT INTO items SELECT n, n, 'note' FROM generate_series(1, 5) n");
  sweep("ALTER TABLE items RENAME TO things", "ALTER TABLE things RENAME TO items",
        "SELECT to_regclass('things')");
  sweep("CREATE TYPE mood AS ENUM ('calm')", "DROP TYPE mood", "SELECT to_regtype('mood')");
}

TEST_F(OutOfMemory, InCleanupAndCheckpoints) {
  const TextRows items = run(kItems);
  const auto leave_garbage = [&](bool /*succeeded*/) {
    EXPECT_EQ(run(kItems), items);
    // Or the work would grow with each failure, and the sweep never reach its end.
    clean();
    run("UPDATE items SET id = -id; UPDATE items SET id = -id");
    run("BEGIN; DELETE FROM items; ROLLBACK");
  };
  leave_garbage(true);
  sweep_allocations([&] { clean(); }, leave_garbage);
  sweep_allocations([&] { run("CHECKPOINT"); }, leave_garbage);
}

TEST_F(OutOfMemory, InASessionFromItsStartToItsEnd) {
  const std::size_t files = file_count();
  sweep_allocations([&] { SqlSession(*database).run("CREATE TEMPORARY TABLE scratch (id int)"); },
                    [&](bool /*succeeded*/) { EXPECT_EQ(file_count(), files); });
  EXPECT_EQ(session->value_of("SELECT count(*) FROM pg_stat_activity"), "1");
}

TEST_F(OutOfMemory, InRemovingTheFolderOfAFailedCommand) {
  const std::string fresh = folder + "/fresh";
  std::optional<FolderClaim> claim;
  const auto fill = [&] {
    claim.emplace(fresh);
    posix_file_system().create_directory(fresh + "/data");
    posix_file_system().open(fresh + "/data/1", OpenMode::kCreate);
  };
  fill();
  sweep_allocations([&] { claim.reset(); },
                    [&](bool /*succeeded*/) {
                      EXPECT_FALSE(std::filesystem::exists(fresh));
                      fill();
                    });
}

TEST(OutOfMemoryForThreads, WorkThatGetsNoThreadIsDoneAllTheSame) {
  std::vector<int> runs(4);
  sweep_allocations(
      [&] { run_in_parallel(runs.size(), [&](std::size_t worker) { ++runs[worker]; }); },
      [&](bool succeeded) {
        EXPECT_THAT(runs, testing::Each(succeeded ? 1 : 0));
        runs.assign(runs.size(), 0);
      });
}

TEST(OutOfMemoryForThreads, ABackgroundTaskOutlivesAFailureThatItCannotReport) {
  struct Log : NoticeSink {
    void notice(Severity /*severity*/, const Diagnostic& /*diagnostic*/) override {}
  } log;
  std::optional<AllocationFault> fault;
  std::atomic<int> rounds{0};
  BackgroundTask task(/*pause_after_failure_ms=*/1);
  task.start("a long name", /*interval_ms=*/1, &log, [&] {
    fault.reset();
    const int round = ++rounds;
    rounds.notify_all();
    if (round > 1) return;
    fault.emplace(0, INT32_MAX);
    throw std::bad_alloc();
  });
  rounds.wait(0);
  rounds.wait(1);
  task.stop();
  EXPECT_TRUE(AllocationFault::has_struck());
}

}  // namespace
}  // namespace sw::test
