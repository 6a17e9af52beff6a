"""Who waits for whom, in what order, and what the views show of it."""

import contextlib

import psycopg
import pytest

from harness.servers import wait_until
from harness.wire_client import WireClient, query

MODES = ["ACCESS SHARE", "ROW SHARE", "ROW EXCLUSIVE", "SHARE UPDATE EXCLUSIVE", "SHARE",
         "SHARE ROW EXCLUSIVE", "EXCLUSIVE", "ACCESS EXCLUSIVE"]


def send_and_block(client, observer, text):
    client.send(query(text))
    blockers = f"SELECT pg_blocking_pids({client.pid()})"
    wait_until(lambda: observer.execute(blockers).fetchone()[0], f"{text} to block")


def conflicts_on(server):
    conflicts = []
    with server.connect() as holder, server.connect() as asker:
        holder.execute("CREATE TABLE t ()")
        for held in MODES:
            holder.execute(f"BEGIN; LOCK t IN {held} MODE")
            for wanted in MODES:
                try:
                    asker.execute(f"BEGIN; LOCK t IN {wanted} MODE NOWAIT")
                except psycopg.errors.LockNotAvailable:
                    conflicts.append((held, wanted))
                asker.execute("ROLLBACK")
            holder.execute("ROLLBACK")
    return conflicts


def test_table_locks_conflict_as_in_postgresql(sapwood, postgres):
    assert conflicts_on(sapwood) == conflicts_on(postgres) != []


@pytest.mark.parametrize("statement, kind, mode", [
    ("UPDATE t SET id = 2", "transactionid", "ShareLock"),
    ("SELECT * FROM t FOR UPDATE", "transactionid", "ShareLock"),
    ("LOCK t", "relation", "AccessExclusiveLock"),
    ("SELECT pg_advisory_xact_lock(1)", "advisory", "ExclusiveLock"),
])
def test_the_views_show_a_wait_and_termination_ends_it(server, statement, kind, mode):
    with server.connect() as observer, WireClient(server) as holder, WireClient(server) as waiter:
        observer.execute("CREATE TABLE t AS SELECT 1 AS id")
        holder.start().talk(query(f"BEGIN; {statement}"))
        send_and_block(waiter.start(), observer, f"BEGIN; {statement}")
        waits = "SELECT pid, locktype, mode, pg_blocking_pids(pid) FROM pg_locks WHERE NOT granted"
        assert observer.execute(waits).fetchall() == [(waiter.pid(), kind, mode, [holder.pid()])]

        observer.execute(f"SELECT pg_terminate_backend({holder.pid()})")
        assert waiter.talk()[-1] == "Z T"
        assert observer.execute(waits).fetchall() == []


def test_a_session_that_idles_in_a_transaction_too_long_frees_its_locks(server):
    with server.connect() as other, WireClient(server) as idler:
        other.execute("CREATE TABLE t AS SELECT 1 AS id")
        idler.start().talk(query("SET idle_in_transaction_session_timeout = 20"))
        idler.talk(query("BEGIN; UPDATE t SET id = 2"))
        assert other.execute("DELETE FROM t RETURNING id").fetchall() == [(1,)]
        assert idler.talk() == ["E 25P03"]


def test_waiters_get_a_row_in_the_order_in_which_they_came(sapwood):
    with sapwood.connect() as holder, contextlib.ExitStack() as stack:
        holder.execute("CREATE TABLE t AS SELECT '' AS names")
        holder.execute("BEGIN; UPDATE t SET names = 'first'")
        waiters = [stack.enter_context(WireClient(sapwood)).start() for _ in range(12)]
        for i, waiter in enumerate(waiters):
            send_and_block(waiter, holder, f"BEGIN; UPDATE t SET names = names || ' {i}'")
        holder.execute("COMMIT")

        for i, waiter in enumerate(waiters):
            for later in waiters[i + 1:]:
                blockers = f"SELECT pg_blocking_pids({later.pid()}) = ARRAY[{waiter.pid()}]"
                wait_until(lambda: holder.execute(blockers).fetchone()[0], "the line to move up")
            assert waiter.talk()[-2:] == ["C UPDATE 1", "Z T"]
            waiter.talk(query("ROLLBACK" if i == 5 else "COMMIT"))
        names = holder.execute("SELECT names FROM t").fetchone()
        assert names == ("first 0 1 2 3 4 6 7 8 9 10 11",)
