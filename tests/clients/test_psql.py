"""psql and the small tools that come with PostgreSQL."""

import re

import pytest

from harness.client_programs import run_psql, run_tool

DESCRIPTIONS = r"""
\dn+
\dt
\dt shop.*
\di
\ds
\dv
\d
\du
\du+
\dp
\dp shop.*
\dT size
\dT+ shop.*
\df shop.*
\dd
\d parts
\d+ parts
\d+ shop.makers
\d "Bookings"
\d every_type
\d by_code
\d by_price
\d by_prefix
\d by_maker
\d by_tags
\d by_details
\d by_notes
\d by_added
\d by_place
\d no_overlap
\d parts_id_seq
\d shop.countdown
\d shop.makers_id_seq
\d heavy
\d shop.stock
\dD
\dm
\dE
\dy
\drds
\ddp
\l
""".strip().splitlines()


def describe(server, commands):
    return run_psql(server, "\n".join(commands), "--echo-all")


def cells(server, command):
    return [line.split("\t") for line in run_psql(server, command, "-AtF\t").splitlines()]


@pytest.fixture
def shops(sapwood, postgres, create_shop):
    for server in (sapwood, postgres):
        create_shop(server)
    return sapwood, postgres


def test_describes_objects_as_it_does_on_postgres(shops):
    sapwood, postgres = shops
    assert describe(sapwood, DESCRIPTIONS) == describe(postgres, DESCRIPTIONS)


def test_long_listings_differ_only_in_sizes(shops):
    def listing(server, command):
        size = re.compile(r"\d+ (bytes|kB|MB)")
        return [[size.sub("size", cell) for cell in row] for row in cells(server, command)]

    sapwood, postgres = shops
    for command in (r"\di+", r"\dt+", r"\ds+", r"\dv+"):
        assert listing(sapwood, command) == listing(postgres, command)


def test_information_schema_reads_as_on_postgres(shops):
    ours = "table_schema IN ('public', 'shop')"
    # PostgreSQL can write through a simple view, and lists each NOT NULL as a constraint.
    of_tables = f"{ours} AND table_name <> 'heavy'"
    queries = [
        f"SELECT * FROM information_schema.{view} WHERE {condition} ORDER BY 1, 2, 3, 4, 5, 6, 7;"
        for view, condition in [
            ("tables", of_tables),
            ("columns", of_tables),
            ("role_table_grants", ours),
            ("key_column_usage", ours),
            ("table_constraints", f"{ours} AND constraint_name NOT LIKE '%not_null'"),
        ]
    ]
    sapwood, postgres = shops
    assert cells(sapwood, "\n".join(queries)) == cells(postgres, "\n".join(queries))


def test_shows_a_view_and_built_in_objects(sapwood, create_shop):
    create_shop(sapwood)
    assert "WHERE parts.weight > 5" in run_psql(sapwood, r"\d+ heavy")
    assert run_psql(sapwood, r"\sv heavy").startswith("CREATE OR REPLACE VIEW public.heavy AS")
    assert [row[0] for row in cells(sapwood, r"\dx")] == ["pg_trgm", "plpgsql"]
    assert [row[0] for row in cells(sapwood, r"\dL")] == ["plpgsql"]
    assert [row[1] for row in cells(sapwood, r"\dF english")] == ["english"]
    assert [row[1] for row in cells(sapwood, r"\dFd english*")] == ["english_stem"]
    assert [row[1] for row in cells(sapwood, r"\dFp")] == ["default"]
    assert "snowball" in [row[1] for row in cells(sapwood, r"\dFt")]
    assert [row[0] for row in cells(sapwood, r"\db+")] == ["pg_default"]
    assert ["pg_catalog", "left", "text", "text, integer", "func"] in cells(sapwood, r"\df left")
    assert ["pg_catalog", "||", "text", "text", "text", ""] in cells(sapwood, r"\do ||")
    assert ["integer", "bigint", "yes"] in [row[:2] + row[3:] for row in cells(sapwood, r"\dC")]
    assert ["gin", "jsonb", "jsonb_path_ops", "no"] in [
        row[:2] + row[3:] for row in cells(sapwood, r"\dAc gin")
    ]


