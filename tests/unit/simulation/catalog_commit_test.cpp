// A commit's rows and its DDL appear together.
#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "engine/database.h"
#include "support/engine/sql_session.h"
#include "support/paused_thread.h"
#include "support/simulated_file_system.h"

namespace sw::test {
namespace {

class CatalogCommit : public testing::Test {
 protected:
  static constexpr const char* kChange =
      "ALTER TYPE mood ADD VALUE 'new'; UPDATE days SET mood = 'new', word = 'new'";
  // Both the label of a stored value and the value of a label need the new catalog.
  static constexpr const char* kRead = "SELECT mood::text || ' ' || word::mood FROM days";

  CatalogCommit() {
    writer.run(R"(CREATE TYPE mood AS ENUM ('old');
                  CREATE TABLE days (mood mood, word text);
                  INSERT INTO days VALUES ('old', 'old'))");
  }

  SimulatedFileSystem files;
  Database database{files, "db", {}, nullptr, Database::Background::kNone};
  SqlSession writer{database};
  SqlSession reader{database};
  std::string seen;
};

TEST_F(CatalogCommit, AReaderOfTheRowsWaitsForTheirCatalog) {
  reader.run(kRead);
  PausedThread read("session.before_snapshot", [&] { seen = reader.value_of(kRead); });
  PausedThread commit("catalog.publish.after_rows", [&] { writer.run(kChange); });
  read.run_until("catalog.before_current");
  commit.finish();
  read.finish();
  EXPECT_EQ(seen, "new new");
}

TEST_F(CatalogCommit, AReaderOfTheCatalogWaitsForItsRows) {
  reader.run(kRead);
  PausedThread commit("catalog.publish.before_rows", [&] { writer.run(kChange); });
  PausedThread read("catalog.before_current", [&] {
    seen = reader.value_of("SELECT count(*) FROM days WHERE mood = 'new'");
  });
  read.resume();
  commit.finish();
  read.finish();
  EXPECT_EQ(seen, "1");
}

TEST_F(CatalogCommit, ACachedPlanHasACatalogAsNewAsItsSnapshot) {
  const std::string query = "SELECT mood::text || ' ' || word FROM days";
  reader.run(query);
  PausedThread read("session.before_snapshot", [&] { seen = reader.value_of(query); });
  writer.run("ALTER TYPE mood RENAME VALUE 'old' TO 'renamed'; UPDATE days SET word = 'renamed'");
  read.finish();
  EXPECT_EQ(read.hits("session.plan"), 0);
  EXPECT_EQ(seen, "renamed renamed");
}

TEST_F(CatalogCommit, SoHasACursor) {
  PausedThread read("session.before_snapshot", [&] {
    seen = reader.value_of(std::string("BEGIN; DECLARE c CURSOR FOR ") + kRead + "; FETCH c");
  });
  writer.run(kChange);
  read.finish();
  EXPECT_EQ(seen, "new new");
}

TEST_F(CatalogCommit, SoHasTheRecheckOfANewerVersion) {
  writer.run(std::string("BEGIN; ") + kChange);
  PausedThread read("txn.wait",
                    [&] { seen = reader.value_of(std::string(kRead) + " FOR UPDATE"); });
  writer.run("COMMIT");
  read.finish();
  EXPECT_EQ(seen, "new new");
}

}  // namespace
}  // namespace sw::test
