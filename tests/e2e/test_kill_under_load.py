"""Nothing is lost when the server is killed while it builds indexes under pgbench and upserts.

SAPWOOD_TEST_SCALE sets pgbench's scale, and SAPWOOD_TEST_KILLS the number of kills.
"""

import collections
import itertools
import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from harness import pgbench
from harness.servers import wait_until

KILLS = int(os.environ.get("SAPWOOD_TEST_KILLS", "3"))
PGBENCH_CLIENTS = 8
UPSERT_METHODS = ["auto", "leaf_lock", "promise"] * 2
PROTOCOLS = ["simple", "extended", "prepared"]
SCAN_SWITCHES = ["enable_seqscan", "enable_indexscan", "enable_indexonlyscan", "enable_bitmapscan"]


class Upserts:
    """Clients that race to insert each new key, and then to count hits on it."""

    def __init__(self):
        self._tickets = itertools.count()
        # (key, hits) as the server returned them.
        self.acknowledged = []
        # Keys whose upsert was sent but not answered.
        self._in_doubt = []

    def run(self, connection, method):
        connection.execute(f"SET upsert_method = {method}")
        while True:
            key = next(self._tickets) // len(UPSERT_METHODS)
            self._in_doubt.append(key)
            (hits,) = connection.execute(
                """INSERT INTO counters VALUES (%s, 1)
                   ON CONFLICT (key) DO UPDATE SET hits = counters.hits + 1 RETURNING hits""",
                [key],
            ).fetchone()
            self.acknowledged.append((key, hits))
            self._in_doubt.remove(key)

    def check(self, connection):
        rows = connection.execute("SELECT key, hits FROM counters").fetchall()
        stored = dict(rows)
        assert len(stored) == len(rows), "a key has two rows"
        assert len(set(self.acknowledged)) == len(self.acknowledged), "an update was overwritten"
        for key, hits in self.acknowledged:
            assert stored.get(key, 0) >= hits, f"an acknowledged upsert of {key} was lost"
        sent = collections.Counter([key for key, _ in self.acknowledged] + self._in_doubt)
        for key, hits in rows:
            assert hits <= sent[key], f"{key} has hits that nobody sent"


class Transfers:
    """A client that runs TPC-B with a label in each history row, and rolls some back."""

    def __init__(self):
        self._random = random.Random(1)
        self._labels = itertools.count()
        self.acknowledged = set()
        self._in_doubt = set()

    def run(self, connection):
        while True:
            label = next(self._labels)
            aid = self._random.randint(1, 100_000 * pgbench.SCALE)
            delta = self._random.randint(-5000, 5000)
            connection.execute(f"""
                BEGIN;
                UPDATE pgbench_accounts SET abalance = abalance + {delta} WHERE aid = {aid};
                UPDATE pgbench_tellers SET tbalance = tbalance + {delta} WHERE tid = 1;
                UPDATE pgbench_branches SET bbalance = bbalance + {delta} WHERE bid = 1;
                INSERT INTO pgbench_history (aid, delta, filler) VALUES ({aid}, {delta}, '{label}')
            """)
            if label % 3 == 0:
                connection.execute("ROLLBACK")
                continue
            self._in_doubt.add(label)
            connection.execute("COMMIT")
            self._in_doubt.remove(label)
            self.acknowledged.add(label)

    def check(self, connection):
        rows = connection.execute("SELECT filler FROM pgbench_history WHERE filler IS NOT NULL")
        stored = sorted(int(label) for (label,) in rows)
        assert stored == sorted(self.acknowledged | (self._in_doubt & set(stored)))


def one_value(connection, query):
    return connection.execute(query).fetchone()[0]


def pgbench_commit_count(connection):
    return one_value(connection, "SELECT count(*) FROM pgbench_history WHERE filler IS NULL")


def rows_by_scan(connection, query, switch, plan_phrase):
    for name in SCAN_SWITCHES:
        connection.execute(f"SET LOCAL {name} = {name == switch}")
    plan = "\n".join(line for (line,) in connection.execute(f"EXPLAIN {query}"))
    assert plan_phrase in plan
    return sorted(connection.execute(query, prepare=False).fetchall())


