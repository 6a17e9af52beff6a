"""Parameters that the client leaves untyped get the types, or the errors, of PostgreSQL."""

import pytest
from psycopg import pq

TABLE = "CREATE TABLE books (id int PRIMARY KEY, author int8, title varchar(20), price numeric)"

STATEMENTS = [
    "SELECT $1",
    "SELECT $1 + 1, $2 || 'a', $3::int8, lower($4), $5 = ANY ($6)",
    "SELECT coalesce($1, 1), CASE WHEN $2 THEN $3 ELSE 1.0 END, ARRAY[$4], $5::varchar(3)",
    "SELECT 1 UNION SELECT $1",
    "SELECT $1 BETWEEN 1 AND 2.5",
    "SELECT * FROM books WHERE title = $1 AND id IN ($2, $3) AND author = ANY ($4) AND $5",
    "SELECT * FROM books WHERE (id, title) > ($1, $2) LIMIT $3 OFFSET $4",
    "SELECT * FROM books WHERE id = $1 OR $1 IS NULL",
    "INSERT INTO books VALUES ($1, $2, $3, $4), ($5, $6, $7, $8) RETURNING *",
    "INSERT INTO books SELECT $1, $2, $3 WHERE $4",
    "INSERT INTO books (id, title) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET title = $2",
    "UPDATE books SET price = price + $1, title = $3 WHERE id = $2",
    # These fail.
    "SELECT $2",
    "SELECT $1 + $2",
    "SELECT $1 IS NULL",
    "SELECT * FROM books WHERE $1 IS NULL OR id = $1",
    "SELECT $1 FROM books WHERE id = $1",
]


def describe(connection, sql):
    """The OIDs of the parameters and of the result's columns, or else the SQLSTATE."""
    prepared = connection.pgconn.prepare(b"", sql.encode())
    if prepared.status != pq.ExecStatus.COMMAND_OK:
        return prepared.error_field(pq.DiagnosticField.SQLSTATE)
    description = connection.pgconn.describe_prepared(b"")
    parameters = [description.param_type(i) for i in range(description.nparams)]
    return parameters, [description.ftype(i) for i in range(description.nfields)]


def describe_all(server):
    with server.connect() as connection:
        connection.execute(TABLE)
        return {sql: describe(connection, sql) for sql in STATEMENTS}


def test_inference_matches_postgres(sapwood, postgres):
    assert describe_all(sapwood) == describe_all(postgres)


@pytest.mark.parametrize("prepare", [False, True])
def test_a_table_is_made_from_a_query_with_parameters(sapwood, prepare):
    with sapwood.connect() as connection:
        for number in range(3):
            connection.execute("CREATE TABLE a AS SELECT %s + 1 AS n", ["4"], prepare=prepare)
            connection.execute("SELECT n * %s AS n INTO b FROM a", [number], prepare=prepare)
            assert connection.execute("TABLE b").fetchall() == [(5 * number,)]
            connection.execute("DROP TABLE a, b")


def test_a_parameter_declared_as_a_domain_is_checked(sapwood):
    with sapwood.connect() as connection:
        connection.execute("CREATE DOMAIN positive AS int CHECK (VALUE > 0)")
        (oid,) = connection.execute("SELECT 'positive'::regtype::oid").fetchone()
        accepted, refused = (
            connection.pgconn.exec_params(b"SELECT $1 + 1", [text], [oid]) for text in (b"1", b"0")
        )
        assert accepted.get_value(0, 0) == b"2"
        assert b"positive_check" in refused.error_message
