#include <array>
#include <csignal>
#include <filesystem>
#include <functional>
#include <future>
#include <thread>
#include <utility>
#include <vector>

#include <pthread.h>

#include "api/api_fixture.h"

namespace sapwood {
namespace {

// Returns once a statement on `connection` is asleep. The future holds its SQLSTATE.
std::future<std::string> start_sleeping(Database& database, Connection& connection) {
  auto outcome = std::async(std::launch::async, [&] {
    return sqlstate_of([&] { connection.execute("SELECT pg_sleep(600)"); });
  });
  Connection observer = database.connect();
  while (observer.execute("SELECT FROM pg_stat_activity WHERE query = 'SELECT pg_sleep(600)'") ==
         0) {
    std::this_thread::yield();
  }
  return outcome;
}

TEST_F(ApiTest, ObjectsOutliveTheirDatabase) {
  connection.execute("INSERT INTO t SELECT generate_series(1, 200)");
  Transaction transaction = connection.begin();
  Statement statement = connection.prepare("SELECT * FROM t");
  Appender appender = connection.append("t");
  Rows set_aside = statement.query();
  Rows streaming = statement.query();
  const std::filesystem::path folder = database.folder();

  database.close();

  EXPECT_FALSE(std::filesystem::exists(folder));
  EXPECT_SQLSTATE("08003", connection.execute("SELECT 1"));
  EXPECT_SQLSTATE("08003", statement.execute());
  EXPECT_SQLSTATE("08003", set_aside.next());
  EXPECT_SQLSTATE("08003", streaming.column_type(0));
  EXPECT_SQLSTATE("08003", appender.add(1, "a"));
  EXPECT_SQLSTATE("08003", transaction.commit());
  EXPECT_SQLSTATE("08003", (void)database.connect());
  EXPECT_SQLSTATE("08003", database.serve(0));
  transaction.rollback();
  connection.cancel();
  database.close();
}

TEST_F(ApiTest, DestroyingAConnectionRollsBackAndClosesItsObjects) {
  Statement insert = [&] {
    Connection brief = database.connect();
    brief.execute("BEGIN; INSERT INTO t VALUES (1)");
    return brief.prepare("INSERT INTO t VALUES (2)");
  }();
  EXPECT_SQLSTATE("08003", insert.execute());
  EXPECT_EQ(connection.execute("INSERT INTO t VALUES (1)"), 1U);
}

// Leaves `object` moved from.
template <typename T>
T take_from(T& object) {
  return std::move(object);
}

TEST_F(ApiTest, AMovedFromObjectThrows) {
  Transaction transaction = connection.begin();
  Statement statement = connection.prepare("SELECT 1");
  Appender appender = connection.append("t");
  Rows rows = statement.query();

  EXPECT_TRUE(take_from(rows).next());
  EXPECT_SQLSTATE("55000", rows.next());
  EXPECT_EQ(take_from(statement).execute(), 1U);
  EXPECT_SQLSTATE("55000", statement.query());
  take_from(appender);
  EXPECT_SQLSTATE("55000", appender.finish());
  take_from(transaction).commit();
  EXPECT_SQLSTATE("55000", transaction.rollback());
  take_from(connection);
  EXPECT_SQLSTATE("55000", connection.execute(""));
  take_from(database);
  EXPECT_SQLSTATE("55000", database.folder());
}

TEST_F(ApiTest, AnotherThreadCanCancel) {
  auto outcome = start_sleeping(database, connection);
  connection.cancel();
  EXPECT_EQ(outcome.get(), "57014");
  connection.cancel();
  EXPECT_EQ(single<int>(connection, "SELECT 1"), 1);
}

TEST_F(ApiTest, ClosingStopsARunningStatement) {
  auto outcome = start_sleeping(database, connection);
  connection.close();
  EXPECT_EQ(outcome.get(), "57P01");

  Connection second = database.connect();
  outcome = start_sleeping(database, second);
  database.close();
  EXPECT_EQ(outcome.get(), "57P01");
}

TEST_F(ApiTest, ThreadsThatShareAConnectionTakeTurns) {
  Statement insert = connection.prepare("INSERT INTO t VALUES ($1)");
  std::vector<std::jthread> threads;
  for (int first = 0; first < 400; first += 100) {
    threads.emplace_back([&, first] {
      for (int id = first; id < first + 100; ++id) {
        insert.execute(id);
        EXPECT_TRUE(connection.query("SELECT * FROM t").next());
      }
    });
  }
  threads.clear();
  EXPECT_EQ(committed_rows(), 400);
}

TEST_F(ApiTest, SeveralDatabasesAreOpenAtOnceAndKeepTheirData) {
  const std::filesystem::path folder = database.folder() / "another";
  {
    Database second(folder);
    second.connect().execute("CREATE TABLE t AS SELECT 7 AS id");
    EXPECT_SQLSTATE("F0001", Database again(folder));
  }
  Database reopened(folder);
  Connection other = reopened.connect();
  EXPECT_EQ(single<int>(other, "SELECT id FROM t"), 7);
  EXPECT_EQ(committed_rows(), 0);
}

TEST_F(ApiTest, BadOptionsAreErrors) {
  EXPECT_SQLSTATE("22023", Database nameless(""));
  EXPECT_SQLSTATE("42704", (void)Database::temporary({{"no_such_setting", "1"}}));
  EXPECT_SQLSTATE("3D000", (void)database.connect({{"database", "missing"}}));
  EXPECT_SQLSTATE("22023", database.serve(0, {{"auth", "none"}}));
}

TEST(ApiManners, ItPrintsNothingAndHandlesNoSignal) {
  const auto handlers = [] {
    std::array<void (*)(int), 32> all{};
    for (int signal = 1; signal < std::ssize(all); ++signal) {
      struct sigaction action{};
      sigaction(signal, nullptr, &action);
      all[signal] = action.sa_handler;
    }
    return all;
  };
  const auto before = handlers();
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  {
    Database database = Database::temporary({{"log_min_duration_statement", "0"}});
    database.serve(0);
    Connection connection = database.connect();
    connection.execute("DROP TABLE IF EXISTS missing; COMMIT");
    EXPECT_SQLSTATE("42601", connection.execute("nonsense"));
    EXPECT_EQ(handlers(), before);
  }
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
}

void run_on_stack_of(std::size_t bytes, std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  const auto run = [](void* argument) -> void* {
    (*static_cast<std::function<void()>*>(argument))();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

std::string nested(const std::string& open, const std::string& close, int depth) {
  std::string text;
  for (int level = 0; level < depth; ++level) text += open;
  text += "1";
  for (int level = 0; level < depth; ++level) text += close;
  return text;
}

TEST_F(ApiTest, ASmallStackLowersTheLimitsOnNesting) {
  run_on_stack_of(std::size_t{1} << 20, [&] {
    for (int depth = 10; depth <= 1000; depth += depth / 4) {
      for (const std::string& value : {nested("abs(", ")", depth), nested("(SELECT ", ")", depth),
                                       "'" + nested("[", "]", depth) + "'::jsonb"}) {
        const std::string state = sqlstate_of([&] { connection.execute("SELECT " + value); });
        if (depth < 20) {
          EXPECT_EQ(state, "no error") << value;
        } else if (depth > 200 || state != "no error") {
          EXPECT_EQ(state, "54001") << value;
        }
      }
    }
  });
}

// Its text is shallow, but each query pulls its rows through all the earlier ones.
TEST_F(ApiTest, ASmallStackStopsAChainOfQueriesThatALargeOneRuns) {
  std::string chain = "WITH q0 (n) AS (SELECT 1)";
  for (int i = 1; i <= 1000; ++i) {
    chain += ", q" + std::to_string(i) + " AS MATERIALIZED (TABLE q" + std::to_string(i - 1) + ")";
  }
  chain += " TABLE q1000";
  const auto state = [&] { return sqlstate_of([&] { connection.execute(chain); }); };
  EXPECT_EQ(state(), "no error");
  run_on_stack_of(std::size_t{256} << 10, [&] { EXPECT_EQ(state(), "54001"); });
}

}  // namespace
}  // namespace sapwood
