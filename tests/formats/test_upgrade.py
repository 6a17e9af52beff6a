"""The first start on a folder of format 1. upgrade.sql says what the folder holds."""

import shutil
import subprocess
import tarfile

import psycopg
import pytest

from formats.upgrade_recipe import ARCHIVE
from harness.servers import SAPWOOD_BINARY, Sapwood, wait_until

PRINTABLE = "regexp_replace(name, '[^[:print:]]', '', 'g')"


@pytest.fixture
def old():
    """The kept folder, not yet served."""
    server = Sapwood()
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(server.folder)
    yield server
    shutil.rmtree(server.folder, ignore_errors=True)


def format_of(folder):
    return int.from_bytes((folder / "control").read_bytes()[8:12], "little")


def run(*arguments):
    result = subprocess.run([SAPWOOD_BINARY, *arguments], capture_output=True, text=True,
                            stdin=subprocess.DEVNULL)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def rows(connection, query):
    return connection.execute(query).fetchall()


def state_of(connection, statement):
    with pytest.raises(psycopg.Error) as caught:
        connection.execute(statement)
    return caught.value.sqlstate


def invalid_indexes(connection):
    query = "SELECT indexrelid::regclass::text FROM pg_index WHERE NOT indisvalid"
    return {name for name, in rows(connection, query)}


def test_new_folders_have_format_2(sapwood):
    assert format_of(sapwood.data) == 2
    assert "upgrad" not in sapwood.log()


def test_check_and_backup_leave_the_format_alone(old, tmp_path):
    assert "people_printable will be rebuilt" in run("check", old.data).stdout
    run("backup", old.data, tmp_path / "copy")
    assert format_of(old.data) == format_of(tmp_path / "copy") == 1
    run("check", tmp_path / "copy")


@pytest.mark.parametrize("crashed", [True, False])
def test_indexes_are_rebuilt_once(old, tmp_path, crashed):
    if not crashed:
        run("backup", old.data, tmp_path / "copy")  # This shuts the folder down cleanly.
    with old:
        assert ("recovered from a crash" in old.log()) == crashed
        old.kill()
        assert format_of(old.data) == 2
        assert "will be rebuilt" not in run("check", old.data).stdout
        old.start()
        for index in ["people_printable", "people_letters", "spans_interval", "words_stem"]:
            assert old.log().count(f'rebuilt index "public.{index}"') == 1
        for index in ["people_pkey", "people_adults"]:
            assert index not in old.log()


def test_rebuilt_indexes_agree_with_their_tables(old):
    searches = {
        "people_printable": f"{PRINTABLE} = regexp_replace('Zoë', '[^[:print:]]', '', 'g')",
        "people_letters": "id > 0 AND name ~ '^[[:alpha:]]+$'",
        "people_adults": "age + 1 = 41 AND age >= 18 AND name IS NOT NULL",
    }
    with old, old.connect() as by_index, old.connect() as by_scan:
        by_index.execute("ALTER TABLE people DROP CONSTRAINT people_pkey; SET enable_seqscan = off")
        by_scan.execute("SET enable_indexscan = off; SET enable_bitmapscan = off")
        for index, condition in searches.items():
            query = f"SELECT id, name FROM people WHERE {condition}"
            assert index in str(rows(by_index, f"EXPLAIN {query}"))
            assert sorted(rows(by_index, query)) == sorted(rows(by_scan, query)) != []


def test_an_index_is_invalid_exactly_if_it_cannot_be_built(old):
    with old, old.connect() as connection:
        broken = {"guarded_pairs", "marks_unique", "marks_ratio"}
        assert invalid_indexes(connection) == broken
        for index in broken:
            assert f'could not rebuild index "public.{index}"' in old.log()

        connection.execute("SET enable_seqscan = off")
        query = "SELECT count(*) FROM marks WHERE regexp_replace(mark, '[[:print:]]', '', 'g') = ''"
        assert rows(connection, query) == [(2,)]
        connection.execute("UPDATE marks SET mark = chr(id); REINDEX TABLE marks")
        connection.execute("DROP INDEX guarded_pairs")
        assert invalid_indexes(connection) == set()


