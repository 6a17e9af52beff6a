"""Builds, checks and drops every kind of index in a loop, while clients write and roll back and the
builder's snapshot changes at every page.

SAPWOOD_TEST_ROUNDS sets the number of builds of each kind, and SAPWOOD_TEST_SEED the clients'
choices.
"""

import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

ROUNDS = int(os.environ.get("SAPWOOD_TEST_ROUNDS", "4"))
SEED = int(os.environ.get("SAPWOOD_TEST_SEED", "1"))
KEYS = 3000
WRITERS = 3

# Each index, and a condition that it can serve.
INDEXES = {
    "btree": ("INDEX built ON items (n, label) INCLUDE (key) WHERE n > 5", "n > 20"),
    "unique": ("UNIQUE INDEX built ON items ((-key))", "-key < -100"),
    "hash": ("INDEX built ON items USING hash (n)", "n = 7"),
    "brin": ("INDEX built ON items USING brin (n) WITH (pages_per_range = 2)", "n > 47"),
    "gin_scalar": ("INDEX built ON items USING gin (n)", "n < 25"),
    "gin_array": ("INDEX built ON items USING gin (tags)", "tags && '{1, 2}'"),
    "gin_jsonb": ("INDEX built ON items USING gin (doc)", """doc @> '{"odd": true}'"""),
    "gin_trigram": ("INDEX built ON items USING gin (label gin_trgm_ops)", "label LIKE '%em 1%'"),
    "gist_scalar": ("INDEX built ON items USING gist (n)", "n < 25"),
    "gist_range": ("INDEX built ON items USING gist (span)", "span && '[10, 20)'"),
    "gist_point": ("INDEX built ON items USING gist (place)", "place <@ box '(0, 0), (30, 5)'"),
}
SCHEMA = f"""
    CREATE EXTENSION btree_gin; CREATE EXTENSION btree_gist; CREATE EXTENSION pg_trgm;
    CREATE TABLE items (
        key int PRIMARY KEY,
        n int,
        touches int DEFAULT 0,
        label text GENERATED ALWAYS AS ('item ' || n::text) STORED,
        tags int[] GENERATED ALWAYS AS (ARRAY[n % 5, n % 7]) STORED,
        doc jsonb GENERATED ALWAYS AS (('{{"odd": ' || (n % 2 = 1)::text || '}}')::jsonb) STORED,
        span int4range GENERATED ALWAYS AS (int4range(n, n + n % 4)) STORED,
        place point GENERATED ALWAYS AS (point(n, n % 9)) STORED
    ) WITH (fillfactor = 80);
    INSERT INTO items (key, n) SELECT g, g / 2 % 50 FROM generate_series(0, {KEYS}, 2) g
"""
WRITES = [
    "INSERT INTO items (key, n) VALUES (%(key)s, %(n)s) ON CONFLICT DO NOTHING",
    "INSERT INTO items (key, n) VALUES (%(key)s, %(n)s) ON CONFLICT (key) DO UPDATE SET n = %(n)s",
    "INSERT INTO items (key, n) SELECT %(key)s, %(n)s"
    " WHERE NOT EXISTS (SELECT FROM items WHERE key = %(key)s)",
    "UPDATE items SET n = %(n)s WHERE key = %(key)s",
    "UPDATE items SET touches = touches + 1 WHERE key = %(key)s",
    "DELETE FROM items WHERE key = %(key)s",
]


def write_until(is_over, connection, number):
    """Each writer has keys of its own, so that none can fail. Half its writes go to a few."""
    choices = random.Random(f"{SEED} {number}")
    while not is_over.is_set():
        with connection.transaction(force_rollback=choices.random() < 0.2):
            for _ in range(choices.randint(1, 4)):
                key = choices.randrange(number, choices.choice([30, KEYS]), WRITERS)
                n = choices.randrange(50) if choices.random() < 0.95 else None
                with connection.transaction(force_rollback=choices.random() < 0.1):
                    connection.execute(choices.choice(WRITES), {"key": key, "n": n})


def check_against_heap(connection, condition):
    query = f"SELECT key, n FROM items WHERE {condition} ORDER BY key + 0"
    with connection.transaction():
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        connection.execute("SELECT sapwood_check_index('built')")
        connection.execute("SET LOCAL enable_seqscan = off")
        assert " built" in str(connection.execute(f"EXPLAIN {query}").fetchall())
        by_index = connection.execute(query).fetchall()
        connection.execute("""
            SET LOCAL enable_seqscan = on; SET LOCAL enable_bitmapscan = off;
            SET LOCAL enable_indexscan = off; SET LOCAL enable_indexonlyscan = off
        """)
        assert " built" not in str(connection.execute(f"EXPLAIN {query}").fetchall())
        assert by_index == connection.execute(query).fetchall()
        assert by_index


@pytest.mark.parametrize("kind", INDEXES)
def test_an_index_built_under_writers_agrees_with_the_heap(sapwood, kind):
    definition, condition = INDEXES[kind]
    is_over = threading.Event()
    with sapwood.connect(prepare_threshold=None) as builder, ThreadPoolExecutor(WRITERS) as pool:
        builder.execute(SCHEMA)
        builder.execute("SET index_build_snapshot_interval = -1")
        options = "-c synchronous_commit=off"
        connections = [sapwood.connect(options=options) for _ in range(WRITERS)]
        writers = [pool.submit(write_until, is_over, each, n) for n, each in enumerate(connections)]
        try:
            for _ in range(ROUNDS):
                builder.execute(f"CREATE {definition}")
                check_against_heap(builder, condition)
                builder.execute("REINDEX INDEX built")
                builder.execute("VACUUM items")
                check_against_heap(builder, condition)
                builder.execute("DROP INDEX built")
        finally:
            is_over.set()
        for writer, connection in zip(writers, connections):
            writer.result()
            connection.close()
