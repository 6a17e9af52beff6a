"""The check that follows every SQL file notices what it is there to notice."""

import pytest

from harness.aftermath import check_aftermath
from harness.client_programs import run_psql
from harness.sql_runner import Mismatch


@pytest.mark.parametrize("sql, complaint", [
    ("CREATE VIEW v AS SELECT pg_postmaster_start_time()", "after a restart"),
    ("CREATE VIEW v AS SELECT current_database()", "restored from a dump"),
    (
        "CREATE TABLE t (a text CHECK (a = current_database())); INSERT INTO t VALUES ('postgres')",
        "cannot be dumped and restored",
    ),
    ("CREATE VIEW v AS SELECT ('no' || 'where')::regclass", "42P01"),
])
def test_notices(sapwood, sql, complaint):
    run_psql(sapwood, sql)
    with pytest.raises(Mismatch, match=complaint):
        check_aftermath(sapwood)