def test_every_start_tells_of_an_invalid_index(old):
    for _ in range(2):
        told = run("sql", old.data).stderr
        assert '"public.guarded_pairs" of database "postgres" is invalid' in told
        assert "REINDEX" in told and "DROP INDEX" in told
    assert "guarded_pairs is invalid" in run("check", old.data).stdout


def test_a_column_of_records_is_neither_read_nor_written(old):
    with old, old.connect() as connection:
        assert 'column "pairs" of table "public.records"' in old.log()
        for statement in [
            "SELECT * FROM records",
            "SELECT more FROM records",
            "SELECT pairs::text FROM records",
            "SELECT to_json(records) FROM records",
            "SELECT * FROM records_shown",
            "UPDATE guarded SET id = 0",
        ]:
            assert state_of(connection, statement) == "55000", statement
        assert state_of(connection, "UPDATE records SET pairs = ARRAY[ROW(1)]") == "42804"
        assert state_of(connection, "CREATE TABLE again AS TABLE records") == "42P16"
        assert state_of(connection, "CREATE TABLE again (LIKE records)") == "42P16"
        added = "INSERT INTO records (id) VALUES (21) RETURNING more IS NULL"
        assert rows(connection, added) == [(True,)]


def test_the_rest_of_a_table_of_records_works(old):
    with old:
        with old.connect() as connection:
            statistics = "SELECT attname FROM pg_stats WHERE tablename = 'records'"
            assert sorted(rows(connection, statistics)) == [("id",), ("note",)]
            connection.execute("INSERT INTO records (id) SELECT generate_series(21, 1000)")
            analyzed = "SELECT FROM pg_stat_user_tables WHERE autoanalyze_count > 0"
            wait_until(lambda: rows(connection, f"{analyzed} AND relname = 'records'"), "analysis")
            for statement in [
                "UPDATE records SET note = 'changed' WHERE id = 2",
                "ALTER TABLE records ALTER note TYPE varchar(9)",
                "VACUUM ANALYZE",
                "SELECT * FROM pg_stats",
                "DROP TABLE guarded",
            ]:
                connection.execute(statement)
        with old.connect(dbname="other") as other:
            cloning = "CREATE DATABASE clone TEMPLATE postgres"
            assert state_of(other, cloning) == "55000"
            with old.connect() as connection:
                connection.execute("DROP INDEX marks_unique, marks_ratio")
            other.execute(cloning)
        with old.connect(dbname="clone") as clone:
            assert state_of(clone, "UPDATE records SET pairs = ARRAY[ROW(1)]") == "42804"
            clone.execute("ALTER TABLE records DROP pairs CASCADE, DROP more")
            assert rows(clone, "SELECT * FROM records WHERE id = 2") == [(2, "changed")]
        old.stop()
        run("check", old.data)


def test_indexes_that_can_no_longer_be_created_go_on_working(old):
    with old:
        with old.connect() as connection:
            connection.execute("SET enable_seqscan = off")
            assert state_of(connection, "INSERT INTO spans VALUES (3, '3 days')") == "23505"
            connection.execute("INSERT INTO spans VALUES (21, '72 hours')")
            query = "SELECT id FROM spans WHERE span::interval = '3 days' ORDER BY id"
            assert rows(connection, query) == [(3,), (21,)]
            query = "SELECT ROW(id, span)::text FROM spans ORDER BY ROW(id, span) LIMIT 1"
            assert rows(connection, query) == [('(1,"1 days")',)]
            connection.execute("VACUUM ANALYZE spans")
        old.stop()
        run("check", old.data)
        old.start()
        with old.connect() as connection:
            connection.execute("ALTER TABLE spans DROP span CASCADE; DROP TABLE spans")


def test_a_default_whose_sequence_was_temporary_is_gone(old):
    with old, old.connect() as connection:
        assert rows(connection, "INSERT INTO queue DEFAULT VALUES RETURNING *") == [(None, 1)]
