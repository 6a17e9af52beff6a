"""Drivers prepare a statement again only if its error names the routine that PostgreSQL's does."""

import pytest
from psycopg import pq


@pytest.mark.parametrize("statement, change", [
    ("SELECT * FROM t", "ALTER TABLE t ADD c int"),
    ("SELECT b FROM t", "ALTER TABLE t ALTER b TYPE varchar(9)"),
    ("SELECT * FROM t", "ALTER TABLE t RENAME a TO c"),
    ("SELECT * FROM t", "CREATE TEMP TABLE t (c int)"),
    ("INSERT INTO t VALUES (1) RETURNING *", "ALTER TABLE t DROP b"),
    ("WITH gone AS (DELETE FROM t RETURNING *) TABLE gone", "ALTER TABLE t ADD c int"),
])
def test_a_changed_result_names_the_routine(sapwood, statement, change):
    with sapwood.connect() as connection:
        link = connection.pgconn
        connection.execute("CREATE TABLE t (a int, b varchar(5))")
        link.prepare(b"old", statement.encode())
        assert link.exec_prepared(b"old", []).status == pq.ExecStatus.TUPLES_OK
        connection.execute(change)

        for result in link.describe_prepared(b"old"), link.exec_prepared(b"old", []):
            assert result.error_field(pq.DiagnosticField.SQLSTATE) == b"0A000"
            routine = result.error_field(pq.DiagnosticField.SOURCE_FUNCTION)
            assert routine == b"RevalidateCachedQuery"

        link.prepare(b"new", statement.encode())
        assert link.exec_prepared(b"new", []).status == pq.ExecStatus.TUPLES_OK
