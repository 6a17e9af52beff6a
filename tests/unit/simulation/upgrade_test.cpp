// Upgrades a folder whose indexes disagree with their definitions, as they do once a function that
// they call has been corrected.
#include "engine/upgrade.h"

#include <gmock/gmock.h>

#include "catalog/catalog_session.h"
#include "engine/integrity_check.h"
#include "storage/storage.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"
#include "support/sql_state_of.h"
#include "txn/transaction.h"

namespace sw::test {
namespace {

class OldFolder : private NoticeSink {
 public:
  // The index `names_key` has the keys of upper(name), and claims to have those of `key`.
  explicit OldFolder(const std::string& key, const std::string& kind = "UNIQUE INDEX") {
    const std::unique_ptr<Database> database = open();
    SqlSession(*database).run(fmt::format(R"(
        CREATE TABLE names (id int, name text);
        INSERT INTO names VALUES (1, 'ana'), (2, 'ben'), (3, 'bea'), (4, '');
        CREATE {1} names_key ON names (upper(name));
        CREATE INDEX names_length ON names (length(name));
        CREATE TABLE model (LIKE names);
        CREATE {1} model_key ON model (({0})))",
                                          key, kind));
    copy_definition(*database);
    database->shut_down();
    const std::unique_ptr<File> control = files.open("db/control", OpenMode::kExisting);
    control->write(8, "\x01");
    control->sync();
  }

  std::unique_ptr<Database> open() {
    return std::make_unique<Database>(files, "db", SettingValues(), static_cast<NoticeSink*>(this),
                                      Database::Background::kNone);
  }
  std::unique_ptr<Database> open_upgraded() {
    std::unique_ptr<Database> database = open();
    upgrade_folder(*database);
    return database;
  }

  SimulatedFileSystem files;
  std::string log;

 private:
  static void copy_definition(Database& database) {
    Interrupt interrupt;
    Transaction txn(database.transactions(), interrupt, database.settings(), /*pid=*/0);
    CatalogSession catalog(database.catalog(), txn, database.settings(), "postgres", "postgres");
    txn.begin(Isolation::kReadCommitted);
    const auto find = [&](std::string_view name) {
      return entry_cast<IndexEntry>(catalog.peek_relation({.name = name}));
    };
    auto index = std::make_shared<IndexEntry>(*find("names_key"));
    index->definition = find("model_key")->definition;
    catalog.put(index);
    txn.commit();
  }

