"""More files and clients than the limit on descriptors allows."""

import contextlib
import os
import resource

import psycopg
import pytest

from harness.command_line import output_of
from harness.servers import Sapwood

LIMIT = int(os.environ.get("SAPWOOD_TEST_DESCRIPTORS", "64"))
TABLES = int(os.environ.get("SAPWOOD_TEST_TABLES", "100"))


def lower_the_limit():
    resource.setrlimit(resource.RLIMIT_NOFILE, (LIMIT, LIMIT))


class CrampedSapwood(Sapwood):
    def _run_options(self):
        return {**super()._run_options(), "preexec_fn": lower_the_limit}


@pytest.fixture
def cramped():
    with CrampedSapwood({"shared_buffers": "1MB", "max_connections": str(2 * LIMIT)}) as server:
        yield server


def expect_every_table(connection):
    for n in range(TABLES):
        assert connection.execute(f"SELECT id FROM t{n}").fetchall() == [(n,)]


def test_many_tables_survive_a_crash_a_check_a_backup_and_a_clone(cramped):
    with cramped.connect() as connection:
        for n in range(TABLES):
            connection.execute(f"CREATE TABLE t{n} (id int UNIQUE); INSERT INTO t{n} VALUES ({n})")
            if n == TABLES // 2:
                connection.execute("CHECKPOINT")
    cramped.kill()

    copy = cramped.folder / "copy"
    output_of("backup", cramped.data, copy, preexec_fn=lower_the_limit)
    assert f"Tables checked: {TABLES}." in output_of("check", copy, preexec_fn=lower_the_limit)
    assert output_of(
        "sql", copy, "--format", "csv", "-c", "TABLE t7", preexec_fn=lower_the_limit
    ) == "id\n7\n"

    cramped.start()
    with cramped.connect(dbname="template1") as connection:
        connection.execute("CREATE DATABASE clone TEMPLATE postgres")
    with cramped.connect(dbname="clone") as connection:
        expect_every_table(connection)


def test_many_truncates_in_one_transaction(cramped):
    with cramped.connect() as connection:
        connection.execute("CREATE TABLE t (id int PRIMARY KEY)")
        with connection.transaction():
            for n in range(340):
                connection.execute(f"TRUNCATE t; INSERT INTO t VALUES ({n})")
            connection.execute("CHECKPOINT")
        assert connection.execute("TABLE t").fetchall() == [(339,)]
    assert len(list((cramped.data / "data").iterdir())) == 5


def test_many_spills_at_once(cramped):
    with cramped.connect() as connection, connection.transaction():
        connection.execute("SET work_mem = '64kB'")
        for n in range(LIMIT):
            connection.execute(f"""DECLARE c{n} CURSOR FOR
                SELECT i, repeat('x', 1000) FROM generate_series(1, 200) i ORDER BY i DESC, 2""")
            assert connection.execute(f"FETCH c{n}").fetchone()[0] == 200
        assert any((cramped.data / "temp").iterdir())
        for n in range(LIMIT):
            rest = [row[0] for row in connection.execute(f"FETCH ALL c{n}")]
            assert rest == list(range(199, 0, -1))
    assert not any((cramped.data / "temp").iterdir())


@pytest.mark.parametrize("statement", ["SELECT", "LISTEN news"])
def test_a_client_too_many_is_refused_and_the_others_work_on(cramped, statement):
    with contextlib.ExitStack() as stack:
        first = stack.enter_context(cramped.connect())
        with pytest.raises(psycopg.OperationalError, match="too many clients"):
            for _ in range(LIMIT):
                stack.enter_context(cramped.connect(sslmode="prefer")).execute(statement)
        for n in range(20):
            first.execute(f"CREATE TABLE t{n} AS SELECT {n} AS id")
        first.execute("CHECKPOINT")
        assert first.execute("TABLE t0").fetchall() == [(0,)]


def test_a_client_is_refused_when_the_process_has_no_descriptor_left():
    """Inherited descriptors stand for those of a program that embeds the server."""
    inherited = [os.open(os.devnull, os.O_RDONLY) for _ in range(LIMIT // 2)]
    try:
        class Host(CrampedSapwood):
            def _run_options(self):
                return {**super()._run_options(), "pass_fds": inherited}

        with Host() as server, contextlib.ExitStack() as stack:
            first = stack.enter_context(server.connect())
            for _ in range(3):
                with pytest.raises(psycopg.OperationalError, match="already\n?$"):
                    for _ in range(LIMIT):
                        stack.enter_context(server.connect(sslmode="prefer"))
            first.execute("CREATE TABLE t AS SELECT 1 AS id; CHECKPOINT")
            assert first.execute("TABLE t").fetchall() == [(1,)]
    finally:
        for descriptor in inherited:
            os.close(descriptor)
