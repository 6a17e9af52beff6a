// Watches which statements reach the parser and the planner.
#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>

#include <gtest/gtest.h>

#include "base/injection.h"
#include "engine/database.h"
#include "engine/session.h"
#include "io/file_system.h"

namespace sw {
namespace {

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "sapwood-XXXXXX") {
    EXPECT_NE(mkdtemp(path_.data()), nullptr);
  }
  ~TemporaryFolder() { std::filesystem::remove_all(path_); }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

class CachedStatements : public testing::Test, private Client, private InjectionHandler {
 protected:
  CachedStatements() {
    session.execute("CREATE TABLE stock (id int PRIMARY KEY, count int, note text)");
    session.execute("INSERT INTO stock SELECT n, 0 FROM generate_series(1, 1000) n");
    set_current(this);
  }
  ~CachedStatements() override { set_current(nullptr); }

  // Since the last call.
  int parses() { return std::exchange(hits_["session.parse"], 0); }
  int plans() { return std::exchange(hits_["session.plan"], 0); }

  static SettingValues without_background_work() {
    SettingValues settings;
    settings.autovacuum = false;
    return settings;
  }

  TemporaryFolder folder;
  Database database{posix_file_system(), folder.path(), without_background_work(), nullptr};
  Session session{database, *this, {}};
  std::int64_t last_value = 0;

 private:
  void reach(std::string_view point) override { ++hits_[std::string(point)]; }
  void add_row(Row row) override { last_value = row.front().as_int(); }
  void notice(Severity /*severity*/, const Diagnostic& /*diagnostic*/) override {}
  void begin_rows(ResultShape /*shape*/) override {}
  void complete(std::string_view /*tag*/) override {}
  CopyStream* copy_stream() override { return nullptr; }
  void hang_up() override {}

  std::map<std::string, int> hits_;
};

TEST_F(CachedStatements, ATransactionWithOtherLiteralsIsNeitherParsedNorPlanned) {
  const auto transact = [&](int id, int change) {
    session.execute("BEGIN;");
    session.execute(fmt::format(
        "UPDATE stock SET count = count + {}, note = 'by {}' WHERE id = {};", change, id, id));
    session.execute(fmt::format("SELECT count FROM stock WHERE id = {};", id));
    session.execute("END;");
  };
  transact(1, 5);
  EXPECT_EQ(parses(), 4);
  EXPECT_EQ(plans(), 2);

  transact(234, -77);
  EXPECT_EQ(last_value, -77);
  EXPECT_EQ(parses(), 0);
  EXPECT_EQ(plans(), 0);
}

TEST_F(CachedStatements, AnUnnamedStatementIsParsedOnce) {
  for (const Bytes id : {"1", "2", "3"}) {
    session.prepare("", "SELECT id FROM stock WHERE id = $1", {});
    session.bind({.arguments = std::array{std::optional(id)}});
    session.run_portal("", 0);
    session.sync();
  }
  EXPECT_EQ(last_value, 3);
  EXPECT_EQ(parses(), 1);
  EXPECT_EQ(plans(), 1);
}

TEST_F(CachedStatements, EachSpellingOfAPinnedLiteralKeepsItsPlan) {
  for (int round = 0; round < 3; ++round) {
    session.execute("SELECT id, -id FROM stock ORDER BY 1");
    EXPECT_EQ(last_value, 1000);
    session.execute("SELECT id, -id FROM stock ORDER BY 2");
    EXPECT_EQ(last_value, 1);
  }
  EXPECT_EQ(parses(), 2);
}

TEST_F(CachedStatements, TheLeastRecentlyUsedGoFirst) {
  const auto run_long_text = [&](std::size_t number) {
    session.execute(fmt::format("SELECT 1 AS n{} /*{}*/", number, std::string(8000, 'x')));
  };
  constexpr std::size_t kCount = 20;
  for (std::size_t number = 0; number < kCount; ++number) {
    run_long_text(number);
    session.execute("SELECT 1");
  }
  EXPECT_EQ(parses(), kCount + 1);

  run_long_text(kCount - 1);
  EXPECT_EQ(parses(), 0);
  run_long_text(0);
  EXPECT_EQ(parses(), 1);
}

}  // namespace
}  // namespace sw
