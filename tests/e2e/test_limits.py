"""Clients that are too many, too slow or untruthful cost the others nothing."""

import contextlib
import resource
import struct
from pathlib import Path

import psycopg
import pytest

from harness.servers import wait_until
from harness.wire_client import SYNC, WireClient, bind, cancel, execute, parse, query, startup

# As in src/server/server.cpp.
SPARE_THREADS = 256


@pytest.fixture
def clients():
    """Closes the connections that are entered into it, of which there may be many."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with contextlib.ExitStack() as stack:
        yield stack


def bytes_written_by(server):
    counters = Path(f"/proc/{server.process.pid}/io").read_text()
    return int(counters.split("wchar:")[1].split()[0])


def test_a_thousand_sessions_work_at_once(start_sapwood, clients):
    server = start_sapwood(max_connections="1001")
    admin = clients.enter_context(server.connect())
    admin.execute("CREATE TABLE t (id int PRIMARY KEY)")
    sessions = [clients.enter_context(WireClient(server)) for _ in range(1000)]
    for i, session in enumerate(sessions):
        session.send(startup(), query(f"LISTEN news; COMMIT; BEGIN; INSERT INTO t VALUES ({i})"))
    for session in sessions:
        assert session.talk()[-1] == "Z I"
        assert session.talk()[-2:] == ["C INSERT 0 1", "Z T"]
    with WireClient(server) as one_more:
        assert one_more.talk(startup()) == ["R", "E 53300"]

    admin.execute("NOTIFY news")
    for session in sessions:
        session.send(query("COMMIT"))
    for session in sessions:
        assert session.talk() == ["C COMMIT", "A news=", "Z I"]
    assert admin.execute("SELECT count(*) FROM t").fetchone() == (1000,)


def test_max_connections_counts_only_sessions(start_sapwood):
    server = start_sapwood(max_connections="2")
    with WireClient(server), server.connect() as first, server.connect() as second:
        with pytest.raises(psycopg.OperationalError, match="too many clients"):
            server.connect()
        first.execute("SELECT pg_terminate_backend(%s, 100000)", [second.info.backend_pid])
        server.connect().close()


def test_the_last_sessions_are_kept_for_superusers(start_sapwood):
    server = start_sapwood(max_connections="5", superuser_reserved_connections="4")
    with server.connect() as admin:
        admin.execute("CREATE USER ana")
        with pytest.raises(psycopg.OperationalError, match="reserved for superusers"):
            server.connect(user="ana")
        server.connect().close()


def test_silent_connections_make_way_for_a_login_and_spare_the_sessions(start_sapwood, clients):
    server = start_sapwood(max_connections="4")
    session = clients.enter_context(server.connect())
    silent = [clients.enter_context(WireClient(server)) for _ in range(SPARE_THREADS + 50)]
    server.connect().close()
    assert silent[0].read() is None
    assert session.execute("SELECT 1").fetchone() == (1,)


def test_a_connection_that_does_not_log_in_is_ended(start_sapwood):
    server = start_sapwood(authentication_timeout="1s")
    with server.connect() as session, WireClient(server) as slow:
        assert slow.talk(startup()[:10]) == ["E 57014"]
        assert session.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.parametrize("header", [
    b"Q" + struct.pack("!I", 3),
    b"Q" + struct.pack("!I", 0xFFFFFFFF),
    b"S" + struct.pack("!I", 1_000_000),
])
def test_an_impossible_length_ends_the_connection(sapwood, header):
    with WireClient(sapwood) as client:
        (error,) = client.start().replies_to(header)
        assert str(error) == "E 08P01" and "the limit is" in error.fields()["D"]


def test_an_oversized_start_up_packet_is_refused(sapwood):
    with WireClient(sapwood) as client:
        assert client.talk(struct.pack("!I", 1_000_000)) == ["E 08P01"]


def test_a_start_up_packet_must_be_utf8(sapwood):
    with WireClient(sapwood) as client:
        assert client.talk(startup(user="ana").replace(b"ana", b"\xff\xfe\xfd")) == ["E 22021"]


def test_a_value_longer_than_its_message_is_an_error(sapwood):
    claim = bind([b"abcd"]).replace(struct.pack("!i", 4) + b"abcd", b"\x7f\xff\xff\xffabcd")
    with WireClient(sapwood) as client:
        assert client.start().talk(parse("SELECT $1"), claim, SYNC) == ["1", "E 08P01", "Z I"]


def test_the_most_parameters_that_the_protocol_can_carry(sapwood):
    count = 65535
    rows = ",".join(f"(${i + 1}::int)" for i in range(count))
    with WireClient(sapwood) as client:
        steps = parse(f"SELECT sum(n) FROM (VALUES {rows}) v (n)"), bind([b"2"] * count), execute()
        assert f"D {2 * count}" in client.start().talk(*steps, SYNC)
        for number in count + 1, 2_000_000_000:
            error, _ = client.replies_to(parse(f"SELECT ${number}"), SYNC)
            assert error.kind == "E" and str(count) in " ".join(error.fields().values())


def test_a_length_that_is_only_claimed_takes_no_memory(sapwood):
    before = sapwood.peak_memory_bytes()
    with WireClient(sapwood) as client:
        client.start().send(b"Q" + struct.pack("!I", 1_000_000_000) + b"x" * 20_000_000)
        assert sapwood.peak_memory_bytes() - before < 200_000_000


@pytest.mark.parametrize("text, state, limit", [
    ("SELECT (repeat('[', 100000) || repeat(']', 100000))::jsonb", "54001", "1000"),
    ("SELECT (repeat('[', 100000) || repeat(']', 100000))::json", "54001", "1000"),
    ("SELECT (repeat('{', 100000) || repeat('}', 100000))::int[]", "54000", "6"),
    ("CREATE TABLE t (" + ",".join(f"c{i} int" for i in range(1601)) + ")", "54011", "1600"),
    ("SELECT 1" + ",1" * 1664, "54011", "1664"),
    ("SELECT repeat('x', 1 << 30)", "54000", "1073741823"),
], ids=["jsonb", "json", "array", "table", "result", "value"])
def test_an_error_names_the_limit(sapwood, text, state, limit):
    with WireClient(sapwood) as client:
        error, _ = [reply for reply in client.start().replies_to(query(text)) if reply.kind != "T"]
        assert str(error) == f"E {state}"
        assert limit in error.fields()["M"] + error.fields().get("D", "")


ENDLESS_ROWS = "(SELECT repeat('x', 1000) || generate_series(1, 1000000000000) AS note) endless"


@pytest.mark.parametrize("statement", [
    f"SELECT * FROM {ENDLESS_ROWS} ORDER BY note",
    f"INSERT INTO t SELECT * FROM {ENDLESS_ROWS}",
], ids=["sort", "transaction"])
def test_endless_work_goes_to_disk_and_can_be_cancelled(start_sapwood, statement):
    server = start_sapwood(shared_buffers="2MB", work_mem="1MB")
    with WireClient(server) as client:
        client.start().talk(query("CREATE TABLE t (note text)"))
        before = server.peak_memory_bytes()
        client.send(query(statement))
        wait_until(lambda: bytes_written_by(server) > 120_000_000, "the work to reach the disk")
        cancel(server, client.cancel_key())
        assert client.talk()[-2:] == ["E 57014", "Z I"]
        assert server.peak_memory_bytes() - before < 40_000_000
        assert "D 0" in client.talk(query("SELECT count(*) FROM t"))


@pytest.fixture(params=["SELECT * FROM t", "SELECT * FROM t ORDER BY id", "COPY t TO STDOUT"])
def stalled(request, sapwood):
    """A client that has stopped reading in the middle of a table."""
    with WireClient(sapwood) as client:
        client.start().talk(query(
            "CREATE TABLE t (id int PRIMARY KEY, note text);"
            "INSERT INTO t SELECT i, repeat('x', 1000) FROM generate_series(1, 12000) i"))
        client.send(query(request.param))
        client.read()
        yield client


def test_a_client_that_stops_reading_holds_up_no_writer_and_can_be_terminated(sapwood, stalled):
    with sapwood.connect() as other:
        other.execute("UPDATE t SET note = '' WHERE id % 5 = 0")
        for statement in "VACUUM t", "CHECKPOINT", "CREATE INDEX ON t (id DESC)":
            other.execute(statement)
        terminate = "SELECT pg_terminate_backend(%s, 100000)"
        assert other.execute(terminate, [stalled.pid()]).fetchone() == (True,)


def test_a_cancel_frees_the_locks_of_a_client_that_has_stopped_reading(sapwood, stalled):
    cancel(sapwood, stalled.cancel_key())
    with sapwood.connect() as other:
        other.execute("DROP TABLE t")
    assert stalled.talk()[-2:] == ["E 57014", "Z I"]


def test_a_client_that_vanishes_during_a_result_frees_its_session(sapwood):
    with WireClient(sapwood) as client:
        client.start().talk(query("SELECT generate_series(1, 1000000000000)"), until="D")
    with sapwood.connect() as other:
        sessions = "SELECT count(*) FROM pg_stat_activity"
        wait_until(lambda: other.execute(sessions).fetchone() == (1,), "the session to end")
