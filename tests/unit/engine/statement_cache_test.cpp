// Watches which statements reach the parser, the binder and the planner.
#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <thread>

#include <gtest/gtest.h>

#include "base/injection.h"
#include "catalog/catalog.h"
#include "engine/database.h"
#include "engine/session.h"
#include "engine/session_state.h"
#include "engine/statements/plan_cache.h"
#include "io/file_system.h"
#include "support/engine/sql_session.h"
#include "support/sql_state_of.h"
#include "types/builtin_types.h"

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
  explicit CachedStatements(std::int64_t shared_bytes = 64 * kMiB)
      : database(posix_file_system(), folder.path(), settings_with(shared_bytes), nullptr) {
    session.execute("CREATE TABLE stock (id int PRIMARY KEY, count int, note text)");
    session.execute("INSERT INTO stock SELECT n, 0 FROM generate_series(1, 1000) n");
    set_current(this);
  }
  ~CachedStatements() override { set_current(nullptr); }

  // Since the last call.
  int hits(const std::string& point) { return std::exchange(hits_[point], 0); }
  int parses() { return hits("session.parse"); }
  int plans() { return hits("session.plan"); }

  // How far from the start the work had to go: "nothing", "plan" or "bind".
  std::string cost_of(FunctionRef<void()> work) {
    hits_.clear();
    work();
    if (hits_["session.bind"] > 0) return "bind";
    return hits_["session.plan"] > 0 ? "plan" : "nothing";
  }
  std::string cost_of(Session& runner, const std::string& text) {
    return cost_of([&] { runner.execute(text); });
  }

  static void run_prepared(Session& runner, std::string_view name) {
    runner.bind({.statement = name, .arguments = std::array{std::optional(Bytes("7"))}});
    runner.run_portal("", 0);
    runner.sync();
  }

  Session connect(const SessionOptions& options = {}) { return {database, *this, options}; }

  static SettingValues settings_with(std::int64_t shared_bytes) {
    SettingValues settings;
    settings.shared_plan_cache_size_bytes = shared_bytes;
    settings.autovacuum = false;
    return settings;
  }

  TemporaryFolder folder;
  Database database;
  Session session = connect();
  Session other = connect();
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

class UnsharedStatements : public CachedStatements {
 protected:
  UnsharedStatements() : CachedStatements(0) {}
};

