#include "parser/parser.h"

#include <algorithm>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <pthread.h>

#include "parser/parsed.h"
#include "support/sql_state_of.h"

namespace sw::test {
namespace {

std::string repeated(std::string_view piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

// The SQLSTATE that parsing throws or that the first statement is rejected with.
std::string outcome_of(const std::string& text) {
  return sql_state_of([&] {
    const ast::StatementPtr statement = parse(text).at(0);
    if (const auto* rejected = statement->as<ast::Rejected>()) throw SqlError(rejected->error);
  });
}

TEST(Parser, SplitsStatements) {
  const std::string_view text = "SELECT ';'; ;BEGIN";
  const auto statements = parse(text);
  ASSERT_EQ(statements.size(), 2);
  EXPECT_EQ(text.substr(statements[0]->offset, statements[0]->length), "SELECT ';'");
  EXPECT_EQ(text.substr(statements[1]->offset, statements[1]->length), "BEGIN");
  EXPECT_TRUE(parse(" ; -- nothing").empty());
  EXPECT_TRUE(parse("").empty());
}

TEST(Parser, SyntaxErrorFailsTheWholeTextAtItsByte) {
  try {
    parse("SELECT 'éé'; SELEC 1");
    FAIL();
  } catch (const SqlError& error) {
    EXPECT_EQ(error.state(), SqlState::kSyntaxError);
    EXPECT_EQ(error.diagnostic().offset, 15);
  }
}

TEST(Parser, UnsupportedStatementWaitsForItsTurn) {
  const auto statements = parse("SELECT 1; DO $$ $$; SELECT 2");
  ASSERT_EQ(statements.size(), 3);
  EXPECT_TRUE(statements[0]->as<ast::Select>());
  ASSERT_TRUE(statements[1]->as<ast::Rejected>());
  EXPECT_STREQ(statements[1]->as<ast::Rejected>()->error.what(), "DO is not supported");
  EXPECT_TRUE(statements[2]->as<ast::Select>());
}

TEST(Parser, SkipsAnUnsupportedStatementToItsEnd) {
  for (const std::string text : {
           "CREATE RULE r AS ON INSERT TO t DO (NOTIFY a; NOTIFY b)",
           "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; SELECT 1 "
           "end; END",
           "CREATE OR REPLACE PROCEDURE p(begin atomic) BEGIN ATOMIC END",
           "ALTER TABLE t ENABLE RULE r, ADD a int",
       }) {
    const auto statements = parse(text + "; END");
    ASSERT_EQ(statements.size(), 2) << text;
    EXPECT_TRUE(statements[0]->as<ast::Rejected>()) << text;
    EXPECT_EQ(statements[0]->length, std::ssize(text));
  }
  EXPECT_EQ(outcome_of("CALL p(; SELECT 1"), "42601");
  EXPECT_EQ(outcome_of("DO $$ a"), "42601");
}

TEST(Parser, RefusesWhatTheTreeCannotHold) {
  for (const char* text : {
           "SELECT * FROM t TABLESAMPLE system (1)",
           "SELECT 1 ORDER BY a USING <",
           "SELECT B'01'",
           "SELECT * FROM a JOIN b USING (x) AS j",
           "WITH RECURSIVE t AS (SELECT 1) SEARCH DEPTH FIRST BY a SET b SELECT 1",
           "DELETE FROM t WHERE CURRENT OF c",
           "CREATE TABLE t (a int) PARTITION BY RANGE (a)",
           "CREATE TABLE t (a int) INHERITS (u)",
           "CREATE TABLE t (a int) TABLESPACE s",
           "CREATE TABLE t (a text COMPRESSION lz4)",
           "CREATE TABLE t (a int CHECK (a > 0) NO INHERIT)",
           "CREATE TABLE t (a int REFERENCES u MATCH PARTIAL)",
           "CREATE INDEX ON t (a ops (x = 1))",
           "CREATE MATERIALIZED VIEW v AS SELECT 1",
           "CREATE RECURSIVE VIEW v (a) AS SELECT 1",
           "CREATE VIEW v AS SELECT 1 WITH CHECK OPTION",
           "ALTER TABLE t ALTER a SET STORAGE plain",
           "DROP FUNCTION f",
           "COPY t FROM PROGRAM 'x'",
           "GRANT SELECT (a) ON t TO u",
           "PREPARE TRANSACTION 'x'",
           "EXPLAIN SELECT xmlelement(name a)",
       }) {
    EXPECT_EQ(outcome_of(text), "0A000") << text;
  }
}

TEST(Parser, ReadsEveryFieldOfOrdinaryStatements) {
  const std::string_view text = R"(
    SELECT DISTINCT ON (a) t.*, a[1:2], (b).c, ARRAY[1], ROW(), $1, x COLLATE "C",
      f(a => 1), g(VARIADIC a), coalesce(a), least(a), nullif(a, b), current_user,
      a IS NOT TRUE, a IS NULL, a IS DISTINCT FROM b, a = ANY (b), a NOT ILIKE b ESCAPE '!',
      CASE a WHEN 1 THEN 2 ELSE 3 END, EXISTS (TABLE u), extract(year FROM d), true, false
      FROM ONLY s.t, LATERAL (SELECT) x (y), f() WITH ORDINALITY AS z (a int)
      FETCH FIRST ROW ONLY;
    INSERT INTO t AS x (a[1]) OVERRIDING USER VALUE VALUES (DEFAULT) RETURNING *;
    INSERT INTO t DEFAULT VALUES ON CONFLICT ON CONSTRAINT c DO NOTHING;
    WITH d AS MATERIALIZED (DELETE FROM t USING u RETURNING a) UPDATE t SET a = 1 FROM d;
    MERGE INTO t USING u ON true WHEN MATCHED AND a THEN UPDATE SET a = 1
      WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (a) VALUES (1);
    CREATE TEMP TABLE t (a int GENERATED ALWAYS AS (1) STORED, LIKE u INCLUDING ALL,
      EXCLUDE USING gist (a WITH &&) WHERE (a), UNIQUE (a) INCLUDE (b)) ON COMMIT DROP;
    CREATE TABLE IF NOT EXISTS t (a) AS SELECT 1 WITH NO DATA;
    ALTER TABLE ONLY t ADD a int, DROP b CASCADE, ALTER c TYPE text USING c::text,
      ALTER d SET DEFAULT 1, ADD FOREIGN KEY (a) REFERENCES u NOT VALID, OWNER TO x,
      ALTER e ADD GENERATED BY DEFAULT AS IDENTITY (SEQUENCE NAME s.q), SET (fillfactor = 9);
    ALTER TABLE t SET SCHEMA s;
    ALTER SCHEMA s OWNER TO CURRENT_USER;
    ALTER SEQUENCE s OWNED BY t.a;
    CREATE SCHEMA AUTHORIZATION x;
    CREATE DATABASE d TEMPLATE t;
    DROP DATABASE d (FORCE);
    DROP TYPE e, s.f;
    CREATE TYPE e AS ENUM ('a');
    CREATE EXTENSION IF NOT EXISTS x WITH SCHEMA s;
    CREATE USER u PASSWORD 'p' NOSUPERUSER IN ROLE r;
    ALTER ROLE u LOGIN;
    DROP ROLE u;
    GRANT ALL ON ALL TABLES IN SCHEMA s TO PUBLIC;
    REVOKE r FROM u;
    COPY (SELECT 1) TO STDOUT CSV HEADER FORCE QUOTE *;
    TRUNCATE t RESTART IDENTITY;
    VACUUM FULL ANALYZE t (a);
    REINDEX TABLE CONCURRENTLY t;
    CHECKPOINT;
    EXPLAIN (COSTS off) EXECUTE p (1);
    PREPARE p (int) AS SELECT $1;
    DEALLOCATE ALL;
    SET CONSTRAINTS ALL DEFERRED;
    RESET ALL;
    SHOW ALL;
    DISCARD ALL;
    CLOSE ALL;
    ROLLBACK TO s;
    COMMIT AND CHAIN;
    LISTEN c;
    UNLISTEN *;
    NOTIFY c, 'p';
  )";
  const auto statements = parse(text);
  EXPECT_EQ(statements.size(), std::ranges::count(text, ';'));
  for (const ast::StatementPtr& statement : statements) {
    EXPECT_FALSE(statement->as<ast::Rejected>())
        << text.substr(statement->offset, statement->length);
  }
}

TEST(Parser, KeepsNegativeIntegers) {
  EXPECT_EQ(parsed_expr<ast::Literal>("-5").text, "-5");
  EXPECT_EQ(parsed_expr<ast::Literal>("- /* 7 */ (5)").text, "-5");
  EXPECT_EQ(parsed_expr<ast::Literal>("- -5").text, "5");
  EXPECT_EQ(parsed_expr<ast::Literal>("- - -5").text, "-5");
  EXPECT_EQ(literal_text(parsed_expr<ast::Operator>("0 -1").left), "0");
  EXPECT_THAT(parse_type_name("numeric(5, -2)").modifiers, testing::ElementsAre(5, -2));
  EXPECT_THAT(parsed<ast::Set>("SET x = -1, 0").values, testing::ElementsAre("-1", "0"));
  EXPECT_EQ(parsed<ast::Fetch>("FETCH RELATIVE -3 c").count, -3);
  EXPECT_EQ(parsed<ast::Fetch>("FETCH LAST c").count, -1);

  const auto options =
      parsed<ast::CreateSequence>("CREATE SEQUENCE s MAXVALUE 0 INCREMENT BY -2 START -5000000000")
          .options;
  EXPECT_EQ(options.at(0).as_integer(), 0);
  EXPECT_EQ(options.at(1).as_integer(), -2);
  EXPECT_EQ(options.at(2).as_integer(), -5'000'000'000);
}

TEST(Parser, ClassifiesNumbersWithTheirSign) {
  EXPECT_EQ(parsed_expr<ast::Literal>("2147483647").kind, LiteralKind::kInt4);
  EXPECT_EQ(parsed_expr<ast::Literal>("2147483648").kind, LiteralKind::kInt8);
  EXPECT_EQ(parsed_expr<ast::Literal>("-2147483648").kind, LiteralKind::kInt4);
  EXPECT_EQ(parsed_expr<ast::Literal>("-9223372036854775808").kind, LiteralKind::kInt8);
  EXPECT_EQ(parsed_expr<ast::Literal>("9223372036854775808").kind, LiteralKind::kNumeric);
  EXPECT_EQ(parsed_expr<ast::Literal>("1e3").kind, LiteralKind::kNumeric);
}

TEST(Parser, RefusesEveryWayOfNestingTooDeeply) {
  constexpr int kCount = 100'000;
  for (const char* link : {
           "+1",
           "::int",
           " IS NULL",
           " COLLATE x",
           " AT TIME ZONE 'z'",
           " OPERATOR(+) 1",
           " IN (1, 2)",
           " BETWEEN 1 AND 2 ISNULL",
           " + t.and",
           " + CASE WHEN a OR b THEN 1 END",
           " UNION SELECT 1, 2 WHERE a AND b",
           " AS case UNION SELECT 1 AS end, 1",
       }) {
    EXPECT_EQ(outcome_of("SELECT 1" + repeated(link, kCount)), "54001") << link;
  }
  EXPECT_EQ(outcome_of("SELECT FROM t" + repeated(" JOIN t ON a AND b", kCount)), "54001");
  EXPECT_EQ(outcome_of("SELECT " + repeated("(", kCount) + "1" + repeated(")", kCount)), "54001");
  EXPECT_EQ(outcome_of("SELECT " + repeated("NOT ", kCount) + "a"), "54001");
  EXPECT_EQ(outcome_of("SELECT " + repeated("+-", kCount) + "a"), "54001");
  // Each bracket is shallow by itself.
  EXPECT_EQ(
      outcome_of("SELECT " + repeated("(", 300) + "1" + repeated(repeated("+1", 300) + ")", 300)),
      "54001");
}

TEST(Parser, LimitsDepthButNotLength) {
  EXPECT_EQ(outcome_of("SELECT 1" + repeated("+1", kMaxSyntaxDepth - 10)), "no error");
  EXPECT_EQ(outcome_of("SELECT 1" + repeated("+1", kMaxSyntaxDepth)), "54001");
  EXPECT_EQ(outcome_of("SELECT a" + repeated(" OR a BETWEEN 1 AND 2", 3000)), "no error");
  EXPECT_EQ(outcome_of("SELECT CASE" + repeated(" WHEN a = 1 THEN -b", 3000) + " END"), "no error");
  EXPECT_EQ(outcome_of("SELECT " + repeated("(", 1500) + "a" + repeated(" OR a)", 1500)),
            "no error");
  EXPECT_EQ(outcome_of(repeated("(", 900) + "SELECT" + repeated(" UNION SELECT)", 900)),
            "no error");
  EXPECT_EQ(outcome_of("VALUES (0)" + repeated(", (-1)", 3000)), "no error");
}

// A parser that backtracked, or that repeated the source for each column, would never finish.
TEST(Parser, NestingTakesNoExponentialTime) {
  EXPECT_EQ(outcome_of(repeated("UPDATE t SET (a, b) = (WITH w AS (", 40) + "SELECT" +
                       repeated(") SELECT)", 40)),
            "no error");
  EXPECT_EQ(outcome_of("SELECT " + repeated("(((SELECT ", 100) + "1" + repeated(")) + 1)", 100)),
            "no error");
  EXPECT_EQ(outcome_of("SELECT FROM " + repeated("(", 200) + "(SELECT) a" +
                       repeated(" CROSS JOIN t)", 200)),
            "no error");
}

TEST(Parser, RefusesDeepTextOnASmallStack) {
  const auto body = [](void*) -> void* {
    for (const char* opening : {"(", "(SELECT ", "f(", "ARRAY[", "CASE WHEN ", "- ", "a[",
                                "* FROM (SELECT ", "(WITH w AS (SELECT ", "1::t("}) {
      EXPECT_EQ(outcome_of("SELECT " + repeated(opening, 5000)), "54001") << opening;
    }
    EXPECT_EQ(outcome_of("SELECT 1" + repeated("+1", 900)), "54001");
    EXPECT_EQ(outcome_of("SELECT 1+1"), "no error");
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{512} << 10);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, body, nullptr), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(Parser, RefusesBytesThatAreNotText) {
  EXPECT_EQ(outcome_of(std::string("SELECT 1\0 + 1", 13)), "22021");
  EXPECT_EQ(outcome_of("SELECT E'\\xff'"), "22021");
  EXPECT_EQ(outcome_of("SELECT '\xff'"), "22021");
}

TEST(Parser, FragmentsHoldNothingElse) {
  EXPECT_TRUE(parse_type_name("timestamp with time zone[]").is_array);
  for (const char* text : {"int, 1", "int FROM t", "int; SELECT 1", "int::text", "int x", ""}) {
    EXPECT_EQ(sql_state_of([&] { parse_type_name(text); }), "42601") << text;
  }
  EXPECT_EQ(sql_state_of([] { parse_expression("1 WHERE false"); }), "42601");
}

}  // namespace
}  // namespace sw::test
