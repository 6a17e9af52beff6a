"""Size and throughput over a long run of updates or of a queue, with no manual VACUUM."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from .. import charts, pgbench
from ..programs import say
from ..results import Comparison, Metric, Sample
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases, positive

EARLY_TPS = Metric("tps, first tenth", 0)
LATE_TPS = Metric("tps, last tenth", 0)
FINAL_SIZE = Metric("final size / loaded", 2)
LATE_GROWTH = Metric("final size / halfway", 2)
WORST_INDEX = Metric("worst index / rebuilt", 2)

POINTS_A_CHART = 100
INDEXES = ("jobs_pkey", "jobs_due", "jobs_owner")
# From and to which parts of the run a snapshot is held.
SNAPSHOT_SPAN = (0.2, 0.4)

# Each changes an indexed column, so none is HOT.
UPDATES = """\\set id random(1, {rows})
\\set due random(1, 1000000000)
UPDATE jobs SET due = :due WHERE id = :id;
"""
QUEUE = """\\set owner random(0, 999)
INSERT INTO jobs (owner) VALUES (:owner) RETURNING id \\gset
DELETE FROM jobs WHERE id = :id - {rows};
"""


@dataclass(frozen=True)
class Case:
    title: str
    script: str
    holds_snapshot: bool = False


CASES = {
    "updates": Case("Non-HOT updates", UPDATES),
    "queue": Case("A queue", QUEUE),
    "snapshot": Case("Non-HOT updates, and a long snapshot", UPDATES, holds_snapshot=True),
}


@dataclass(frozen=True)
class History:
    megabytes: charts.Series
    tps: charts.Series
    worst_index_ratio: float

    def summary(self) -> Sample:
        tenth = len(self.tps) // 10
        final_size = self.megabytes[-1][1]
        return {
            EARLY_TPS: sum(tps for _, tps in self.tps[:tenth]) / tenth,
            LATE_TPS: sum(tps for _, tps in self.tps[-tenth:]) / tenth,
            FINAL_SIZE: final_size / self.megabytes[0][1],
            LATE_GROWTH: final_size / self.megabytes[len(self.megabytes) // 2][1],
            WORST_INDEX: self.worst_index_ratio,
        }


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument("--rows", type=positive, default=500_000, help="default: 500,000")
    parser.add_argument("--clients", type=positive, default=8, help="default: 8")
    parser.add_argument(
        "--minutes", type=float, default=10, help="of each case on each engine (default: 10)"
    )


def load(server: Server, rows: int) -> None:
    server.sql(
        "CREATE TABLE jobs (id bigserial, owner int, note text DEFAULT repeat('x', 60),"
        " due int DEFAULT (random() * 1000000000)::int)",
        f"INSERT INTO jobs (owner) SELECT n % 1000 FROM generate_series(1, {rows}) n",
        "ALTER TABLE jobs ADD PRIMARY KEY (id)",
        "CREATE INDEX jobs_due ON jobs (due)",
        "CREATE INDEX jobs_owner ON jobs (owner)",
        "ANALYZE jobs",
    )


def total_megabytes(server: Server) -> float:
    return int(server.sql("SELECT pg_total_relation_size('jobs')")) / 1e6


def size_over_rebuilt(server: Server, index: str) -> float:
    size = f"SELECT pg_relation_size('{index}')"
    before, after = server.sql(size, f"REINDEX INDEX {index}", size).split()
    return int(before) / int(after)


def hold_snapshot(server: Server, seconds: float) -> None:
    begin, end = (part * seconds for part in SNAPSHOT_SPAN)
    time.sleep(begin)
    server.sql(
        "BEGIN ISOLATION LEVEL REPEATABLE READ",
        "SELECT count(*) FROM jobs",
        f"SELECT pg_sleep({end - begin})",
        "COMMIT",
    )


def churn(server: Server, case: Case, options: argparse.Namespace) -> History:
    say(f"{case.title}: {server.name}")
    seconds = options.minutes * 60
    step_s = seconds / POINTS_A_CHART
    load(server, options.rows)
    megabytes = [(0.0, total_megabytes(server))]
    work = pgbench.Load(options.clients, "prepared", script=case.script.format(rows=options.rows))
    with pgbench.background(server, work, 0) as transactions, ThreadPoolExecutor(1) as reader:
        start = time.time()
        snapshot = reader.submit(hold_snapshot, server, seconds) if case.holds_snapshot else None
        for point in range(1, POINTS_A_CHART + 1):
            time.sleep(max(0, start + point * step_s - time.time()))
            megabytes.append((time.time() - start, total_megabytes(server)))
        if snapshot:
            snapshot.result()

    counts = Counter(int((each.ended_at - start) / step_s) for each in transactions)
    tps = [((point + 0.5) * step_s, counts[point] / step_s) for point in range(POINTS_A_CHART)]
    worst_index_ratio = max(size_over_rebuilt(server, index) for index in INDEXES)
    server.sql("DROP TABLE jobs")
    return History(megabytes, tps, worst_index_ratio)


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for name in options.cases:
        case = CASES[name]
        histories = {server.name: churn(server, case, options) for server in engines}
        title = f"{case.title}, {options.rows:,} rows, {options.minutes:g} minutes"
        panels = {
            "MB, table and indexes": {who: each.megabytes for who, each in histories.items()},
            "transactions a second": {who: each.tps for who, each in histories.items()},
        }
        begin, end = (part * options.minutes * 60 for part in SNAPSHOT_SPAN)
        spans = {engines.sapwood.name: (begin, end)} if case.holds_snapshot else None
        charts.draw_over_time(options.charts / f"churn-{name}.svg", title, panels, spans)
        summaries = {who: [each.summary()] for who, each in histories.items()}
        yield Comparison(title, summaries, [(engines.sapwood.name, engines.postgres.name)])


BENCHMARK = Benchmark("size and throughput over a long run with no VACUUM", add_options, run)
