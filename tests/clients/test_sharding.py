"""PostgreSQL spreads a table over two Sapwood servers, as examples/sharding sets it up."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from harness.servers import PATIENCE_S, POSTGRES_BIN, ROOT, SAPWOOD_BINARY, free_port, wait_until

ROW_COUNT = 2000


@pytest.fixture(scope="module")
def urls():
    """Of the two shards, and then of the coordinator."""
    ports = set()
    while len(ports) < 3:
        ports.add(str(free_port()))
    programs = {"SAPWOOD_BINARY": str(SAPWOOD_BINARY), "POSTGRES_BIN": str(POSTGRES_BIN)}
    with subprocess.Popen(
        [ROOT / "examples/sharding/start.sh", *ports], env={**os.environ, **programs},
        stdout=subprocess.PIPE, text=True,
    ) as script:
        try:
            lines = [script.stdout.readline() for _ in ports]
            assert lines[-1].startswith("coordinator: "), "the script failed"
            yield [line.split()[-1] for line in lines]
        finally:
            script.terminate()
            script.wait(PATIENCE_S)


@pytest.fixture
def shards(urls):
    with psycopg.connect(urls[0], autocommit=True) as first:
        with psycopg.connect(urls[1], autocommit=True) as second:
            yield first, second


@pytest.fixture
def coordinator(urls):
    with psycopg.connect(urls[-1], autocommit=True) as connection:
        connection.execute(f"""
            TRUNCATE orders RESTART IDENTITY;
            INSERT INTO orders (customer, amount) SELECT n % 20, n
            FROM generate_series(1, {ROW_COUNT}) n
        """)
        yield connection


def value_of(connection, query):
    return connection.execute(query).fetchone()[0]


def counts(shards, condition="true"):
    return [value_of(shard, f"SELECT count(*) FROM orders WHERE {condition}") for shard in shards]


def remote_statements(coordinator, query):
    plan = [row[0].strip() for row in coordinator.execute(f"EXPLAIN VERBOSE {query}")]
    return [line for line in plan if line.startswith("Remote SQL:")]


def test_rows_are_spread_over_the_shards(coordinator, shards):
    assert sum(counts(shards)) == ROW_COUNT and min(counts(shards)) > 0
    assert sorted(counts(shards, "customer = 7")) == [0, ROW_COUNT // 20]
    coordinator.execute("ANALYZE orders")
    assert value_of(coordinator, "SELECT reltuples FROM pg_class WHERE relkind = 'p'") == ROW_COUNT


def test_filter_goes_to_one_shard(coordinator):
    query = "SELECT id FROM orders WHERE customer = 7 AND amount < 50 ORDER BY id"
    (remote,) = remote_statements(coordinator, query)
    assert "(customer = 7)" in remote and "(amount < 50::numeric)" in remote
    assert coordinator.execute(query).fetchall() == [(7,), (27,), (47,)]


def test_shards_compute_aggregates(coordinator):
    query = "SELECT customer, count(*), max(amount) FROM orders GROUP BY customer"
    remotes = remote_statements(coordinator, query)
    assert len(remotes) == 2
    assert all("count(*), max(amount)" in remote and "GROUP BY" in remote for remote in remotes)
    expected = [(n % 20, ROW_COUNT // 20, n) for n in range(ROW_COUNT - 19, ROW_COUNT + 1)]
    assert sorted(coordinator.execute(query)) == sorted(expected)


def test_writes(coordinator, shards):
    assert coordinator.execute("UPDATE orders SET amount = 0 WHERE id <= 100").rowcount == 100
    # A shard cannot be given random(), so the coordinator locks rows and writes them by ctid.
    by_ctid = "UPDATE orders SET amount = -1 WHERE amount = 0 AND random() < 2"
    assert any("ctid" in remote for remote in remote_statements(coordinator, by_ctid))
    assert coordinator.execute(by_ctid).rowcount == 100
    deleted = coordinator.execute("DELETE FROM orders WHERE id > 90 RETURNING id").fetchall()
    assert len(deleted) == ROW_COUNT - 90
    with coordinator.cursor().copy("COPY orders (customer, amount) FROM STDIN") as copy:
        copy.write("1\t-1\n2\t-1\n3\t-1\n")
    assert sum(counts(shards, "amount = -1")) == sum(counts(shards)) == 93


def test_rollbacks_reach_both_shards(coordinator, shards):
    with coordinator.transaction(force_rollback=True):
        coordinator.execute("DELETE FROM orders")
    with coordinator.transaction():
        coordinator.execute("UPDATE orders SET amount = 1")
        with pytest.raises(psycopg.errors.UniqueViolation), coordinator.transaction():
            coordinator.execute("UPDATE orders SET amount = 2")
            coordinator.execute("INSERT INTO orders VALUES (7, 7, 0)")
    assert sum(counts(shards, "amount = 1")) == ROW_COUNT


def test_conflicts_can_be_skipped_but_not_updated(coordinator):
    insert = "INSERT INTO orders VALUES (7, 7, 0) ON CONFLICT"
    assert coordinator.execute(f"{insert} DO NOTHING").rowcount == 0
    with pytest.raises(psycopg.errors.InvalidColumnReference):
        coordinator.execute(f"{insert} (customer, id) DO UPDATE SET amount = 1")


def test_shards_run_at_repeatable_read(urls, coordinator):
    update = "UPDATE orders SET amount = 0 WHERE customer = 7"
    with psycopg.connect(urls[-1]) as slower:
        slower.execute("SELECT FROM orders WHERE customer = 7")
        coordinator.execute(update)
        with pytest.raises(psycopg.errors.SerializationFailure):
            slower.execute(update)
    with pytest.raises(psycopg.errors.FeatureNotSupported), coordinator.transaction():
        coordinator.execute(f"SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; {update}")


def test_row_stays_on_its_shard_when_its_key_changes(coordinator, shards):
    first, second = (value_of(shard, "SELECT min(customer) FROM orders") for shard in shards)
    before = counts(shards)
    coordinator.execute(f"UPDATE orders SET customer = {second} WHERE customer = {first}")
    assert counts(shards) == before
    found = value_of(coordinator, f"SELECT count(*) FROM orders WHERE customer = {second}")
    assert found == ROW_COUNT // 20


def test_shards_build_indexes_while_the_coordinator_writes(urls, coordinator, shards):
    should_stop = threading.Event()
    rounds = []

    def write():
        with psycopg.connect(urls[-1], autocommit=True) as writer:
            while not should_stop.is_set():
                writer.execute("""
                    INSERT INTO orders (customer, amount) SELECT generate_series(0, 19), 0;
                    UPDATE orders SET amount = amount + 1 WHERE id <= 20
                """)
                rounds.append(None)

    def wait_for_writes():
        goal = len(rounds) + 3
        wait_until(lambda: len(rounds) >= goal or writing.done(), "the coordinator to write")

    with ThreadPoolExecutor() as pool, psycopg.connect(urls[-1]) as slow_writer:
        # This open transaction keeps both builds in progress while the other writer goes on.
        slow_writer.execute("UPDATE orders SET amount = 0 WHERE id BETWEEN 21 AND 40")
        writing = pool.submit(write)
        try:
            build = "CREATE INDEX by_amount ON orders (amount)"
            builds = [pool.submit(shard.execute, build) for shard in shards]
            for url in urls[:2]:
                with psycopg.connect(url, autocommit=True) as observer:
                    progress = "SELECT count(*) FROM pg_stat_progress_create_index"
                    wait_until(lambda: value_of(observer, progress), "the build to start")
            wait_for_writes()
            slow_writer.commit()
            for running in builds:
                running.result()
            wait_for_writes()
        finally:
            slow_writer.rollback()
            should_stop.set()
        writing.result()

    for shard in shards:
        shard.execute("SELECT sapwood_check_index('by_amount')")
        shard.execute("SET enable_seqscan = off")
        plan = shard.execute("EXPLAIN SELECT FROM orders WHERE amount = 0").fetchall()
        assert "by_amount" in str(plan)
    assert sum(counts(shards, "amount = 0")) == 20 * len(rounds) + 20
