"""Statements that are shallow as text, but would exhaust the stack, memory or time later on."""

import contextlib
import resource
from pathlib import Path

import psycopg
import pytest


def chain(count, body):
    """WITH queries q0 to qN, of which each is `body` around the one before."""
    steps = "".join(f", q{i + 1} AS {body.format(f'q{i}')}" for i in range(count))
    return f"WITH q0 (n) AS (SELECT 1){steps} TABLE q{count}"


def wrapped(count, wrapper, inner):
    before, after = wrapper.split("{}")
    return before * count + inner + after * count


WINDOWS = ", ".join(f"sum(n) OVER (ORDER BY n + {i})" for i in range(200))
FIELDS = "1, " * 99

TOO_DEEP = {
    "jsonb subscripts": "SELECT ('{}'::jsonb)" + "[0]" * 50_000,
    "a jsonb path": "UPDATE t SET j" + "['a']" * 50_000 + " = '1'",
    "assignments to elements": "UPDATE t SET a[1] = 1" + ", a[2] = 1" * 20_000,
    "lists in FROM": wrapped(
        100, "SELECT FROM ({}) s" + "".join(f", t t{i}" for i in range(60)), "SELECT"),
    "windows": wrapped(15, f"SELECT n, {WINDOWS} FROM ({{}}) s", "SELECT 1 AS n"),
    "row comparisons": "SELECT " + wrapped(
        40, f"(({FIELDS}{{}}) < ({FIELDS}true))", "now() IS NULL"),
}


@pytest.mark.parametrize("name", TOO_DEEP)
def test_a_tall_tree_is_refused(sapwood, name):
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE t AS SELECT '{}'::jsonb AS j, '{1}'::int[] AS a")
        with pytest.raises(psycopg.errors.StatementTooComplex):
            connection.execute(TOO_DEEP[name])
        assert connection.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.parametrize("count, body", [
    (3000, "(SELECT n FROM {})"),
    (2500, "MATERIALIZED " + wrapped(30, "(SELECT n FROM {} s OFFSET 0)", "{}")),
], ids=["inlined", "stored"])
def test_a_chain_of_queries_runs_as_far_as_the_stack_allows(sapwood, count, body):
    """How far that is depends on the compiler."""
    with sapwood.connect() as connection:
        with contextlib.suppress(psycopg.errors.StatementTooComplex):
            assert connection.execute(chain(count, body)).fetchall() == [(1,)]
        assert connection.execute(chain(20, body)).fetchall() == [(1,)]


def test_a_filter_is_not_doubled_at_every_level(sapwood):
    query = wrapped(60, "SELECT n + n AS n FROM ({}) s", "SELECT generate_series(1::int8, 2) AS n")
    filtered = f"SELECT n FROM ({query}) s WHERE n = {2 ** 61}"
    with sapwood.connect() as connection:
        assert connection.execute(filtered).fetchall() == [(2 ** 61,)]
        plan = connection.execute("EXPLAIN VERBOSE " + filtered).fetchall()
        assert 0 < sum(len(line) for line, in plan) < 1_000_000


def test_the_fields_of_a_row_are_not_doubled_at_every_level(sapwood):
    query = wrapped(40, "SELECT ROW((r).*, (r).*) AS r FROM ({}) s", "SELECT ROW(1) AS r")
    with sapwood.connect() as connection, pytest.raises(psycopg.errors.TooManyColumns):
        connection.execute(query)


@pytest.mark.parametrize("statement", [
    "SELECT {}", "SELECT FROM t WHERE {}", "DELETE FROM t WHERE {}",
    "SELECT FROM t JOIN t u ON {}",
    "SELECT FROM t WHERE EXISTS (SELECT FROM t u WHERE {} AND t.n = u.n)",
])
def test_work_on_constants_obeys_the_timeout(sapwood, statement):
    endless = "repeat('a', 10000000) LIKE '%' || repeat('a_', 100000) || 'b%_'"
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE t (n int)")
        connection.execute("PREPARE p AS " + statement.format(endless))
        connection.execute("SET statement_timeout = 100")
        with pytest.raises(psycopg.errors.QueryCanceled):
            connection.execute("EXECUTE p")


def test_running_out_of_memory_fails_one_statement(sapwood):
    insert = "INSERT INTO t VALUES (0, 'a')" + ", (1, 'a')" * 100_000
    pid = sapwood.process.pid
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE t (n int, s text)")
        used = 1024 * int(Path(f"/proc/{pid}/status").read_text().split("VmData:")[1].split()[0])
        unlimited = resource.prlimit(pid, resource.RLIMIT_DATA)
        for spare_mb in (2, 8, 24):
            resource.prlimit(pid, resource.RLIMIT_DATA, (used + (spare_mb << 20), unlimited[1]))
            with pytest.raises(psycopg.errors.OutOfMemory):
                connection.execute(insert)
        resource.prlimit(pid, resource.RLIMIT_DATA, unlimited)
        connection.execute(insert)
        assert connection.execute("SELECT count(*) FROM t").fetchone() == (100_001,)


def test_a_long_chain_of_inlined_queries_computes_every_step(sapwood):
    with sapwood.connect() as connection:
        assert connection.execute(chain(600, "(SELECT n + 1 AS n FROM {})")).fetchall() == [(601,)]
