"""`sapwood check` and `sapwood backup`."""

import subprocess

import psycopg
import pytest

from harness import pgbench
from harness.servers import SAPWOOD_BINARY, Sapwood, wait_until

PAGE_BYTES = 8192


def sapwood_command(*arguments):
    return subprocess.run([SAPWOOD_BINARY, *arguments], capture_output=True, text=True)


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def one_value(server, query):
    with server.connect() as connection:
        return connection.execute(query).fetchone()[0]


@pytest.fixture
def notes(sapwood):
    with sapwood.connect() as connection:
        connection.execute("""
            CREATE TABLE notes (id int PRIMARY KEY, body text);
            INSERT INTO notes SELECT n, 'note ' || n FROM generate_series(1, 1000) n""")
    return sapwood


def test_check_passes_a_crashed_folder_and_leaves_it_as_it_was(notes):
    assert "is in use" in sapwood_command("check", notes.data).stderr
    notes.kill()
    before = contents_of(notes.data)

    result = sapwood_command("check", notes.data)
    assert result.returncode == 0
    assert result.stdout == "Tables checked: 1. Indexes checked: 1. No damage was found.\n"
    assert contents_of(notes.data) == before


def test_check_and_queries_name_a_damaged_page(notes):
    notes.stop()
    ((path, data),) = [each for each in contents_of(notes.data / "data").items()
                       if b"note 500" in each[1]]
    path.write_bytes(data.replace(b"note 500", b"note 5OO"))
    message = f'invalid page in block {data.index(b"note 500") // PAGE_BYTES} of relation "notes"'

    result = sapwood_command("check", notes.data)
    assert result.returncode == 1
    assert message in result.stdout

    notes.start()
    with pytest.raises(psycopg.errors.DataCorrupted, match=message):
        one_value(notes, "SELECT body FROM notes WHERE id = 500")
    assert one_value(notes, "SELECT body FROM notes WHERE id = 1") == "note 1"


@pytest.mark.parametrize("command", ["check", "backup"])
def test_a_missing_folder_is_not_created(command, tmp_path):
    target = [tmp_path / "copy"] if command == "backup" else []
    result = sapwood_command(command, tmp_path / "missing", *target)
    assert result.returncode == 1
    assert "is not a data folder" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_backup_under_load_is_consistent_and_has_every_earlier_commit(start_sapwood):
    server = start_sapwood(shared_buffers="8MB", max_wal_size="32MB")
    pgbench.initialize(server)
    history_count = "SELECT count(*) FROM pgbench_history"
    copy = Sapwood()
    with pgbench.background_load(server, "--client=4") as load:
        wait_until(lambda: one_value(server, history_count) > 200, "the load to begin")
        committed = one_value(server, history_count)
        result = sapwood_command("backup", server.data, copy.data)
        assert result.returncode == 0, result.stderr
        load.check_healthy()

    assert sapwood_command("check", copy.data).returncode == 0
    with copy, copy.connect() as connection:
        assert len(set(pgbench.balance_sums(connection))) == 1
        assert one_value(copy, history_count) >= committed


def test_backup_outlasts_the_statement_timeout(notes, tmp_path):
    with notes.connect() as connection:
        connection.execute("ALTER DATABASE postgres SET statement_timeout = 1")
    result = sapwood_command("backup", notes.data, tmp_path / "copy")
    assert result.returncode == 0, result.stderr


def test_backup_of_a_stopped_server_overwrites_nothing(notes):
    notes.stop()
    copy = Sapwood()
    assert sapwood_command("backup", notes.data, copy.data).returncode == 0
    assert "is a data folder already" in sapwood_command("backup", notes.data, copy.data).stderr
    with copy:
        assert one_value(copy, "SELECT count(*) FROM notes") == 1000


def test_only_a_superuser_takes_a_backup(sapwood, tmp_path):
    with sapwood.connect() as connection:
        connection.execute("CREATE ROLE clerk; SET ROLE clerk")
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            connection.execute("SELECT sapwood_backup(%s)", [str(tmp_path / "copy")])
    assert list(tmp_path.iterdir()) == []
