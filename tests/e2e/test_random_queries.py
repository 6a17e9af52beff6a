"""Random queries and writes give what PostgreSQL gives, whichever plans are allowed.

SAPWOOD_QUERY_SEEDS says how many schemas to try, each with 100 statements.
"""

import collections
import os

from harness.query_generator import TABLES, QueryGenerator

SEEDS = int(os.environ.get("SAPWOOD_QUERY_SEEDS", "10"))
STATEMENTS_PER_SEED = 100


def rows_of(connection, sql):
    return collections.Counter(connection.execute(sql, prepare=False).fetchall())


def compare_one_schema(seed, ours, theirs):
    generator = QueryGenerator(seed)
    for sql in [f"DROP TABLE IF EXISTS {', '.join(TABLES)}", *generator.schema()]:
        ours.execute(sql)
        theirs.execute(sql)
    for step in range(STATEMENTS_PER_SEED):
        if step % 10 == 9:
            ours.execute(generator.setting())
        sql = generator.write() if step % 10 == 5 else generator.query()
        assert rows_of(ours, sql) == rows_of(theirs, sql), f"seed {seed}: {sql}"
    ours.execute("RESET ALL")


def test_random_statements_agree_with_postgres(sapwood, postgres):
    with sapwood.connect() as ours, postgres.connect() as theirs:
        theirs.execute("SET jit = off")
        for seed in range(SEEDS):
            compare_one_schema(seed, ours, theirs)