class SmallPlanCache : public CachedStatements {
 protected:
  static constexpr std::int64_t kLimitBytes = 200 * kKiB;
  SmallPlanCache() : CachedStatements(kLimitBytes) {}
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

TEST_F(UnsharedStatements, TheLeastRecentlyUsedGoFirst) {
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

const std::string kJoin =
    "SELECT count(*) FROM stock a JOIN stock b ON b.id = a.count + 1 WHERE a.id < 11";

TEST_F(CachedStatements, ChangesElsewhereLeaveAPlanAlone) {
  session.execute(kJoin);
  for (const char* change :
       {"CREATE TEMP TABLE stock (id int)", "DROP TABLE stock", "CREATE TABLE sales (id int)",
        "CREATE INDEX ON sales (id)", "ANALYZE sales", "CREATE VIEW shown AS TABLE stock",
        "CREATE SCHEMA shop; CREATE TABLE shop.stock (id int)", "CREATE ROLE ana",
        "CREATE TYPE mood AS ENUM ()", "CREATE DATABASE elsewhere", "DROP TABLE sales"}) {
    other.execute(change);
    EXPECT_EQ(cost_of(session, kJoin), "nothing") << change;
  }
  session.execute("BEGIN; CREATE TABLE own (id int)");
  EXPECT_EQ(cost_of(session, kJoin), "nothing");
}

TEST_F(CachedStatements, AChangeToWhatItUsedCostsOnlyWhatItMust) {
  session.execute(kJoin);
  for (const auto& [change, cost] : std::initializer_list<std::pair<const char*, const char*>>{
           {"ANALYZE stock", "plan"},
           {"ANALYZE stock", "plan"},
           {"CREATE INDEX by_count ON stock (count)", "bind"},
           {"DROP INDEX by_count", "bind"},
           {"ALTER TABLE stock ADD price int", "bind"},
           {"TRUNCATE stock", "bind"},
           {"CREATE SCHEMA postgres", "bind"},
           {"CREATE TABLE postgres.stock (id int, count int)", "bind"}}) {
    other.execute(change);
    EXPECT_EQ(cost_of(session, kJoin), cost) << change;
    EXPECT_EQ(cost_of(other, kJoin), "nothing") << change;
  }
}

TEST_F(CachedStatements, AHitLeavesTheSharedCacheAndTheCatalogAlone) {
  other.execute(kJoin);
  other.execute("CREATE TABLE sales (id int)");
  EXPECT_EQ(cost_of(session, kJoin), "nothing");
  EXPECT_EQ(parses(), 0);
  EXPECT_GT(hits("plan_cache.lock"), 0);
  EXPECT_GT(hits("catalog.repeat_reads"), 0);

  EXPECT_EQ(cost_of(session, kJoin), "nothing");
  EXPECT_EQ(last_value, 10);
  EXPECT_EQ(hits("plan_cache.lock"), 0);
  EXPECT_EQ(hits("catalog.repeat_reads"), 0);
  EXPECT_EQ(hits("catalog.before_current"), 0);
}

TEST_F(CachedStatements, PinnedLiteralsAreSharedToo) {
  other.execute("SELECT id, -id FROM stock ORDER BY 1");
  other.execute("SELECT id, -id FROM stock ORDER BY 2");
  EXPECT_EQ(cost_of(session, "SELECT id, -id FROM stock ORDER BY 1"), "nothing");
  EXPECT_EQ(last_value, 1000);
}

TEST_F(CachedStatements, NothingIsSharedAcrossScopes) {
  session.execute("CREATE ROLE ana LOGIN; GRANT SELECT ON stock TO ana");
  session.execute("CREATE DATABASE elsewhere");
  session.execute(kJoin);

  Session ana = connect({.user = "ana"});
  EXPECT_EQ(cost_of(ana, kJoin), "bind");
  Session elsewhere = connect({.database = "elsewhere"});
  EXPECT_EQ(test::sql_state_of([&] { elsewhere.execute(kJoin); }), "42P01");
  elsewhere.fail();
  other.execute("CREATE TEMP TABLE stock (id int, count int)");
  EXPECT_EQ(cost_of(other, kJoin), "bind");
  EXPECT_EQ(last_value, 0);
  EXPECT_EQ(cost_of(session, kJoin), "nothing");
  EXPECT_EQ(last_value, 10);
}

TEST_F(CachedStatements, UncommittedDdlDisplacesNoSharedPlan) {
  other.execute(kJoin);
  other.execute("BEGIN; CREATE INDEX ON stock (count)");
  EXPECT_EQ(cost_of(other, kJoin), "bind");
  EXPECT_EQ(cost_of(session, kJoin), "nothing");
  other.execute("ROLLBACK");
  EXPECT_EQ(cost_of(other, kJoin), "nothing");
}

TEST_F(CachedStatements, OneSessionBindsAPreparedStatementAgainForAll) {
  for (Session* each : {&session, &other}) {
    each->prepare("find", "SELECT id FROM stock WHERE id = $1", {});
    run_prepared(*each, "find");
  }
  session.execute("ALTER TABLE stock ADD price int");
  EXPECT_EQ(cost_of([&] { run_prepared(session, "find"); }), "bind");
  EXPECT_EQ(cost_of([&] { run_prepared(other, "find"); }), "nothing");
}

TEST_F(CachedStatements, ANewParseInfersItsTypesAnew) {
  const std::string_view text = "SELECT id FROM stock WHERE count = $1";
  session.execute("BEGIN");
  session.prepare("old", text, {});
  session.execute("ALTER TABLE stock ALTER count TYPE bigint");
  run_prepared(session, "old");
  session.prepare("new", text, {});
  EXPECT_EQ(session.describe_statement("old").parameter_types[0]->oid(), type_oid::kInt4);
  EXPECT_EQ(session.describe_statement("new").parameter_types[0]->oid(), type_oid::kInt8);
}

TEST_F(CachedStatements, DiscardPlansReachesTheSharedCache) {
  session.execute(kJoin);
  session.execute("DISCARD PLANS");
  EXPECT_EQ(cost_of(session, kJoin), "bind");
}

TEST_F(CachedStatements, ASessionKeepsTheStatementsOfAnOrm) {
  std::string columns = "id";
  for (int i = 0; i < 100; ++i) columns += fmt::format(R"(, "stock"."note" AS "stock_note_{}")", i);
  const auto run_all = [&] {
    for (int i = 0; i < 100; ++i) {
      session.execute(fmt::format("SELECT {}, id AS n{} FROM stock WHERE id = 1", columns, i));
    }
  };
  run_all();
  EXPECT_EQ(cost_of(run_all), "nothing");
  EXPECT_EQ(hits("plan_cache.lock"), 0);
}

TEST_F(SmallPlanCache, ItEvictsOnlyWhatNoSessionHolds) {
  session.execute(kJoin);
  for (int round = 0; round < 100; ++round) {
    connect().execute(fmt::format("SELECT id AS n{} FROM stock WHERE id = 1", round));
    ASSERT_LE(database.plans().estimated_bytes(), kLimitBytes);
  }
  EXPECT_EQ(cost_of(other, kJoin), "nothing");
  EXPECT_EQ(cost_of(other, "SELECT id AS n99 FROM stock WHERE id = 1"), "nothing");
  EXPECT_EQ(cost_of(other, "SELECT id AS n0 FROM stock WHERE id = 1"), "bind");
}

TEST_F(SmallPlanCache, OnceSessionsHoldAllOfItAQueryStaysPrivate) {
  for (int round = 0; round < 50; ++round) session.execute(fmt::format("SELECT 1 AS n{}", round));
  EXPECT_LE(database.plans().estimated_bytes(), kLimitBytes);
  EXPECT_EQ(cost_of(session, "SELECT 1 AS n49"), "nothing");
  EXPECT_EQ(cost_of(other, "SELECT 1 AS n49"), "bind");
}

TEST_F(CachedStatements, ADroppedTableIsLetGo) {
  const auto data_bytes = [&] {
    std::uintmax_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder.path() + "/data")) {
      bytes += file.file_size();
    }
    return bytes;
  };
  session.execute("CHECKPOINT");
  const std::uintmax_t bytes_with_table = data_bytes();
  const std::weak_ptr<Table> table =
      entry_cast<TableEntry>(session.state().catalog.peek_relation({.name = "stock"}))->table;
  session.execute(kJoin);
  connect().execute("SELECT id FROM stock");