def check_indexes_match_heap(connection):
    """Under one snapshot, so it may run beside the load."""
    accounts = "SELECT aid, abalance FROM pgbench_accounts WHERE "
    with connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for index, query in [
            ("by_balance", accounts + "abalance > -2000000000"),
            ("by_balance", accounts + "abalance > 0 AND abalance < 2500"),
            ("pgbench_accounts_pkey", accounts + "aid >= 0"),
            ("counters_pkey", "SELECT key, hits FROM counters WHERE key >= 0"),
            ("by_hits", "SELECT key, hits FROM counters WHERE hits >= 0"),
        ]:
            by_index = rows_by_scan(connection, query, "enable_indexscan", f"using {index} on")
            by_heap = rows_by_scan(connection, query, "enable_seqscan", "Seq Scan")
            # Comparing the lists themselves would make pytest diff them, which takes minutes.
            is_same = by_index == by_heap
            assert is_same, (query, len(by_index), len(by_heap), set(by_index) ^ set(by_heap))


def check_balances(connection):
    assert len(set(pgbench.balance_sums(connection))) == 1
    assert one_value(connection, "SELECT count(*) FROM pgbench_accounts") == 100_000 * pgbench.SCALE


def build_indexes_and_kill(server, protocol, upserts, transfers):
    """Returns how many of its commits pgbench saw acknowledged."""
    killed = threading.Event()

    def until_killed(work, *arguments):
        try:
            with server.connect() as connection:
                work(connection, *arguments)
        except psycopg.OperationalError as error:
            # A lost connection has no SQLSTATE.
            if error.sqlstate or not killed.is_set():
                raise

    def wait_for_more_load():
        commits = pgbench_commit_count(admin)
        upsert_count, transfer_count = len(upserts.acknowledged), len(transfers.acknowledged)

        def has_progressed():
            load.check_healthy()
            for client in clients:
                assert not client.done(), client.exception()
            return (len(upserts.acknowledged) > upsert_count + 200
                    and len(transfers.acknowledged) > transfer_count + 5
                    and pgbench_commit_count(admin) > commits + 200)

        wait_until(has_progressed, "the load to go on")

    admin = server.connect()
    options = [f"--client={PGBENCH_CLIENTS}", f"--protocol={protocol}"]
    with pgbench.background_load(server, *options) as load, ThreadPoolExecutor(16) as pool:
        clients = [pool.submit(until_killed, upserts.run, method) for method in UPSERT_METHODS]
        clients.append(pool.submit(until_killed, transfers.run))
        try:
            wait_for_more_load()
            admin.execute("CREATE INDEX CONCURRENTLY by_balance ON pgbench_accounts (abalance)")
            admin.execute("CREATE INDEX CONCURRENTLY by_hits ON counters (hits)")
            check_indexes_match_heap(admin)
            check_balances(admin)

            # The checkpoint writes out work that will never commit.
            doomed = server.connect(autocommit=False)
            doomed.execute("INSERT INTO pgbench_accounts VALUES (0, 1, 1000000)")
            doomed.execute("CREATE INDEX unfinished ON pgbench_accounts (bid)")
            admin.execute("CHECKPOINT")
            wait_for_more_load()
        finally:
            killed.set()
            server.kill()
        report = load.wait()

    admin.close()
    doomed.close()
    for client in clients:
        client.result()
    assert report.failed == 0
    return report.processed


@pytest.mark.parametrize("settings", [
    {"shared_buffers": "1GB"},
    {"shared_buffers": "8MB", "max_wal_size": "32MB", "maintenance_work_mem": "1MB"},
], ids=["roomy", "cramped"])
def test_kill_loses_nothing(start_sapwood, settings):
    server = start_sapwood(**settings)
    pgbench.initialize(server)
    with server.connect() as connection:
        connection.execute("CREATE TABLE counters (key int PRIMARY KEY, hits int NOT NULL)")
    upserts, transfers = Upserts(), Transfers()
    commit_count = 0

    for protocol in itertools.islice(itertools.cycle(PROTOCOLS), KILLS):
        acknowledged = build_indexes_and_kill(server, protocol, upserts, transfers)
        server.start()

        with server.connect() as connection:
            # Each client may have had one commit whose answer it never read.
            previous_count, commit_count = commit_count, pgbench_commit_count(connection)
            assert acknowledged <= commit_count - previous_count <= acknowledged + PGBENCH_CLIENTS
            upserts.check(connection)
            transfers.check(connection)
            check_balances(connection)
            check_indexes_match_heap(connection)
            with pytest.raises(psycopg.errors.UndefinedObject):
                connection.execute("DROP INDEX unfinished")
            connection.execute("DROP INDEX by_balance, by_hits")
