"""LISTEN and NOTIFY. PostgreSQL must give the same replies, limits on memory aside."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.wire_client import SYNC, WireClient, query, run


@pytest.fixture
def sender(server):
    with server.connect() as connection:
        yield connection


@pytest.fixture
def listener(server):
    with WireClient(server) as client:
        client.start().talk(query("LISTEN jobs; LISTEN fence"))
        yield client


def heard(listener, sender):
    """All that has been sent so far. The listener says nothing meanwhile."""
    sender.execute("NOTIFY fence")
    notifications = []
    while (reply := str(listener.read())) != "A fence=":
        notifications.append(reply.removeprefix("A "))
    return notifications


def test_an_idle_listener_hears_the_channel_the_payload_and_the_sender(listener, sender):
    sender.execute("NOTIFY other, 'unheard'; NOTIFY jobs, 'größe'")
    reply = listener.read()
    assert str(reply) == "A jobs=größe"
    assert int.from_bytes(reply.body[:4], "big") == sender.info.backend_pid


def test_only_what_commits_is_sent(listener, sender):
    sender.execute("BEGIN; NOTIFY jobs, 'rolled back'; ROLLBACK")
    sender.execute("BEGIN; NOTIFY jobs, 'a'; SAVEPOINT s; NOTIFY jobs, 'b'; NOTIFY jobs, 'c'")
    sender.execute("ROLLBACK TO s; NOTIFY jobs, 'c'; SAVEPOINT t; NOTIFY jobs, 'd'; RELEASE t")
    assert listener.talk(query("")) == ["I", "Z I"]
    sender.execute("COMMIT")
    assert heard(listener, sender) == ["jobs=a", "jobs=c", "jobs=d"]


def test_a_commit_that_fails_sends_nothing(listener, sender):
    sender.execute("CREATE TABLE t (id int PRIMARY KEY, up int REFERENCES t INITIALLY DEFERRED)")
    with pytest.raises(Exception, match="foreign key"):
        sender.execute("NOTIFY jobs; INSERT INTO t VALUES (1, 2)")
    assert heard(listener, sender) == []


def test_duplicates_are_folded_within_a_transaction_only(listener, sender):
    sender.execute("SELECT pg_notify('jobs', (i % 2)::text) FROM generate_series(1, 9) i")
    sender.execute("NOTIFY jobs, '1'; SELECT pg_notify('jobs', NULL); NOTIFY jobs")
    assert heard(listener, sender) == ["jobs=1", "jobs=0", "jobs=1", "jobs="]


def test_a_session_hears_itself_before_it_is_ready(listener):
    assert listener.talk(query("NOTIFY late; LISTEN late"))[-2:] == ["A late=", "Z I"]
    assert listener.talk(run("NOTIFY jobs, 'x'"), SYNC)[-2:] == ["A jobs=x", "Z I"]


def test_a_listener_in_a_transaction_hears_at_its_end(listener, sender):
    listener.talk(query("BEGIN"))
    sender.execute("NOTIFY jobs, 'later'")
    assert listener.talk(query("SELECT 1")) == ["T", "D 1", "C SELECT 1", "Z T"]
    assert listener.talk(query("ROLLBACK")) == ["C ROLLBACK", "A jobs=later", "Z I"]


@pytest.mark.parametrize("statements, channels", [
    ("BEGIN; LISTEN a; UNLISTEN jobs; ROLLBACK", ["fence", "jobs"]),
    ("BEGIN; LISTEN a; SAVEPOINT s; UNLISTEN *; ROLLBACK TO s; COMMIT", ["a", "fence", "jobs"]),
    ("UNLISTEN jobs; UNLISTEN never; LISTEN fence", ["fence"]),
    ("LISTEN a; UNLISTEN *; LISTEN \"B\"", ["B"]),
    ("DISCARD ALL", []),
])
def test_listening_follows_the_transaction(listener, statements, channels):
    listener.talk(query(statements))
    listed = listener.talk(query("SELECT c FROM pg_listening_channels() c ORDER BY c"))
    assert listed[1:-2] == [f"D {channel}" for channel in channels]


def test_unlisten_drops_what_waits_unless_it_is_taken_back(listener, sender):
    listener.talk(query("LISTEN kept"))
    listener.talk(query("BEGIN"))
    sender.execute("NOTIFY jobs; NOTIFY kept")
    listener.talk(query("UNLISTEN *; LISTEN kept"))
    assert listener.talk(query("COMMIT")) == ["C COMMIT", "A kept=", "Z I"]


def test_databases_do_not_hear_each_other(server, listener, sender):
    sender.execute("CREATE DATABASE other")
    with server.connect(dbname="other") as elsewhere:
        elsewhere.execute("NOTIFY jobs")
    assert heard(listener, sender) == []


@pytest.mark.parametrize("arguments", [
    "'', 'x'", "NULL, 'x'", "repeat('c', 64), 'x'", "'jobs', repeat('x', 8000)",
])
def test_a_bad_channel_or_payload_is_refused(listener, arguments):
    assert listener.talk(query(f"SELECT pg_notify({arguments})"))[-2:] == ["E 22023", "Z I"]


def test_notifications_arrive_in_the_order_of_commits(server, listener, sender):
    sender.execute("CREATE TABLE counter AS SELECT 0 AS n")

    def count(times):
        with server.connect() as connection:
            connection.execute("SET synchronous_commit = off")
            for _ in range(times):
                connection.execute(
                    "UPDATE counter SET n = n + 1 RETURNING pg_notify('jobs', n::text)")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, [100] * 4))
    assert heard(listener, sender) == [f"jobs={n}" for n in range(1, 401)]


def test_an_idle_listener_still_times_out(listener):
    listener.talk(query("SET idle_session_timeout = 1"))
    assert listener.talk() == ["E 57P05"]


def test_an_idle_listener_can_be_terminated(listener, sender):
    sender.execute("SELECT pg_terminate_backend(%s)", [listener.pid()])
    assert listener.talk() == ["E 57P01"]


def test_one_transaction_may_fill_only_half_of_the_queue(start_sapwood):
    with WireClient(start_sapwood(max_notify_queue_size="64kB")) as client:
        flood = "SELECT count(pg_notify('c', repeat('x', 7000) || i)) FROM generate_series(1, {}) i"
        assert client.start().talk(query(flood.format(5)))[-2:] == ["E 54000", "Z I"]
        assert client.talk(query(flood.format(4)))[-2:] == ["C SELECT 1", "Z I"]


def test_a_listener_that_falls_behind_is_ended_and_holds_up_nobody(start_sapwood):
    server = start_sapwood(max_notify_queue_size="64kB")
    with WireClient(server) as slow, WireClient(server) as quick, server.connect() as sender:
        for client in slow, quick:
            client.start().talk(query("LISTEN jobs"))
        slow.talk(query("BEGIN"))
        for i in range(20):
            payload = f"{i:7000}"
            sender.execute("SELECT pg_notify('jobs', %s)", [payload])
            assert str(quick.read()) == f"A jobs={payload}"
        assert sender.execute("SELECT pg_notification_queue_usage()").fetchone() == (0,)
        assert slow.talk(query("COMMIT")) == ["C COMMIT", "E 54000"]
