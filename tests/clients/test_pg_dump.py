"""pg_dump and pg_restore move a database between Sapwood and PostgreSQL, in every direction."""

import re

import pytest

from harness.client_programs import run_psql, run_tool

DIRECTIONS = [("postgres", "sapwood"), ("sapwood", "postgres"), ("sapwood", "sapwood")]
# Sapwood keeps a view's text and PostgreSQL rewrites it, so views are compared by their rows.
VIEW_BODY = re.compile(r"(?<=\nCREATE VIEW )(\S+) AS\n.*?;\n", re.DOTALL)
VIEW_ROWS = "TABLE heavy; SELECT * FROM shop.stock ORDER BY maker"


def contents(server, database="postgres"):
    """Definitions, privileges, data and the positions of sequences."""
    script = VIEW_BODY.sub(r"\1\n", run_tool(server, "pg_dump", database))
    # The key of \restrict differs with every run.
    noise = ("--", "\\restrict", "\\unrestrict")
    lines = [line for line in script.splitlines() if line and not line.startswith(noise)]
    return lines + run_psql(server, VIEW_ROWS, database).splitlines()


@pytest.fixture(scope="module")
def restored_shop(postgres_cluster, create_shop):
    """What PostgreSQL makes of its own dump.

    That is not quite what it dumped, because it spells some conditions anew when it reads them.
    """
    postgres_cluster.reset()
    create_shop(postgres_cluster)
    run_tool(postgres_cluster, "createdb", "copy")
    run_psql(postgres_cluster, run_tool(postgres_cluster, "pg_dump"), "copy")
    restored = contents(postgres_cluster, "copy")
    changed = set(restored) ^ set(contents(postgres_cluster))
    assert all(line.startswith("    CONSTRAINT sane CHECK") for line in changed)
    return restored


def move_as_script(source, target, archive):
    run_psql(target, run_tool(source, "pg_dump"), "copy")


def move_as_archive(source, target, archive):
    run_tool(source, "pg_dump", "--format=custom", "--file", archive)
    run_tool(target, "pg_restore", "--dbname=copy", "--single-transaction", archive)


def move_in_parallel(source, target, archive):
    run_tool(source, "pg_dump", "--format=custom", "--file", archive)
    run_tool(target, "pg_restore", "--dbname=copy", "--jobs=3", archive)


@pytest.mark.parametrize("move", [move_as_script, move_as_archive, move_in_parallel])
@pytest.mark.parametrize("source_name, target_name", DIRECTIONS)
def test_restored_database_equals_its_source(
    request, create_shop, restored_shop, tmp_path, source_name, target_name, move
):
    source, target = map(request.getfixturevalue, (source_name, target_name))
    create_shop(source)
    if target is not source:
        roles = run_tool(source, "pg_dumpall", "--roles-only")
        run_psql(target, roles.replace("CREATE ROLE postgres;", ""))
        assert run_psql(target, r"\du+") == run_psql(source, r"\du+")
    run_tool(target, "createdb", "copy")
    move(source, target, tmp_path / "archive")

    assert contents(target, "copy") == restored_shop
    insert = "INSERT INTO shop.makers (name) VALUES ('next') RETURNING id"
    assert run_psql(target, insert, "-At", "copy") == "20\n"


def test_both_servers_give_the_same_dump(sapwood, postgres, create_shop):
    for server in (sapwood, postgres):
        create_shop(server)
    assert contents(sapwood) == contents(postgres)


@pytest.mark.parametrize("options", [["--clean", "--if-exists"], ["--clean", "--column-inserts"]])
def test_restores_over_what_it_dumped(sapwood, create_shop, restored_shop, options):
    create_shop(sapwood)
    script = run_tool(sapwood, "pg_dump", *options)
    run_psql(sapwood, "DELETE FROM every_type")
    run_psql(sapwood, script)
    assert contents(sapwood) == restored_shop


def test_dump_creates_its_database(sapwood, postgres):
    run_psql(postgres, """
        CREATE ROLE ana;
        CREATE DATABASE books OWNER ana;
        REVOKE ALL ON DATABASE books FROM PUBLIC;
        GRANT CONNECT ON DATABASE books TO postgres;
    """)
    run_psql(sapwood, "CREATE ROLE ana")
    run_psql(sapwood, run_tool(postgres, "pg_dump", "--create", "books"))
    assert run_psql(sapwood, r"\l books") == run_psql(postgres, r"\l books")

    run_tool(postgres, "dropdb", "books")
    run_psql(postgres, run_tool(sapwood, "pg_dump", "--create", "books"))
    assert run_psql(sapwood, r"\l books") == run_psql(postgres, r"\l books")


def test_view_is_dumped_as_it_reads_after_its_table_has_changed(sapwood, postgres):
    run_psql(sapwood, """
        CREATE TABLE t (a int, b int);
        INSERT INTO t VALUES (1, 2);
        CREATE VIEW v AS SELECT *, t.a + b AS total FROM t WHERE a > 0;
        CREATE VIEW renamed (x) AS SELECT b FROM t;
        ALTER TABLE t ADD c int;
        ALTER TABLE t RENAME a TO first;
        ALTER TABLE t RENAME TO pairs;
    """)
    run_psql(postgres, run_tool(sapwood, "pg_dump"))
    assert run_psql(postgres, "TABLE v; TABLE renamed", "--csv") == "a,b,total\n1,2,3\nx\n2\n"
