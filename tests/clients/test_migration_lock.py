"""Migration tools keep other migrations out with a lock that one connection holds in an open
transaction, while another runs the migration. PostgreSQL's concurrent build can wait for the first
connection for ever, because it waits for every older snapshot."""

import psycopg
import pytest

BUILD = "CREATE INDEX CONCURRENTLY by_a ON t (a)"


def lock_holder(server):
    connection = server.connect()
    connection.execute("CREATE TABLE t AS SELECT generate_series(1, 100) a")
    connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
    connection.execute("SELECT pg_advisory_xact_lock(1)")
    connection.execute("SELECT count(*) FROM t")
    return connection


def test_build_finishes_on_sapwood(sapwood):
    with lock_holder(sapwood) as holder, sapwood.connect() as migration:
        migration.execute("SET lock_timeout = 1")
        migration.execute(BUILD)
        migration.execute("SET enable_seqscan = off")
        assert "by_a" in str(migration.execute("EXPLAIN SELECT FROM t WHERE a = 7").fetchall())
        assert migration.execute("SELECT pg_try_advisory_lock(1)").fetchone() == (False,)
        assert holder.execute("SELECT a FROM t WHERE a = 7").fetchall() == [(7,)]


def test_build_waits_on_postgres(postgres):
    with lock_holder(postgres), postgres.connect() as migration:
        migration.execute("SET lock_timeout = 1")
        with pytest.raises(psycopg.errors.LockNotAvailable):
            migration.execute(BUILD)
