"""`sapwood serve`: its flags, its limits and how it stops."""

import re
import signal
import struct
import subprocess

import psycopg
import pytest

from harness.servers import PATIENCE_S, POSTGRES_BIN, SAPWOOD_BINARY
from harness.wire_client import WireClient, query


def refusal(folder, *flags):
    command = [SAPWOOD_BINARY, "serve", folder, *flags]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    assert result.returncode != 0
    return result.stderr


def test_port_zero_picks_a_port_and_the_printed_line_connects(tmp_path):
    command = [SAPWOOD_BINARY, "serve", tmp_path / "data", "--port", "0", "-c", "work_mem=3MB"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stdout if "psql" in line)
            assert re.fullmatch(r" *psql -h 127\.0\.0\.1 -p [1-9]\d* -U postgres\n", line)
            psql = [POSTGRES_BIN / "psql", *line.split()[1:], "-XAtc", "SHOW work_mem"]
            assert subprocess.check_output(psql, text=True) == "3MB\n"
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.mark.parametrize("setting, complaint", [
    ("work_mem", "requires a value"),
    ("work_mem=plenty", 'invalid value for parameter "work_mem"'),
    ("no_such_setting=1", "unrecognized configuration parameter"),
    ("server_version=16", "cannot be changed"),
])
def test_a_bad_setting_is_refused_before_the_folder_is_made(tmp_path, setting, complaint):
    assert complaint in refusal(tmp_path / "data", "--port", "0", "-c", setting)
    assert not (tmp_path / "data").exists()


def test_a_second_server_on_one_folder_is_refused(sapwood):
    assert "in use" in refusal(sapwood.data, "--port", "0")
    with sapwood.connect() as connection:
        assert connection.execute("SELECT 1").fetchone() == (1,)


def test_a_taken_port_is_refused(sapwood, tmp_path):
    assert "could not listen" in refusal(tmp_path / "data", "--port", str(sapwood.port))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_every_kind_of_session_and_keeps_only_commits(sapwood, how):
    with (WireClient(sapwood) as silent, WireClient(sapwood) as idle,
          WireClient(sapwood) as stalled):
        idle.start().talk(query("CREATE TABLE t (id int); INSERT INTO t VALUES (1)"))
        idle.talk(query("BEGIN; INSERT INTO t VALUES (2)"))
        stalled.start().talk(query("SELECT generate_series(1, 1000000000000)"), until="D")
        sapwood.stop(how)
        assert idle.talk() == ["E 57P01"]
        assert silent.read() is None
    sapwood.start()
    with sapwood.connect() as connection:
        assert connection.execute("SELECT id FROM t").fetchall() == [(1,)]


def test_max_connections_counts_only_sessions(start_sapwood):
    server = start_sapwood(max_connections="2")
    with WireClient(server), server.connect() as first, server.connect() as second:
        with pytest.raises(psycopg.OperationalError, match="too many clients"):
            server.connect()
        first.execute("SELECT pg_terminate_backend(%s, 100000)", [second.info.backend_pid])
        server.connect().close()


@pytest.mark.parametrize("header", [
    b"Q" + struct.pack("!I", 3),
    b"Q" + struct.pack("!I", 0xFFFFFFFF),
    b"S" + struct.pack("!I", 1_000_000),
])
def test_an_impossible_length_ends_the_connection(sapwood, header):
    with WireClient(sapwood) as client:
        assert client.start().talk(header) == ["E 08P01"]


def test_an_oversized_start_up_packet_is_refused(sapwood):
    with WireClient(sapwood) as client:
        assert client.talk(struct.pack("!I", 1_000_000)) == ["E 08P01"]


@pytest.mark.parametrize("text", [
    "SELECT " + "+".join(["1"] * 1_000_000),
    "SELECT " + "(" * 100_000 + "1" + ")" * 100_000,
], ids=["sum", "parentheses"])
def test_excessive_nesting_is_an_error(sapwood, text):
    with WireClient(sapwood) as client:
        assert client.start().talk(query(text)) == ["E 54001", "Z I"]


def test_deep_nesting_within_the_limit_runs(sapwood):
    with sapwood.connect() as connection:
        assert connection.execute("SELECT " + "+".join(["1"] * 900)).fetchone() == (900,)


def test_slow_statements_are_logged(sapwood):
    with sapwood.connect() as connection:
        connection.execute("SELECT 'unlogged'")
        connection.execute("SET log_min_duration_statement = 0")
        connection.execute("SELECT 'noticed'")
    assert "statement: SELECT 'noticed'" in sapwood.log()
    assert "unlogged'" not in sapwood.log()
