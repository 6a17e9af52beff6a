#include <string>

#include "api/api_fixture.h"

namespace sapwood {
namespace {

TEST_F(ApiTest, ExecuteCountsRowsAndCommits) {
  EXPECT_EQ(connection.execute("INSERT INTO t VALUES (1); INSERT INTO t VALUES (2), (3)"), 2U);
  EXPECT_EQ(connection.execute("UPDATE t SET name = $1", "x"), 3U);
  EXPECT_EQ(connection.prepare("CREATE INDEX ON t (name)").execute(), 0U);
  EXPECT_EQ(connection.prepare("VACUUM t").execute(), 0U);
  EXPECT_EQ(connection.prepare("").execute(), 0U);
  EXPECT_EQ(single<std::string>(connection, "SHOW shared_buffers"), "8MB");
  EXPECT_EQ(committed_rows(), 3);
}

TEST_F(ApiTest, AStatementFollowsChangesToItsTable) {
  Statement select = connection.prepare("SELECT * FROM t");
  connection.execute("DROP TABLE t");
  EXPECT_SQLSTATE("42P01", select.query());
  connection.execute("CREATE TABLE t AS SELECT 7 AS id, 'a'::text AS name");
  EXPECT_EQ(select.execute(), 1U);
  connection.execute("ALTER TABLE t ADD extra int");
  EXPECT_SQLSTATE("0A000", select.query());
}

TEST_F(ApiTest, RowsAreComputedAsTheyAreRead) {
  Rows rows = connection.query("SELECT 1 / (1000 - n) FROM generate_series(1, 2000) n");
  int count = 0;
  EXPECT_SQLSTATE("22012", while (rows.next())++ count);
  EXPECT_EQ(count, 999);
  EXPECT_SQLSTATE("22012", rows.next());
  EXPECT_EQ(single<int>(connection, "SELECT 1"), 1);
}

TEST_F(ApiTest, RowsSurviveOtherWorkOnTheirConnection) {
  connection.execute("SET work_mem = '64kB'");
  connection.execute("INSERT INTO t SELECT n, repeat('x', n) FROM generate_series(1, 1000) n");
  Rows rows = connection.query("SELECT id, name FROM t ORDER BY id");
  Statement remove = connection.prepare("DELETE FROM t WHERE id = $1");
  for (int id = 1; id <= 1000; ++id) {
    ASSERT_TRUE(rows.next());
    remove.execute(1001 - id);
    ASSERT_EQ(rows.get<std::string>("name"), std::string(id, 'x'));
  }
  EXPECT_FALSE(rows.next());
  EXPECT_EQ(committed_rows(), 0);
}

TEST_F(ApiTest, AFailureAmongRowsSetAsideReachesTheirReader) {
  Rows rows = connection.query("SELECT 1 / (1000 - n) FROM generate_series(1, 2000) n");
  connection.execute("INSERT INTO t VALUES (1)");
  EXPECT_SQLSTATE("22012", while (rows.next()){});
  EXPECT_EQ(committed_rows(), 1);
}

TEST_F(ApiTest, AWriteCommitsBeforeItsRowsAreRead) {
  Rows rows = connection.query("INSERT INTO t SELECT generate_series(1, 200) RETURNING id");
  EXPECT_EQ(committed_rows(), 200);
  int sum = 0;
  while (rows.next()) sum += rows.get<int>(0);
  EXPECT_EQ(sum, 20100);
}

TEST_F(ApiTest, AbandonedRowsLetGoOfTheirLocks) {
  connection.execute("INSERT INTO t SELECT generate_series(1, 200)");
  Connection other = database.connect({{"lock_timeout", "1ms"}});
  {
    const Rows rows = connection.query("SELECT * FROM t");
    EXPECT_SQLSTATE("55P03", other.execute("DROP TABLE t"));
  }
  other.execute("DROP TABLE t");
}

TEST_F(ApiTest, ATransactionRollsBackUnlessCommitted) {
  {
    const Transaction transaction = connection.begin();
    connection.execute("INSERT INTO t VALUES (1)");
    EXPECT_SQLSTATE("25001", (void)connection.begin());
  }
  Transaction transaction = connection.begin();
  connection.execute("INSERT INTO t VALUES (2)");
  EXPECT_EQ(committed_rows(), 0);
  transaction.commit();
  EXPECT_EQ(committed_rows(), 1);
  EXPECT_SQLSTATE("25P01", transaction.commit());
}

TEST_F(ApiTest, ARollbackStopsItsQueryAndACommitKeepsIt) {
  Transaction undone = connection.begin();
  Rows endless = connection.query("SELECT generate_series(1, 1000000000000)");
  undone.rollback();
  EXPECT_SQLSTATE("24000", while (endless.next()){});

  Transaction kept = connection.begin();
  Rows rows = connection.query("SELECT generate_series(1, 1000)");
  kept.commit();
  int count = 0;
  while (rows.next()) ++count;
  EXPECT_EQ(count, 1000);
}

TEST_F(ApiTest, UtilityStatementsReturnTheirRows) {
  connection.execute("PREPARE seven AS SELECT 7; DECLARE c CURSOR WITH HOLD FOR SELECT 8");
  EXPECT_EQ(single<int>(connection, "EXECUTE seven"), 7);
  EXPECT_EQ(single<int>(connection, "FETCH c"), 8);
  EXPECT_EQ(single<std::string>(connection, "EXPLAIN (COSTS off) SELECT * FROM t"),
            "Seq Scan on t");
  EXPECT_FALSE(connection.query("CHECKPOINT").next());
}

TEST_F(ApiTest, WhatNeedsTheProtocolIsRefused) {
  EXPECT_SQLSTATE("0A000", connection.execute("LISTEN news"));
  EXPECT_SQLSTATE("0A000", connection.execute("COPY t FROM STDIN"));
  EXPECT_SQLSTATE("0A000", connection.query("COPY t TO STDOUT"));
}

TEST_F(ApiTest, AFailedTransactionCannotCommit) {
  Transaction transaction = connection.begin();
  connection.execute("INSERT INTO t VALUES (1)");
  EXPECT_SQLSTATE("23505", connection.execute("INSERT INTO t VALUES (1)"));
  EXPECT_SQLSTATE("25P02", connection.execute("SELECT 1"));
  EXPECT_SQLSTATE("25P02", transaction.commit());
  EXPECT_EQ(single<int>(connection, "SELECT count(*) FROM t"), 0);
}

TEST_F(ApiTest, AnEndedTransactionLeavesTheNextAlone) {
  for (const char* sql : {"COMMIT; BEGIN", "ROLLBACK; BEGIN"}) {
    Transaction first = connection.begin();
    connection.execute(sql);
    connection.execute("INSERT INTO t SELECT count(*) FROM t");
    first.rollback();
    connection.execute("COMMIT");
  }
  EXPECT_EQ(committed_rows(), 2);
}

TEST_F(ApiTest, AnAppenderWritesAllOrNothing) {
  Appender appender = connection.append("public.T");
  // Enough to spill to its file.
  for (int id = 0; id < 3000; ++id) appender.add(id, std::string(1000, 'x'));
  EXPECT_SQLSTATE("42804", appender.add(-1, 2));
  EXPECT_SQLSTATE("07001", appender.add(-1));
  EXPECT_EQ(committed_rows(), 0);
  EXPECT_EQ(appender.finish(), 3000U);

  appender.add(-1, nullptr);
  appender.add(0, nullptr);
  EXPECT_SQLSTATE("23505", appender.finish());
  EXPECT_EQ(appender.finish(), 0U);
  connection.append("t").add(-2, "never finished");
  EXPECT_EQ(single<int>(connection, "SELECT sum(length(name)) FROM t"), 3'000'000);
}

TEST_F(ApiTest, AnAppenderFiresTriggers) {
  connection.execute(
      "CREATE FUNCTION only_odd() RETURNS trigger LANGUAGE plpgsql AS "
      "'BEGIN IF NEW.id % 2 = 0 THEN RETURN NULL; END IF; RETURN NEW; END'");
  connection.execute(
      "CREATE TRIGGER only_odd BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION only_odd()");
  Appender appender = connection.append("t");
  for (int id = 1; id <= 5; ++id) appender.add(id, "a");
  EXPECT_EQ(appender.finish(), 3U);
  EXPECT_EQ(committed_rows(), 3);
}

TEST_F(ApiTest, AnAppenderKeepsTheRulesOfItsTable) {
  connection.execute(
      "CREATE TABLE \"Log\" (id serial, \"Day\" date, price numeric(4, 1), "
      "twice numeric GENERATED ALWAYS AS (2 * price) STORED)");
  Appender appender = connection.append("\"Log\"", {"price", "Day"});
  appender.add(1.26, "2024-03-05");
  EXPECT_SQLSTATE("22008", appender.add(1, "2024-03-32"));
  appender.finish();
  EXPECT_EQ(single<std::string>(connection, "SELECT l::text FROM \"Log\" l"),
            "(1,2024-03-05,1.3,2.6)");
  connection.append("\"Log\"").add(2, nullptr, nullptr);

  appender.add(1, nullptr);
  connection.execute("ALTER TABLE \"Log\" ALTER \"Day\" TYPE int USING 0");
  EXPECT_SQLSTATE("0A000", appender.finish());
  EXPECT_SQLSTATE("42P01", (void)connection.append("missing"));
  EXPECT_SQLSTATE("42703", (void)connection.append("t", {"missing"}));
}

}  // namespace
}  // namespace sapwood
