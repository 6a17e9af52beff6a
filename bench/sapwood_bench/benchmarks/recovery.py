"""How long a start takes: after a clean shutdown at several sizes, and after a crash."""

import argparse
from collections.abc import Iterator
from functools import partial

from ..results import SECONDS, Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, positive

START = Metric("ms to the first answer", 0, is_time=True)
REPLAY_RATE = Metric("rows replayed a second", 0)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rows", type=positive, default=5_000_000, help="in the largest case; default: 5 million"
    )


def recreate_table(server: Server) -> None:
    server.sql(
        "DROP TABLE IF EXISTS events",
        "CREATE TABLE events (id int PRIMARY KEY, count int, note char(80))",
        "CHECKPOINT",
    )


def load(server: Server, rows: int) -> None:
    server.sql(f"INSERT INTO events SELECT n, 0, n::text FROM generate_series(1, {rows}) n")


def clean_start(server: Server) -> Sample:
    return {START: server.restart(crash=False) * 1000}


def crash_start(server: Server, rows: int) -> Sample:
    """The log holds an insert and an update of each row, and no checkpoint has followed."""
    recreate_table(server)
    load(server, rows)
    server.sql("UPDATE events SET count = 1")
    seconds = server.restart(crash=True)
    assert int(server.sql("SELECT sum(count) FROM events")) == rows
    return {SECONDS: seconds, REPLAY_RATE: 2 * rows / seconds}


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for rows in (options.rows // 1000, options.rows):
        for server in engines:
            recreate_table(server)
            load(server, rows)
        yield compare(f"Clean start, {rows:,} rows", engines.rivals(clean_start), options.rounds)

    rows = options.rows // 5
    rivals = engines.rivals(partial(crash_start, rows=rows))
    yield compare(f"Start after a crash, {rows:,} rows written twice", rivals, options.rounds)


BENCHMARK = Benchmark("the time to start, clean and after a crash", add_options, run)
