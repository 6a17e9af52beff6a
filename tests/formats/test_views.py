"""The upgrade binds the views of format 1. views.sql says what the folder holds."""

import tarfile

import psycopg
import pytest

from formats.views_recipe import ARCHIVE, SCRIPT
from harness.aftermath import check_aftermath
from harness.servers import Sapwood

VIEWS = "SELECT oid::regclass::text FROM pg_class WHERE relkind = 'v' AND oid >= 16384"


@pytest.fixture
def upgraded():
    server = Sapwood()
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(server.folder)
    with server:
        yield server


def rows_of_views(connection):
    return {view: sorted(connection.execute(f"SELECT v::text FROM {view} v"))
            for view, in connection.execute(VIEWS).fetchall()}


def test_views_give_what_postgres_gives(upgraded, postgres):
    assert "could not" not in upgraded.log()
    with upgraded.connect() as ours, postgres.connect() as theirs:
        theirs.execute(SCRIPT)
        for change in ["SELECT", "ALTER TABLE shop.sales RENAME price TO cost",
                       "ALTER SEQUENCE shop.tickets RENAME TO numbers"]:
            ours.execute(change)
            theirs.execute(change)
            assert rows_of_views(ours) == rows_of_views(theirs)
    check_aftermath(upgraded)


@pytest.mark.parametrize("drop", [
    "DROP SEQUENCE shop.tickets",
    "DROP VIEW shop.newer",
    "ALTER TABLE shop.sales DROP sold",
])
def test_views_keep_what_they_need(upgraded, drop):
    with upgraded.connect() as connection:
        with pytest.raises(psycopg.errors.DependentObjectsStillExist):
            connection.execute(drop)


def test_old_tables_have_row_types_and_numbered_defaults(upgraded):
    with upgraded.connect() as connection:
        query = """SELECT reltype::regtype::text, d.oid >= 16384
                   FROM pg_attrdef d JOIN pg_class c ON c.oid = adrelid"""
        assert connection.execute(query).fetchall() == [("shop.goods", True)] * 2
