// Statements that a function runs in the middle of another statement.
#include <gtest/gtest.h>

#include "engine/functions/session_services.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"
#include "support/sql_state_of.h"
#include "types/builtin_types.h"

namespace sw::test {
namespace {

// Keeps the first column of the last row, which must be an integer.
struct LastInteger : RowSink {
  void add_row(Row row) override { value = row.front(); }
  Value value = Value::from_int(0);
};

// run(text, n) runs the text with n as $1.
Value run_inside(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  const Oid type = type_oid::kInt4;
  const SharedStatement statement = prepare_text(session, call.args[0].as_bytes(), {&type, 1});
  LastInteger result;
  session.runner.run(statement, call.args.subspan(1), result);
  return result.value;
}

// attempt(text, n) does so in a subtransaction, and gives the SQLSTATE.
Value attempt_inside(const Call& call) {
  const std::string state = sql_state_of([&] {
    SessionServices::session_of(call).block.run_subtransaction([&] { run_inside(call); });
  });
  return Value::from_bytes(call.context.arena->copy(state));
}

class InnerStatements : public testing::Test {
 protected:
  InnerStatements() {
    // No session is running a statement yet.
    auto& functions = const_cast<FunctionRegistry&>(database.functions());  // NOLINT(*-const-cast)
    functions.add("run(text, int4) -> int4", run_inside).volatility = Volatility::kVolatile;
    functions.add("attempt(text, int4) -> text", attempt_inside).volatility = Volatility::kVolatile;
    // A stored expression holds its functions' oids, so there it goes by a built-in's signature.
    functions.add("repeat(text, int4) -> text", attempt_inside).volatility = Volatility::kVolatile;
    session.run(R"(CREATE TABLE orders (id int PRIMARY KEY, note text);
                   CREATE TABLE audit (id int PRIMARY KEY))");
  }

  std::string all(const std::string& value, const std::string& table) {
    return session.value_of(
        fmt::format("SELECT string_agg({0}::text, ' ' ORDER BY id) FROM {1}", value, table));
  }
  std::string failure_of(const std::string& sql) {
    return sql_state_of([&] { session.run(sql); });
  }

  SimulatedFileSystem files;
  Database database{files, "db", {}, nullptr, Database::Background::kNone};
  SqlSession session{database};
};

TEST_F(InnerStatements, AnInnerWriteCommitsAndRollsBackWithTheOuter) {
  const std::string insert = R"(INSERT INTO orders
      SELECT n, run('INSERT INTO audit VALUES ($1) RETURNING 10 * id', n) FROM unnest(ARRAY[{}]) n)";
  session.run(fmt::format(fmt::runtime(insert), "1, 2"));
  EXPECT_EQ(failure_of(fmt::format(fmt::runtime(insert), "3, 1")), "23505");
  EXPECT_EQ(all("note", "orders"), "10 20");
  EXPECT_EQ(all("id", "audit"), "1 2");
}

TEST_F(InnerStatements, AFailureInASubtransactionTakesOnlyItsOwnRows) {
  session.run("INSERT INTO audit VALUES (11), (13)");
  // The first attempt writes and fails before the outer statement has written anything.
  session.run(R"(INSERT INTO orders
      SELECT n, attempt('INSERT INTO audit VALUES ($1), ($1 + 10)', n) FROM generate_series(1, 3) n)");
  EXPECT_EQ(all("note", "orders"), "23505 no error 23505");
  EXPECT_EQ(all("id", "audit"), "2 11 12 13");

  // An update writes each row before it computes the next.
  session.run("UPDATE orders SET note = attempt('INSERT INTO audit VALUES ($1 + 20), (2)', id)");
  EXPECT_EQ(all("note", "orders"), "23505 23505 23505");
  EXPECT_EQ(all("id", "audit"), "2 11 12 13");
}

TEST_F(InnerStatements, CopyHasAFrameToo) {
  session.run(
      "ALTER TABLE orders ALTER note SET DEFAULT repeat('INSERT INTO audit VALUES (1), (1)', 0)");
  session.run("COPY orders (id) FROM STDIN", "1\n2\n");
  session.run(
      "CREATE TABLE copied AS SELECT id, attempt('INSERT INTO audit VALUES (1), (1)', 0) FROM "
      "orders");
  session.run("EXPLAIN ANALYZE INSERT INTO orders VALUES (3)");
  EXPECT_EQ(all("note", "orders"), "23505 23505 23505");
  EXPECT_EQ(all("attempt", "copied"), "23505 23505");
  EXPECT_EQ(all("id", "audit"), "");
}

TEST_F(InnerStatements, TheInnerSeesEarlierWritesAndTheOuterSeesNoLaterOnes) {
  session.run("INSERT INTO orders VALUES (1), (2), (3)");
  session.run("UPDATE orders SET note = run('SELECT count(note)::int FROM orders', 0)");
  EXPECT_EQ(all("note", "orders"), "0 1 2");

  session.run(
      "UPDATE orders SET note = run('INSERT INTO orders VALUES ($1 + 10) RETURNING id', id)");
  EXPECT_EQ(all("id", "orders"), "1 2 3 11 12 13");
  EXPECT_EQ(all("note", "orders"), "11 12 13");
}

TEST_F(InnerStatements, EachStatementEnforcesItsOwnForeignKeys) {
  session.run(R"(CREATE TABLE staff (id int PRIMARY KEY, boss int REFERENCES staff, note text);
                 ALTER TABLE audit ADD FOREIGN KEY (id) REFERENCES orders;
                 INSERT INTO orders VALUES (2); INSERT INTO staff VALUES (1), (2))");
  // The first row's boss comes into being only with the second.
  session.run(R"(UPDATE staff
                 SET id = id + 10, boss = 12, note = attempt('INSERT INTO audit VALUES ($1)', id))");
  EXPECT_EQ(all("note", "staff"), "23503 no error");
}

TEST_F(InnerStatements, AQueryRunsInsideItselfWithItsOwnParameters) {
  session.run(R"(CREATE TABLE bodies AS SELECT
      'SELECT CASE WHEN $1 = 0 THEN 1 ELSE run(body, $1 - 1) * $1 END FROM bodies' AS body)");
  EXPECT_EQ(session.value_of("SELECT run(body, 5) FROM bodies"), "120");
  EXPECT_EQ(failure_of("SELECT run(body, -1) FROM bodies"), "54001");
  EXPECT_EQ(session.value_of("SELECT run(body, 3) FROM bodies"), "6");
}

TEST_F(InnerStatements, TheyCannotPullTheGroundFromUnderTheOuterOne) {
  session.run("INSERT INTO orders VALUES (1)");
  for (const auto& [inner, state] : std::initializer_list<std::pair<const char*, const char*>>{
           {"DROP TABLE orders", "55006"},
           {"TRUNCATE orders", "55006"},
           {"ALTER TABLE orders DROP note", "55006"},
           {"COMMIT", "0A000"},
           {"ROLLBACK", "0A000"},
           {"DISCARD ALL", "25001"},
           {"DISCARD PLANS", "no error"},
           {"DROP TABLE audit", "no error"}}) {
    EXPECT_EQ(session.value_of(
                  fmt::format("UPDATE orders SET note = attempt('{}', 0) RETURNING note", inner)),
              state)
        << inner;
  }
}

TEST_F(InnerStatements, AFailedSubtransactionUndoesItsSettings) {
  EXPECT_EQ(session.value_of(
                R"(SELECT attempt($$SELECT length(set_config('search_path', '', false)) / $1$$, 0)
                                       || current_setting('search_path'))"),
            "22012\"$user\", public");
}

}  // namespace
}  // namespace sw::test