  void notice(Severity /*severity*/, const Diagnostic& diagnostic) override {
    log += diagnostic.message + "\n";
  }
};

TextRows ids_by_index(SqlSession& session, const std::string& condition) {
  return session.run("SET enable_seqscan = off; SELECT id FROM names WHERE " + condition +
                     " ORDER BY id");
}

bool names_key_is_valid(SqlSession& session) {
  return session.value_of(
             "SELECT indisvalid FROM pg_index WHERE indexrelid = 'names_key'::regclass") == "t";
}

TEST(FolderUpgrade, CheckExcusesOldKeysOnlyUntilTheFolderIsMarked) {
  OldFolder folder("reverse(name)");
  const std::unique_ptr<Database> database = folder.open();
  EXPECT_THAT(check_integrity(*database).findings, testing::IsEmpty());
  database->storage().mark_upgraded();
  EXPECT_THAT(check_integrity(*database).findings, testing::SizeIs(1));
}

TEST(FolderUpgrade, ResumesAfterAPowerCutAtAnyMoment) {
  for (std::uint64_t operations = 0;; operations += 3) {
    SCOPED_TRACE(fmt::format("power cut after {} operations", operations));
    OldFolder folder("reverse(name)");
    std::unique_ptr<Database> database = folder.open();
    folder.files.cut_power_after(operations);
    upgrade_folder(*database);
    const bool has_finished = !folder.files.is_power_cut();
    database.reset();
    folder.files.crash(operations);

    database = folder.open();
    if (has_finished) {
      EXPECT_FALSE(database->storage().has_old_format());
    }
    upgrade_folder(*database);
    const IntegrityReport report = check_integrity(*database);
    EXPECT_THAT(report.findings, testing::IsEmpty());
    EXPECT_THAT(report.remarks, testing::IsEmpty());
    SqlSession session(*database);
    EXPECT_EQ(ids_by_index(session, "reverse(name) = 'neb'"), TextRows{{"2"}});
    if (has_finished) return;
  }
}

TEST(FolderUpgrade, AFullDiskPutsItOffAndCostsNoIndex) {
  OldFolder folder("reverse(name)");
  std::unique_ptr<Database> database = folder.open();
  folder.files.fail_after(0, SimulatedFileSystem::Fault::kDiskFull, "db/data");
  EXPECT_EQ(sql_state_of([&] { upgrade_folder(*database); }), "53100");
  database.reset();

  database = folder.open_upgraded();
  SqlSession session(*database);
  EXPECT_TRUE(names_key_is_valid(session));
  EXPECT_EQ(ids_by_index(session, "reverse(name) = 'neb'"), TextRows{{"2"}});
}

TEST(FolderUpgrade, AnIndexWithDuplicatesServesNoQueryButAdmitsNoMore) {
  OldFolder folder("left(name, 1)");
  folder.open_upgraded();
  EXPECT_THAT(folder.log, testing::HasSubstr("could not rebuild index \"public.names_key\""));

  const std::unique_ptr<Database> database = folder.open();
  EXPECT_THAT(check_integrity(*database).findings, testing::IsEmpty());
  SqlSession session(*database);
  const auto state_of = [&](const char* sql) { return sql_state_of([&] { session.run(sql); }); };
  EXPECT_FALSE(names_key_is_valid(session));
  EXPECT_EQ(ids_by_index(session, "left(name, 1) = 'b'"), (TextRows{{"2"}, {"3"}}));
  EXPECT_EQ(state_of("INSERT INTO names VALUES (5, 'al')"), "23505");
  EXPECT_EQ(state_of("INSERT INTO names VALUES (5, 'cy') ON CONFLICT DO NOTHING"), "55000");
  EXPECT_EQ(state_of("REINDEX INDEX names_key"), "23505");

  session.run("UPDATE names SET name = 'dea' WHERE id = 3; REINDEX INDEX names_key");
  EXPECT_TRUE(names_key_is_valid(session));
  session.run("INSERT INTO names VALUES (5, 'di') ON CONFLICT DO NOTHING");
  EXPECT_EQ(ids_by_index(session, "left(name, 1) = 'd'"), TextRows{{"3"}});
}

TEST(FolderUpgrade, AnIndexWhoseKeyRaisesAnErrorServesNoQuery) {
  OldFolder folder("name || (9 / length(name))::text");
  folder.open_upgraded();
  EXPECT_THAT(folder.log, testing::HasSubstr("division by zero"));

  const std::unique_ptr<Database> database = folder.open();
  SqlSession session(*database);
  EXPECT_FALSE(names_key_is_valid(session));
  session.run("INSERT INTO names VALUES (5, 'cy'); DELETE FROM names WHERE id = 4");
  session.run("VACUUM names");
  EXPECT_EQ(ids_by_index(session, "name || (9 / length(name))::text = 'ben3'"), TextRows{{"2"}});
  session.run("REINDEX TABLE names");
  EXPECT_TRUE(names_key_is_valid(session));
  EXPECT_THAT(check_integrity(*database).findings, testing::IsEmpty());
}

TEST(FolderUpgrade, AnInvalidIndexThatEnforcesNothingFailsNoWrite) {
  OldFolder folder("name || (9 / length(name))::text", "INDEX");
  const std::unique_ptr<Database> database = folder.open_upgraded();
  SqlSession session(*database);
  session.run("INSERT INTO names VALUES (5, ''); UPDATE names SET name = 'dee' WHERE name = ''");
  const std::string condition = "name || (9 / length(name))::text = 'dee3'";
  EXPECT_EQ(ids_by_index(session, condition), (TextRows{{"4"}, {"5"}}));
  session.run("REINDEX INDEX names_key");
  EXPECT_EQ(ids_by_index(session, condition), (TextRows{{"4"}, {"5"}}));
}

}  // namespace
}  // namespace sw::test