  // Its space is free at once, and its memory after a few other statements.
  other.execute("DROP TABLE stock");
  EXPECT_LT(data_bytes(), bytes_with_table);
  EXPECT_FALSE(table.expired());
  for (int round = 0; round < 5; ++round) session.execute(fmt::format("SELECT 1 AS n{}", round));
  other.execute("SELECT 1");
  EXPECT_TRUE(table.expired());
}

TEST_F(CachedStatements, SessionsRunSharedPlansBesideDdl) {
  std::vector<std::jthread> readers;
  for (int reader = 0; reader < 3; ++reader) {
    readers.emplace_back([&] {
      test::SqlSession own(database);
      for (int round = 0; round < 100; ++round) {
        EXPECT_EQ(own.value_of(kJoin), "10");
        EXPECT_EQ(own.value_of("SELECT note IS NULL FROM stock WHERE id = 5"), "t");
      }
    });
  }
  for (int round = 0; round < 10; ++round) {
    for (const char* change :
         {"CREATE INDEX by_count ON stock (count)", "ANALYZE stock", "DROP INDEX by_count",
          "ALTER TABLE stock ALTER note TYPE varchar"}) {
      session.execute(change);
    }
  }
}

TEST_F(CachedStatements, ALongMigrationStaysLinearBesideOtherDdl) {
  constexpr int kCount = 1000;
  session.execute("BEGIN");
  hits("catalog.apply_change");
  for (int number = 0; number < kCount; ++number) {
    session.execute(fmt::format("CREATE SCHEMA own{}", number));
    other.execute(fmt::format("SET synchronous_commit = off; CREATE SCHEMA other{}", number));
  }
  session.execute("SELECT count(*) FROM pg_namespace WHERE nspname ~ '^(own|other)'");
  EXPECT_EQ(last_value, 2 * kCount);
  session.execute("COMMIT");
  EXPECT_LT(hits("catalog.apply_change"), 10 * kCount);
}

}  // namespace
}  // namespace sw
