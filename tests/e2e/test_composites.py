"""Composite values in the binary format, in a cloned database, in dumps and after a crash."""

import psycopg
import pytest
from psycopg.types.composite import CompositeInfo, register_composite

from harness.client_programs import run_psql

SCHEMA = """
CREATE TYPE mood AS ENUM ('calm', 'busy');
CREATE DOMAIN age AS int CHECK (VALUE >= 0);
CREATE TYPE person AS (name varchar(5), gone int, age age);
CREATE TYPE team AS (lead person, mood mood, members person[]);
CREATE TABLE teams (id int, team team PRIMARY KEY);
INSERT INTO teams VALUES (1, (('Ann', 7, 30), 'busy', ARRAY[('Bo', 8, NULL)::person]));
ALTER TYPE person DROP ATTRIBUTE gone, ADD ATTRIBUTE city text
"""
TEAM = '("(Ann,30,)",busy,"{""(Bo,,)""}")'


def find_team(connection):
    connection.execute("SET enable_seqscan = off")
    query = "SELECT team::text FROM teams WHERE team = %s::team"
    return connection.execute(query, [TEAM]).fetchall()


def test_binary_values_go_both_ways(server):
    with server.connect() as connection:
        connection.execute("CREATE TYPE pair AS (n int2, gone int, label varchar(3))")
        connection.execute("ALTER TYPE pair DROP ATTRIBUTE gone")
        info = CompositeInfo.fetch(connection, "pair")
        register_composite(info, connection)
        pair = info.python_type

        def echo(value):
            return connection.execute("SELECT %b::pair", [value], binary=True).fetchone()[0]

        assert echo(pair(1, "one")) == (1, "one")
        assert echo(pair(None, "")) == (None, "")
        with pytest.raises(psycopg.errors.StringDataRightTruncation):
            echo(pair(3, "three"))


def test_binary_copy_checks_the_domains_of_fields(server):
    with server.connect() as connection:
        connection.execute(SCHEMA)
        with connection.cursor().copy("COPY teams TO STDOUT (FORMAT binary)") as copy:
            data = b"".join(bytes(chunk) for chunk in copy)

        def load(rows):
            connection.execute("TRUNCATE teams")
            with connection.cursor().copy("COPY teams FROM STDIN (FORMAT binary)") as copy:
                copy.write(rows)

        with pytest.raises(psycopg.errors.CheckViolation):
            load(data.replace((30).to_bytes(4), (-30).to_bytes(4, signed=True)))
        load(data)
        assert find_team(connection) == [(TEAM,)]


def test_clone_reads_its_values_without_the_template(sapwood):
    with sapwood.connect() as admin:
        admin.execute("CREATE DATABASE original")
        with sapwood.connect(dbname="original") as connection:
            connection.execute(SCHEMA)
        admin.execute("CREATE DATABASE clone TEMPLATE original")
        admin.execute("DROP DATABASE original")
    sapwood.kill()
    sapwood.start()

    with sapwood.connect(dbname="clone") as connection:
        assert find_team(connection) == [(TEAM,)]


def test_crash_forgets_what_used_a_temporary_row_type(sapwood):
    connection = sapwood.connect()
    connection.execute("CREATE TEMPORARY TABLE scratch (a int)")
    connection.execute("CREATE TABLE kept (note text DEFAULT ROW(1)::scratch::text)")
    connection.execute("CREATE VIEW shown AS SELECT NULL::scratch")
    sapwood.kill()
    sapwood.start()
    connection.close()

    with sapwood.connect() as connection:
        query = "INSERT INTO kept DEFAULT VALUES RETURNING note, to_regclass('shown')"
        assert connection.execute(query).fetchall() == [(None, None)]


def test_psql_describes_them_as_postgres_does(sapwood, postgres):
    def descriptions(server):
        with server.connect() as connection:
            connection.execute(SCHEMA)
            connection.execute("COMMENT ON TYPE team IS 'Who works together'")
        return [run_psql(server, command) for command in [r"\dT", r"\d person", r"\d+ team", r"\d"]]

    assert descriptions(sapwood) == descriptions(postgres)
