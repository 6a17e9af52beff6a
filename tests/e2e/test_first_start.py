"""A server with no flags: the commands that it prints, its first password and its folder."""

import contextlib
import os
import stat
import subprocess

import pytest

from harness.servers import PATIENCE_S, POSTGRES_BIN, SAPWOOD_BINARY


@contextlib.contextmanager
def served(folder, **environment):
    """Gives the two commands that the server prints. Its log goes to a file beside the folder."""
    command = [SAPWOOD_BINARY, "serve", folder, "--port", "0"]
    with open(f"{folder}.log", "a") as log, subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=log, text=True, env={**os.environ, **environment}
    ) as process:
        try:
            assert "ready" in process.stdout.readline()
            yield process.stdout.readline().strip(), process.stdout.readline().strip()
        finally:
            process.terminate()
    assert process.returncode == 0


def ask(command, sql="SELECT current_user", **environment):
    """What psql prints, be it an answer or an error."""
    environment = {"PATH": f"{POSTGRES_BIN}:{os.defpath}", "SQL": sql, **environment}
    return subprocess.run(
        f'{command} -XAtw -c "$SQL"', shell=True, env=environment, text=True, timeout=PATIENCE_S,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    ).stdout.strip()


@pytest.mark.parametrize("name", ["data", "it's my data", "long" * 40])
def test_the_printed_commands_connect_after_every_start(tmp_path, name):
    for _ in range(2):
        with served(tmp_path / name) as (over_tcp, over_socket):
            assert ask(over_tcp) == "postgres"
            assert ask(over_socket) == "postgres"
            assert "no password supplied" in ask(over_tcp[over_tcp.index("psql -h"):])


def test_the_password_is_shown_nowhere_and_the_folder_is_private(tmp_path):
    folder = tmp_path / "data"
    folder.mkdir(mode=0o755)
    with served(folder) as commands:
        password = (folder / "pgpass").read_text().strip().split(":")[-1]
        assert len(password) >= 20
        assert password not in " ".join(commands) + (tmp_path / "data.log").read_text()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((folder / "pgpass").stat().st_mode) == 0o600
    assert not list(folder.glob(".s.PGSQL.*"))


def test_a_chosen_password_counts_once_and_is_not_written_down(tmp_path):
    folder = tmp_path / "data"
    for chosen in "first-secret", "second-secret":
        with served(folder, SAPWOOD_PASSWORD=chosen) as (over_tcp, over_socket):
            assert ask(over_tcp, PGPASSWORD="first-secret") == "postgres"
            assert "authentication failed" in ask(over_tcp, PGPASSWORD="second-secret")
            assert ask(over_socket) == "postgres"
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if b"-secret" in path.read_bytes()]


def test_the_password_file_goes_once_the_password_has_changed(tmp_path):
    folder = tmp_path / "data"
    with served(folder) as (_, over_socket):
        assert ask(over_socket, "ALTER ROLE postgres PASSWORD 'mine'") == "ALTER ROLE"
    with served(folder) as (over_tcp, _):
        assert ask(over_tcp, PGPASSWORD="mine") == "postgres"
    assert not (folder / "pgpass").exists()


def test_the_socket_of_a_killed_server_is_cleared_away(sapwood):
    sapwood.kill()
    sapwood.start()
    assert [path.name for path in sapwood.data.glob(".s.PGSQL.*")] == [f".s.PGSQL.{sapwood.port}"]
