"""A folder that format 1 left in a crash must open, and be like one that is made today."""

import re
import subprocess
import tarfile

import psycopg
import pytest

from formats import recipe
from harness.servers import SAPWOOD_BINARY, Sapwood

CONTENTS = [
    "SELECT samples::text FROM samples",
    "SELECT items::text FROM shop.items",
    "SELECT loans::text FROM shop.loans",
    "SELECT totals::text, obj_description('shop.totals'::regclass) FROM shop.totals",
    "SELECT enum_range(NULL::size)::text",
    "SELECT relname, relkind, relpersistence, relowner::regrole, relacl::text, reloptions"
    " FROM pg_class WHERE oid >= 16384 AND relname NOT LIKE 'samples_%'",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'shop'",
    "SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint",
    "SELECT rolname, rolcanlogin, rolconnlimit, rolconfig, pg_has_role(oid, 'readers', 'member')"
    " FROM pg_roles WHERE oid >= 16384",
]

SEARCHES = {
    "items_pkey": "id = 5000",
    "items_by_size": "size = 'medium'",
    "items_by_name": "lower(name) = 'item 800' AND price > 1",
    "items_by_stock": "stock = 0",
    "items_hash": "name = 'renamed'",
    "items_gin_tags": "tags @> '{3, 6}'",
    "items_gin_details": "details ? 'aisle'",
    "items_gin_(details|paths)": "details @> '{\"aisle\": 4}'",
    "items_gin_trigrams": "name LIKE '%tem 111%'",
    "items_gist": "shelf <@ box '(0,0),(9,25)'",
    "items_brin": "price = 500",
}


@pytest.fixture
def old():
    """The kept folder, not yet served."""
    server = Sapwood(password="for postgres")
    with tarfile.open(recipe.ARCHIVE) as archive:
        archive.extractall(server.folder)
    return server


def assert_passes_the_check(server):
    result = subprocess.run([SAPWOOD_BINARY, "check", server.data], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def rows(connection, query):
    return sorted(connection.execute(query).fetchall(), key=str)


def test_it_holds_what_was_committed(old, sapwood):
    recipe.fill(sapwood)
    with old, old.connect() as found, sapwood.connect() as expected:
        assert "recovered from a crash" in old.log()
        for query in CONTENTS:
            assert rows(found, query) == rows(expected, query) != [], query
        with old.connect(user="ana", password="format one") as ana:
            assert rows(ana, "SELECT current_setting('work_mem'), count(*) FROM shop.loans") == [
                ("7MB", 19)]


def test_every_index_finds_its_rows(old):
    assert_passes_the_check(old)
    with old, old.connect() as by_index, old.connect() as by_scan:
        by_index.execute("SET enable_seqscan = off")
        by_scan.execute("SET enable_indexscan = off; SET enable_bitmapscan = off")
        for index, condition in SEARCHES.items():
            query = f"SELECT id FROM shop.items WHERE {condition}"
            assert re.search(index, str(rows(by_index, f"EXPLAIN {query}")))
            assert rows(by_index, query) == rows(by_scan, query) != [], index


def test_it_takes_writes_and_keeps_its_constraints(old):
    with old:
        with old.connect() as connection:
            added = "INSERT INTO shop.items (name, price) VALUES ('added', 5) RETURNING"
            assert rows(connection, f"{added} id > 1800, size, gross, stock") == [
                (True, "small", 6, 3)]
            for statement, state in {
                "UPDATE shop.items SET price = -1": "23514",
                "INSERT INTO shop.items (name, price) VALUES ('ITEM 800', 2)": "23505",
                "INSERT INTO shop.loans (item) VALUES (20)": "23503",
                "INSERT INTO shop.loans (days) VALUES ('[0,5)')": "23P01",
            }.items():
                with pytest.raises(psycopg.IntegrityError) as caught:
                    connection.execute(statement)
                assert caught.value.sqlstate == state
            connection.execute("VACUUM")
        old.stop()
        assert_passes_the_check(old)
