// Sequences of events that have lost or revived data in other databases.
#include <functional>
#include <optional>

#include <gtest/gtest.h>

#include "catalog/catalog.h"
#include "io/durability.h"
#include "io/file_format.h"
#include "storage/storage.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"
#include "table/table_store.h"

namespace sw::test {
namespace {

class RecoveryHazard : public testing::Test {
 protected:
  RecoveryHazard() {
    reopen();
    run("CREATE TABLE words (word text PRIMARY KEY); INSERT INTO words VALUES ('first')");
  }

  void reopen() { database.emplace(files, "db", settings, nullptr, Database::Background::kNone); }
  void run(const std::string& sql) { SqlSession(*database).run(sql); }
  std::string words(const std::string& database_name = "postgres") {
    return SqlSession(*database, database_name)
        .value_of("SELECT string_agg(word, ' ' ORDER BY word) FROM words");
  }

  SimulatedFileSystem files;
  SettingValues settings;
  std::optional<Database> database;
};

TEST_F(RecoveryHazard, ARowWhoseDeletionWasRolledBackStays) {
  run("BEGIN; DELETE FROM words; ROLLBACK");
  run("CREATE DATABASE early TEMPLATE postgres");
  const std::function<void()> events[] = {
      [&] { run("CHECKPOINT"); },
      [&] { reopen(); },
      [&] { database->catalog().tables().clean_everything(); },
      [&] { run("CHECKPOINT"); },
      [&] {
        database->shut_down();
        reopen();
      },
      [&] { run("CREATE DATABASE late TEMPLATE postgres"); },
  };
  for (const std::function<void()>& event : events) {
    event();
    EXPECT_EQ(words(), "first");
    EXPECT_EQ(words("early"), "first");
  }
  EXPECT_EQ(words("late"), "first");
}

TEST_F(RecoveryHazard, AnUnloggedSequenceWaitsForNoDiskYetRepeatsNothingThatALoggedRowHolds) {
  run("CREATE UNLOGGED TABLE drafts (id serial); CREATE TABLE kept (id int PRIMARY KEY)");
  const std::uint64_t syncs_before = files.sync_count();
  run("INSERT INTO drafts SELECT FROM generate_series(1, 100)");
  EXPECT_EQ(files.sync_count(), syncs_before);

  run("INSERT INTO kept VALUES (nextval('drafts_id_seq'))");
  files.crash(1);
  reopen();
  EXPECT_EQ(SqlSession(*database).value_of("SELECT nextval('drafts_id_seq') > id FROM kept"), "t");
}

TEST_F(RecoveryHazard, TheTailBehindATornRecordDoesNotReturnAfterASecondCrash) {
  // Both commits go out in one flush, of which the start is then lost.
  run("SET synchronous_commit = off; INSERT INTO words VALUES ('torn')");
  run("INSERT INTO words VALUES ('tail')");
  database.reset();
  const std::string segment = "db/wal/" + numbered_file_name(0);
  files.open(segment, OpenMode::kExisting)->write(read_file(files, segment).find("torn"), "!");

  reopen();
  EXPECT_EQ(words(), "first");
  // Of the same length, so that the old records lie just where new ones would.
  run("INSERT INTO words VALUES ('next')");
  reopen();
  EXPECT_EQ(words(), "first next");
}

}  // namespace
}  // namespace sw::test
