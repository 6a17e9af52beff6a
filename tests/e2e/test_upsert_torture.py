"""Jeff Janes's torture test, through SQL: clients add one or minus one to a few keys and delete a
row at zero, while the indexes are rebuilt and the server is now and then killed.

SAPWOOD_TEST_ROUNDS sets the number of rounds, each of which starts from an empty table.
"""

import collections
import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg

from harness.servers import wait_until

ROUNDS = int(os.environ.get("SAPWOOD_TEST_ROUNDS", "16"))
KEYS = 8
UPSERTS_PER_ROUND = 600
METHODS = ["auto", "leaf_lock", "promise"]
TARGETS = ["(key)", "ON CONSTRAINT tallies_pkey"]
REBUILDS = [
    "REINDEX INDEX CONCURRENTLY tallies_pkey",
    "CREATE UNIQUE INDEX CONCURRENTLY twin ON tallies (key)",
    "REINDEX TABLE tallies",
    "DROP INDEX CONCURRENTLY twin",
]


class Round:
    def __init__(self, server, seed):
        self._server = server
        self._seed = seed
        self._is_over = threading.Event()
        # Pairs of key and delta. One is in doubt from when it is sent until it is answered.
        self._acknowledged = []
        self._in_doubt = {}

    def run(self, clients, kills):
        connections = [self._server.connect() for _ in range(clients + 1)]
        with ThreadPoolExecutor(clients + 1) as pool:
            tasks = [pool.submit(self._rebuild, connections[0])]
            tasks += [pool.submit(self._write, each, n) for n, each in enumerate(connections[1:])]
            try:
                wait_until(
                    lambda: len(self._acknowledged) >= UPSERTS_PER_ROUND
                    or any(task.done() for task in tasks),
                    "the upserts",
                )
                if kills:
                    self._server.kill()
            finally:
                self._is_over.set()
        for task, connection in zip(tasks, connections):
            error = task.exception()
            was_cut_off = isinstance(error, psycopg.OperationalError) and connection.broken
            if error and not (kills and was_cut_off):
                raise error
            connection.close()
        if kills:
            self._server.start()

    def check(self, connection):
        by_heap = self._rows(connection, "Seq Scan", "SET LOCAL enable_indexscan = off")
        assert self._rows(connection, "Index Scan", "SET LOCAL enable_seqscan = off") == by_heap
        sums = dict(by_heap)
        assert len(sums) == len(by_heap), "a key has two rows"
        tallies = collections.Counter()
        for key, delta in self._acknowledged:
            tallies[key] += delta
        doubts = list(self._in_doubt.values())
        for key in range(KEYS):
            excess = sums.get(key, 0) - tallies[key]
            assert -doubts.count((key, -1)) <= excess <= doubts.count((key, 1)), f"key {key}"

    def _write(self, connection, number):
        choices = random.Random(f"{self._seed} {number}")
        connection.execute(f"SET upsert_method = {choices.choice(METHODS)}")
        while not self._is_over.is_set():
            change = self._in_doubt[number] = (choices.randrange(KEYS), choices.choice([-1, 1]))
            if choices.random() < 0.1 and self._insert_plainly(connection, change):
                total = change[1]
            else:
                (total,) = connection.execute(
                    f"""INSERT INTO tallies VALUES (%s, %s) ON CONFLICT {choices.choice(TARGETS)}
                        DO UPDATE SET total = tallies.total + excluded.total RETURNING total""",
                    change,
                ).fetchone()
            self._acknowledged.append(self._in_doubt.pop(number))
            if total == 0:
                connection.execute("DELETE FROM tallies WHERE key = %s AND total = 0", change[:1])

    @staticmethod
    def _insert_plainly(connection, row):
        try:
            connection.execute("INSERT INTO tallies VALUES (%s, %s)", row)
        except psycopg.errors.UniqueViolation:
            return False
        return True

    def _rebuild(self, connection):
        while not self._is_over.is_set():
            for statement in REBUILDS:
                connection.execute(statement)

    @staticmethod
    def _rows(connection, scan, switch):
        query = "SELECT key, total FROM tallies WHERE key >= 0"
        with connection.transaction():
            connection.execute(f"{switch}; SET LOCAL enable_bitmapscan = off")
            assert scan in connection.execute(f"EXPLAIN {query}").fetchone()[0]
            return sorted(connection.execute(query, prepare=False).fetchall())


def test_tallies_survive_rebuilds_and_kills(sapwood):
    for seed in range(ROUNDS):
        print(f"seed {seed}")
        with sapwood.connect() as connection:
            connection.execute("""
                DROP TABLE IF EXISTS tallies;
                CREATE TABLE tallies (key int PRIMARY KEY, total int NOT NULL);
                CREATE INDEX ON tallies (total)
            """)
        this_round = Round(sapwood, seed)
        this_round.run(clients=8 << seed % 4, kills=seed % 3 == 2)
        with sapwood.connect() as connection:
            this_round.check(connection)
