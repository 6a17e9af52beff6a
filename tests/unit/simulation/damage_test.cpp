// Damages a folder that has been shut down, and sees what queries and the integrity check say.
#include <map>

#include <gmock/gmock.h>

#include "engine/integrity_check.h"
#include "heap/heap_page.h"
#include "io/durability.h"
#include "io/file_format.h"
#include "storage/page.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Damage : public testing::Test {
 protected:
  // A folder's first table and first index get these files.
  static constexpr FileId kRows{16};
  static constexpr FileId kLargeValues{17};
  static constexpr FileId kPrimaryKey{18};

  Damage() {
    run_and_shut_down(R"(
        CREATE TABLE notes (id int PRIMARY KEY, title text, body text);
        INSERT INTO notes SELECT n, md5(n::text) FROM generate_series(1, 400) n;
        UPDATE notes SET body = (SELECT string_agg(title, '') FROM notes) WHERE id = 7)");
  }

  TextRows run_and_shut_down(const std::string& sql) {
    Database database(files, "db", {}, nullptr, Database::Background::kNone);
    TextRows rows = SqlSession(database).run(sql);
    database.shut_down();
    return rows;
  }

  std::vector<std::string> check() { return check_data_folder(files, "db", "db/temp").findings; }

  std::unique_ptr<File> open(FileId file) {
    return files.open("db/data/" + numbered_file_name(raw(file)), OpenMode::kExisting);
  }
  std::string read(PageId id) {
    std::string page(kPageBytes, '\0');
    open(id.file)->read(id.page * kPageBytes, page);
    return page;
  }
  void write(PageId id, Bytes page) { open(id.file)->write(id.page * kPageBytes, page); }

  std::map<std::string, std::string> all_files() {
    std::map<std::string, std::string> contents{{"db/control", read_file(files, "db/control")}};
    for (const std::string folder : {"db/data", "db/wal", "db/doublewrite"}) {
      for (const std::string& name : files.list(folder)) {
        contents[folder + "/" + name] = read_file(files, folder + "/" + name);
      }
    }
    return contents;
  }

  SimulatedFileSystem files;
};

TEST_F(Damage, AnyDamagedPageGivesAnErrorThatNamesItAndNeverWrongRows) {
  const std::string query =
      "SET enable_seqscan = off; SELECT * FROM notes WHERE id > 0 ORDER BY id";
  const TextRows right_rows = run_and_shut_down(query);
  for (const FileId file : {kRows, kLargeValues, kPrimaryKey}) {
    const auto page_count = static_cast<PageNo>(open(file)->size() / kPageBytes);
    ASSERT_GT(page_count, 1U);
    for (PageNo page = 0; page < page_count; ++page) {
      const std::string original = read({file, page});
      std::string flipped = original;
      flipped[kPageBytes - 9] ^= 1;
      const std::string zeroed(kPageBytes, '\0');
      const std::string misplaced = read({file, (page + 1) % page_count});
      const std::string message = fmt::format("invalid page in block {} of relation \"{}", page,
                                              file == kPrimaryKey ? "notes_pkey" : "notes");

      for (const std::string& damaged : {flipped, zeroed, misplaced}) {
        write({file, page}, damaged);
        EXPECT_THAT(check(), ElementsAre(HasSubstr(message)));
        Database database(files, "db", {}, nullptr, Database::Background::kNone);
        try {
          // Only an index's first page is not needed for this.
          EXPECT_EQ(SqlSession(database).run(query), right_rows);
          EXPECT_TRUE(file == kPrimaryKey && page == 0) << message;
        } catch (const SqlError& error) {
          EXPECT_EQ(error.state(), SqlState::kDataCorrupted);
          EXPECT_THAT(error.what(), HasSubstr(message));
        }
        database.shut_down();
      }
      write({file, page}, original);
    }
  }
  EXPECT_THAT(check(), IsEmpty());
}

TEST_F(Damage, AFileThatWasCutShortIsReported) {
  open(kRows)->truncate(kPageBytes);
  EXPECT_THAT(check(), Contains(HasSubstr("block 1 of relation \"notes\"")));
  EXPECT_EQ(sql_state_of([&] { run_and_shut_down("SELECT count(title) FROM notes"); }), "XX001");
}

// As when a disk claims to have done a write and has not: every checksum is right.
TEST_F(Damage, TheCheckFindsAnIndexThatLacksARowAndReindexMendsIt) {
  const std::string stale = read({kPrimaryKey, 1});
  run_and_shut_down("INSERT INTO notes VALUES (0)");
  write({kPrimaryKey, 1}, stale);
  EXPECT_THAT(check(), ElementsAre(HasSubstr("index \"notes_pkey\" lacks the row")));

  run_and_shut_down("REINDEX TABLE notes");
  EXPECT_THAT(check(), IsEmpty());
}

TEST_F(Damage, TheCheckFindsAHeapPageThatMakesNoSense) {
  std::string page = read({kRows, 1});
  constexpr std::size_t kFirstSlot = HeapPage::kSlotsOffset;
  page.replace(kFirstSlot, 4, page.substr(kFirstSlot + 4, 4));
  seal_page(page.data(), {kRows, 1});
  write({kRows, 1}, page);
  EXPECT_THAT(check(), ElementsAre(HasSubstr("block 1 of relation \"notes\". Its row versions")));
}

TEST_F(Damage, TheCheckReplaysTheLogAndYetChangesNothing) {
  {
    Database database(files, "db", {}, nullptr, Database::Background::kNone);
    SqlSession(database).run("DROP TABLE notes; CREATE TABLE a (id int UNIQUE); CREATE TABLE b ()");
    EXPECT_EQ(sql_state_of([&] { check(); }), "F0001");
  }
  const std::map<std::string, std::string> before = all_files();
  const IntegrityReport report = check_data_folder(files, "db", "db/temp");
  EXPECT_EQ(report.tables, 2U);
  EXPECT_EQ(report.indexes, 1U);
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_TRUE(all_files() == before);
}

TEST_F(Damage, EveryKindOfFileOfALaterFormatIsRefusedByName) {
  {
    Database database(files, "db", {}, nullptr, Database::Background::kNone);
    SqlSession session(database);
    session.run("DELETE FROM notes");
    session.run("CHECKPOINT");
  }
  for (const auto& [path, contents] : all_files()) {
    // Pages have versions of their own.
    if (path.starts_with("db/data/")) continue;
    files.open(path, OpenMode::kExisting)->write(8, "\x03");
    EXPECT_THAT([&] { check(); }, testing::ThrowsMessage<SqlError>(HasSubstr(
                                      fmt::format("format version 3 of file \"{}\"", path))));
    files.open(path, OpenMode::kExisting)->write(8, contents.substr(8, 1));
  }
  EXPECT_THAT(files.list("db/doublewrite"), testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace sw::test
