"""`sapwood serve`: its flags, its log and how it stops."""

import signal
import subprocess

import pytest

from harness.servers import PATIENCE_S, SAPWOOD_BINARY, wait_until
from harness.wire_client import WireClient, query


def refusal(folder, *flags):
    command = [SAPWOOD_BINARY, "serve", folder, *flags]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    assert result.returncode != 0
    return result.stderr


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


def test_a_hangup_does_not_stop_it(sapwood):
    with sapwood.connect() as connection:
        sapwood.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "received SIGHUP" in sapwood.log(), "the signal to be logged")
        assert connection.execute("SELECT 1").fetchone() == (1,)
    sapwood.connect().close()


def test_a_statement_cannot_pass_for_an_entry_of_the_log(start_sapwood):
    server = start_sapwood(log_min_duration_statement="0")
    with server.connect() as connection:
        connection.execute("SELECT '{} %s\nshut down\r\x1b[2J'")
    assert "SELECT '{} %s\n\tshut down\\x0D\\x1B[2J'" in server.log()


def test_slow_statements_are_logged(sapwood):
    with sapwood.connect() as connection:
        connection.execute("SELECT 'unlogged'")
        connection.execute("SET log_min_duration_statement = 0")
        connection.execute("SELECT 'noticed'")
    assert "statement: SELECT 'noticed'" in sapwood.log()
    assert "unlogged'" not in sapwood.log()


def test_only_statements_past_the_threshold_are_logged_prepared_or_not(start_sapwood):
    server = start_sapwood(log_min_duration_statement="20ms")
    with server.connect() as connection:
        connection.execute("SELECT pg_sleep(%s)", [0.03])
        connection.execute("SET log_min_duration_statement = '1h'")
        connection.execute("SELECT pg_sleep(0.03), 'quick enough'")
    assert "statement: SELECT pg_sleep($1)" in server.log()
    assert "quick enough" not in server.log()
