"""psycopg 3."""

import enum
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from ipaddress import ip_address, ip_network

import psycopg
import pytest
from psycopg import errors
from psycopg.types.enum import EnumInfo, register_enum
from psycopg.types.json import Jsonb
from psycopg.types.range import Range

from harness.servers import wait_until

VALUES = {
    "smallint": -32768,
    "bigint": 2**63 - 1,
    "float8": 0.1,
    "numeric": Decimal("-12345678901234567890.0120"),
    "bool": True,
    "text": "žluť\t\\",
    "bytea": b"\x00\xff",
    "date": date(1999, 12, 31),
    "time": time(23, 59, 59, 999999),
    "timestamp": datetime(2024, 2, 29, 1, 2, 3, 4),
    "timestamptz": datetime(2024, 2, 29, tzinfo=timezone(timedelta(hours=5))),
    "interval": timedelta(days=-3, microseconds=7),
    "uuid": uuid.UUID(int=2**127 + 5),
    "inet": ip_address("10.1.2.3"),
    "cidr": ip_network("2001:db8::/32"),
    "int4[]": [[1, None], [3, 4]],
    "text[]": ["", "NULL", None, 'a "b"'],
    "daterange": Range(date(2024, 1, 1), None),
}
ROW = tuple(VALUES.values())


@pytest.fixture
def connection(server):
    with server.connect() as connection:
        connection.execute("CREATE TABLE t (id int PRIMARY KEY)")
        yield connection


def create_typed_table(connection):
    columns = ", ".join(f"c{number} {name}" for number, name in enumerate(VALUES))
    connection.execute(f"CREATE TABLE typed ({columns})")


def ids(connection):
    return [row[0] for row in connection.execute("SELECT id FROM t ORDER BY id")]


@pytest.mark.parametrize("placeholder, binary", [("%t", True), ("%b", False)])
def test_values_keep_their_meaning_between_text_and_binary(connection, placeholder, binary):
    create_typed_table(connection)
    connection.execute(f"INSERT INTO typed VALUES ({', '.join([placeholder] * len(ROW))})", ROW)
    assert connection.execute("SELECT * FROM typed", binary=binary).fetchall() == [ROW]
    document = {"a": [1, None, "ü"]}
    echoed = connection.execute(f"SELECT {placeholder}", [Jsonb(document)], binary=binary)
    assert echoed.fetchone() == (document,)


def test_enum(connection):
    connection.execute("CREATE TYPE mood AS ENUM ('sad', 'glad')")
    info = EnumInfo.fetch(connection, "mood")
    assert info.labels == ["sad", "glad"]
    mood = enum.Enum("Mood", "sad glad")
    register_enum(info, connection, mood)
    row = connection.execute("SELECT %b, %b", [mood.glad, [mood.sad]], binary=True).fetchone()
    assert row == (mood.glad, [mood.sad])


def test_error_in_a_pipeline_undoes_everything_since_the_last_sync(connection):
    insert = "INSERT INTO t VALUES (%s)"
    # The error may surface at any call from the failing one on.
    with pytest.raises(errors.UniqueViolation) as caught, connection.pipeline() as pipeline:
        connection.cursor().executemany(insert, [(1,), (2,)])
        pipeline.sync()
        for value in (3, 1, 4):
            connection.execute(insert, [value])
    diagnostics = caught.value.diag
    assert (diagnostics.table_name, diagnostics.constraint_name) == ("t", "t_pkey")
    assert diagnostics.message_detail == "Key (id)=(1) already exists."
    assert ids(connection) == [1, 2]


@pytest.mark.parametrize("copy_format", ["text", "binary"])
def test_copy(connection, copy_format):
    create_typed_table(connection)
    cursor = connection.cursor()
    with cursor.copy(f"COPY typed FROM STDIN (FORMAT {copy_format})") as copy:
        copy.set_types(list(VALUES))
        for _ in range(300):
            copy.write_row(ROW)
    with cursor.copy(f"COPY typed TO STDOUT (FORMAT {copy_format})") as copy:
        copy.set_types(list(VALUES))
        assert list(copy.rows()) == [ROW] * 300


def test_abandoned_copy_loads_nothing(connection):
    with pytest.raises((ZeroDivisionError, errors.QueryCanceled)):
        with connection.cursor().copy("COPY t FROM STDIN") as copy:
            copy.write_row([1])
            raise ZeroDivisionError
    assert ids(connection) == []


def test_named_cursor_keeps_its_snapshot_and_outlives_its_transaction(connection):
    connection.execute("INSERT INTO t SELECT generate_series(1, 250)")
    with connection.cursor("held", withhold=True) as cursor:
        with connection.transaction():
            cursor.execute("SELECT id FROM t WHERE id > %s ORDER BY id", [10])
            assert cursor.description[0].name == "id"
            assert cursor.fetchmany(2) == [(11,), (12,)]
            connection.execute("DELETE FROM t")
        cursor.scroll(8)
        assert [row[0] for row in cursor] == list(range(21, 251))


def test_named_cursor_can_be_taken_over_or_never_declared(connection):
    with connection.transaction():
        connection.execute("DECLARE made_in_sql CURSOR FOR SELECT 1")
        # For each, the driver looks in pg_cursors to see whether there is anything to close.
        connection.cursor("never_declared").close()
        connection.cursor("made_in_sql").close()
        assert connection.execute("SELECT name FROM pg_cursors WHERE name <> ''").fetchall() == []


def test_prepared_statement_follows_ddl(connection):
    def read():
        return connection.execute("SELECT * FROM t WHERE id = %s", [1], prepare=True).fetchall()

    assert read() == []
    connection.execute("INSERT INTO t VALUES (1); ALTER TABLE t DROP CONSTRAINT t_pkey")
    assert read() == [(1,)]
    connection.execute("ALTER TABLE t ADD extra int")
    with pytest.raises(errors.FeatureNotSupported):
        read()


def test_nested_transactions(connection):
    with connection.transaction():
        connection.execute("INSERT INTO t VALUES (1)")
        with connection.transaction():
            connection.execute("INSERT INTO t VALUES (2)")
            raise psycopg.Rollback
    assert ids(connection) == [1]


@pytest.mark.parametrize("query", [
    "SELECT count(*) FROM generate_series(1, 100000) a, generate_series(1, 100000) b",
    "SELECT pg_advisory_lock(1)",
], ids=["computing", "waiting"])
def test_cancel(server, connection, query):
    with server.connect() as other, ThreadPoolExecutor() as pool:
        other.execute("SELECT pg_advisory_lock(1)")
        running = pool.submit(connection.execute, query)
        is_active = "SELECT FROM pg_stat_activity WHERE query = %s AND state = 'active'"
        wait_until(lambda: other.execute(is_active, [query]).rowcount, "the query to start")
        connection.cancel()
        with pytest.raises(errors.QueryCanceled):
            running.result()
    assert ids(connection) == []
