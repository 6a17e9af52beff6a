"""How much constantly updated rows bloat while a slow index build runs."""

import argparse
import time
from collections.abc import Iterator, Mapping
from functools import partial

from .. import pgbench
from ..charts import Series, draw_over_time
from ..results import SECONDS, Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, positive

TABLES = {"small": Metric("small table grew KiB", 0), "indexed": Metric("indexed grew KiB", 0)}
UPDATES = Metric("updates", 0)
SIZES = " || ' ' || ".join(f"pg_relation_size('{table}') / 1024" for table in TABLES)
SLOW_BUILD = "CREATE INDEX CONCURRENTLY ON indexed (md5(repeat(k::text, 2000)))"
# Uniform updates would find room on their own pages, and show nothing.
HOT_UPDATES = """\\set k random(1, 100)
UPDATE small SET v = v + 1 WHERE k = :k;
UPDATE indexed SET v = v + 1 WHERE k = :k;
"""
CLIENTS = 4
WARM_UP_S = 3


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rows", type=positive, default=400_000, help="default: 400,000")


def sample(
    server: Server,
    session: Mapping[str, str],
    rows: int,
    name: str,
    growth: Mapping[str, dict[str, Series]],
) -> Sample:
    for table, count in (("small", 100), ("indexed", rows)):
        server.sql(
            f"CREATE TABLE {table} (k int PRIMARY KEY, v int) WITH (fillfactor = 50)",
            f"INSERT INTO {table} SELECT g, 0 FROM generate_series(1, {count}) g",
            f"VACUUM ANALYZE {table}",
        )
    load = pgbench.Load(CLIENTS, "prepared", script=HOT_UPDATES)
    with (
        pgbench.background(server, load, WARM_UP_S) as transactions,
        server.watching(SIZES, 0.1) as readings,
    ):
        start = time.time()
        seconds = server.seconds_for(SLOW_BUILD, session)
    server.sql("DROP TABLE small, indexed")

    updates = len(TABLES) * sum(each.ended_at >= start for each in transactions)
    result = {SECONDS: seconds, UPDATES: updates}
    for position, (table, metric) in enumerate(TABLES.items()):
        sizes = [(moment - start, int(text.split()[position])) for moment, text in readings]
        growth[table][name] = [(moment, size - sizes[0][1]) for moment, size in sizes]
        result[metric] = max(grown for _, grown in growth[table][name])
    return result


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    sapwood, postgres = engines
    setups: dict[str, tuple[Server, dict[str, str]]] = {
        sapwood.name: (sapwood, {}),
        postgres.name: (postgres, {}),
        f"{sapwood.name}, one snapshot": (sapwood, {"index_build_snapshot_interval": "0"}),
    }
    growth: dict[str, dict[str, Series]] = {table: {} for table in TABLES}
    rivals = {
        name: partial(sample, server, session, options.rows, name, growth)
        for name, (server, session) in setups.items()
    }
    title = "100 hot rows in each of two tables, during a slow build on one"
    yield compare(title, rivals, options.rounds, [(sapwood.name, postgres.name)])
    panels = {f"{table} table's growth, KiB": lines for table, lines in growth.items()}
    draw_over_time(options.charts / "build-bloat.svg", title, panels)


BENCHMARK = Benchmark("bloat during a slow index build", add_options, run)
