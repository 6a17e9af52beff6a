"""A message that there is no memory for fails its statement, and the connection stays in step."""

import contextlib
import resource
from pathlib import Path

import pytest

from harness.wire_client import SYNC, WireClient, bind, execute, message, parse, query, startup

MB = 1 << 20
HUGE = b"x" * (64 * MB)


@contextlib.contextmanager
def memory_left(server, size):
    pid = server.process.pid
    used = 1024 * int(Path(f"/proc/{pid}/status").read_text().split("VmData:")[1].split()[0])
    soft, hard = resource.prlimit(pid, resource.RLIMIT_DATA)
    resource.prlimit(pid, resource.RLIMIT_DATA, (used + size, hard))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_DATA, (soft, hard))


@pytest.fixture
def client(sapwood):
    with WireClient(sapwood) as client:
        client.start().talk(query("CREATE TABLE t (note text)"))
        with memory_left(sapwood, 24 * MB):
            yield client
            assert client.talk(query("SELECT count(*) FROM t"))[1:] == ["D 0", "C SELECT 1", "Z I"]


def test_a_query(client):
    client.talk(query("BEGIN; INSERT INTO t VALUES ('undone')"))
    client.send(query(b"SELECT '" + HUGE + b"'"), query("COMMIT"))
    assert client.talk() == ["E 53200", "Z E"]
    assert client.talk() == ["C ROLLBACK", "Z I"]


def test_an_argument(client):
    steps = parse("INSERT INTO t VALUES ($1)"), bind([HUGE]), execute(), bind([HUGE]), SYNC
    assert client.talk(*steps) == ["1", "E 53200", "Z I"]


def test_rows_to_copy(client):
    client.talk(query("COPY t FROM STDIN"), until="G")
    rows = message("d", b"small\n"), message("d", HUGE), message("d", HUGE), message("c")
    assert client.talk(*rows) == ["E 53200", "Z I"]


def test_a_row_of_the_answer(client):
    wide = query(f"SELECT {', '.join(['v'] * 64)} FROM repeat('x', {MB}) AS v")
    assert client.talk(wide) == ["T", "E 53200", "Z I"]


def test_a_client_for_which_no_thread_can_start_is_refused(sapwood):
    with contextlib.ExitStack() as clients:
        admitted = clients.enter_context(WireClient(sapwood)).start()
        with memory_left(sapwood, 8 * MB):
            # The stacks of earlier threads may be used again.
            replies = [clients.enter_context(WireClient(sapwood)).talk(startup()) for _ in range(4)]
            assert replies[-1] == ["E 53300"]
            assert "D 1" in admitted.talk(query("SELECT 1"))
        sapwood.connect().close()
