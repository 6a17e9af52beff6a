"""What the commands leave in the file system: nothing after a failure, or in another's folder."""

import os
import pwd

import psycopg
import pytest

from harness.command_line import complaint_of, output_of, rows_of

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")


@pytest.fixture(autouse=True)
def work_folder(tmp_path, monkeypatch):
    """The working directory, with a data folder and two files to import."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    output_of("sql", "data", "-c", "CREATE TABLE t AS SELECT generate_series(1, 1000) AS n")
    (tmp_path / "good.csv").write_text("n\n1\n")
    (tmp_path / "twice.csv").write_text("n\n1\n1\n")


def listing(folder):
    return {(path, path.stat().st_uid, path.stat().st_mtime_ns) for path in folder.rglob("*")}


def give_away(folder):
    for path in folder, *folder.rglob("*"):
        os.chown(path, pwd.getpwnam("nobody").pw_uid, -1)


FAILURES = {
    "bad statement": ["sql", "-c", "SELECT 1", "-c", "SELECT nothing"],
    "rolled back": ["sql", "-c", "BEGIN; CREATE TABLE t (n int); SELECT 1 / 0"],
    "missing database": ["sql", "-d", "missing", "-c", "SELECT 1"],
    "missing file": ["import", "t", "missing.csv"],
    "bad key": ["import", "t", "twice.csv", "--upsert", "missing"],
    "bad schema": ["import", "missing.t", "good.csv"],
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_leaves_no_new_folder(failure, tmp_path):
    command, *flags = FAILURES[failure]
    complaint_of(command, "new/deep/data", *flags)
    assert not (tmp_path / "new").exists()

    (tmp_path / "empty").mkdir()
    complaint_of(command, "empty", *flags)
    assert list((tmp_path / "empty").iterdir()) == []


def test_nor_does_a_taken_port(sapwood, tmp_path):
    assert "could not listen" in complaint_of("serve", "new/data", "--port", str(sapwood.port))
    assert not (tmp_path / "new").exists()


def test_nor_does_a_failed_demo(tmp_path):
    before = set(tmp_path.iterdir())
    assert "too many" in complaint_of("demo", "--rows", "1", "--writers", "200")
    assert set(tmp_path.iterdir()) == before


def test_nor_does_a_failed_backup(sapwood, tmp_path):
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE t AS SELECT 'needle' || generate_series(1, 1000) AS n")
    sapwood.stop()
    for file in (sapwood.data / "data").iterdir():
        file.write_bytes(file.read_bytes().replace(b"needle500", b"NEEDLE500"))

    assert "invalid page" in complaint_of("backup", sapwood.data, "new/copy")
    sapwood.start()
    assert "invalid page" in complaint_of("backup", sapwood.data, "new/copy")
    assert not (tmp_path / "new").exists()


def test_a_failure_keeps_what_was_committed(tmp_path):
    complaint_of("sql", "new", "-c", "CREATE TABLE t AS SELECT 1 AS n", "-c", "SELECT nothing")
    complaint_of("sql", "new", "-c", "SELECT nothing")
    complaint_of("backup", "data", "new")
    assert rows_of(tmp_path / "new", "TABLE t") == [(1,)]


@needs_root
@pytest.mark.parametrize("command", [
    "serve data --port 0", "sql data -c VACUUM", "import data t good.csv", "backup data copy",
    "sql data/inner -c VACUUM",
])
def test_another_users_folder_is_refused(command, tmp_path):
    give_away(tmp_path / "data")
    before = listing(tmp_path)
    assert "belongs to the user nobody" in complaint_of(*command.split())
    assert listing(tmp_path) == before


@needs_root
def test_nor_is_it_a_target_for_a_backup(sapwood, tmp_path):
    theirs = tmp_path / "theirs"
    theirs.mkdir()
    theirs.chmod(0o755)
    give_away(theirs)
    assert "belongs to the user nobody" in complaint_of("backup", "data", theirs)
    with sapwood.connect() as connection, pytest.raises(psycopg.errors.InsufficientPrivilege):
        connection.execute("SELECT sapwood_backup(%s)", [str(theirs)])
    assert list(theirs.iterdir()) == []
    output_of("backup", "data", theirs / "ours")


@needs_root
def test_a_check_leaves_nothing_in_another_users_folder(tmp_path):
    (tmp_path / "data/lock").unlink()
    give_away(tmp_path / "data")
    before = listing(tmp_path / "data")
    assert "No damage" in output_of("check", "data")
    assert listing(tmp_path / "data") == before