def test_lists_nothing_of_features_that_sapwood_lacks(sapwood):
    for command in "dAo dAp dc des det deu dew dl dP dRp dRs dX".split():
        assert cells(sapwood, "\\" + command) == [], command


def test_creates_lists_enters_and_drops_a_database(server):
    run_tool(server, "createdb", "--template=template0", "--encoding=UTF8", "books", "to read")
    listed = {row[0]: row for row in cells(server, r"\l+")}
    assert listed["books"][:5] == ["books", "postgres", "UTF8", "C", "C.UTF-8"]
    assert listed["books"][-1] == "to read"
    script = "CREATE TABLE here (a int);\n\\c books\nSELECT current_database(), to_regclass('here')"
    assert cells(server, script) == [["books", ""]]

    run_tool(server, "dropdb", "books")
    assert "books" not in [row[0] for row in cells(server, r"\l")]


def test_creates_and_drops_a_user(server):
    run_tool(server, "createuser", "--createdb", "--connection-limit=3", "ben")
    query = "SELECT rolcanlogin, rolcreatedb, rolconnlimit FROM pg_roles WHERE rolname = 'ben'"
    assert cells(server, query) == [["t", "t", "3"]]
    run_tool(server, "dropuser", "ben")
    assert cells(server, query) == []


def test_copies_from_and_to_files(server, tmp_path):
    text = 'id,note\n1,"a, ""b"""\n2,\n3,""\n4,"two\nlines"\n'
    (tmp_path / "in.csv").write_text(text)
    run_psql(server, rf"""
        CREATE TABLE notes (id int, note text);
        \copy notes FROM '{tmp_path}/in.csv' CSV HEADER
        \copy (SELECT * FROM notes ORDER BY id) TO '{tmp_path}/out.csv' CSV HEADER
    """)
    assert (tmp_path / "out.csv").read_text() == text
    assert cells(server, "SELECT id FROM notes WHERE note IS NULL") == [["2"]]


def test_script_features(server):
    script = r"""
        SELECT 6 * 7 AS answer \gset
        SELECT format('CREATE TABLE t%s (a varchar(3))', n) FROM generate_series(1, 2) n \gexec
        SELECT a, :answer AS b FROM t2 \gdesc
        \set FETCH_COUNT 2
        SELECT generate_series(:answer, 44);
    """
    assert cells(server, script) == [
        ["a", "character varying(3)"], ["b", "integer"], ["42"], ["43"], ["44"],
    ]


@pytest.mark.parametrize("options", [[], ["--concurrently"], ["--table=t"], ["--jobs=2"]])
def test_reindexdb(sapwood, options):
    run_psql(sapwood, "CREATE TABLE t (a int PRIMARY KEY); INSERT INTO t VALUES (1)")
    file_query = "SELECT relfilenode FROM pg_class WHERE relname = 't_pkey'"
    before = cells(sapwood, file_query)
    run_tool(sapwood, "reindexdb", *options)
    assert cells(sapwood, file_query) != before
    assert cells(sapwood, "SET enable_seqscan = off; SELECT a FROM t WHERE a = 1") == [["1"]]


@pytest.mark.parametrize("options", [[], ["--all"], ["--table=t"], ["--jobs=2"]])
def test_vacuumdb(sapwood, options):
    run_psql(sapwood, "CREATE TABLE t AS SELECT generate_series(1, 9) a; DELETE FROM t WHERE a > 6")
    run_tool(sapwood, "vacuumdb", "--analyze", *options)
    query = "SELECT n_live_tup, n_dead_tup, vacuum_count, analyze_count FROM pg_stat_user_tables"
    assert cells(sapwood, query) == [["6", "0", "1", "1"]]


def test_pg_isready(sapwood):
    assert run_tool(sapwood, "pg_isready").endswith("accepting connections\n")
    sapwood.stop()
    with pytest.raises(RuntimeError, match="no response"):
        run_tool(sapwood, "pg_isready")
