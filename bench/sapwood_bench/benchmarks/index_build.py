"""CREATE INDEX CONCURRENTLY on pgbench_accounts, idle and under pgbench's own load."""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, product

from .. import pgbench
from ..charts import Series, draw_over_time
from ..programs import BenchError
from ..results import SECONDS, Comparison, CutShort, Metric, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases, positive

TPS_DURING_BUILD = Metric("tps meanwhile", 0)
XMIN_AGE = Metric("oldest xmin ms", 0, is_time=True)
# By the phrase of Sapwood's own report that gives each.
REPORTED = {
    r"the longest (\d+) ms": Metric("longest snapshot ms", 0, is_time=True),
    r"auxiliary (\d+) bytes": Metric("auxiliary bytes", 0),
}
BUILDERS_XMIN = "SELECT min(backend_xmin::text) FROM pg_stat_activity WHERE query LIKE 'CREATE %'"
WARM_UP_S = 2
COOL_DOWN_S = 0.5
WATCH_EVERY_S = 0.025
TPS_WINDOW_S = 0.1


@dataclass(frozen=True)
class Case:
    title: str
    key: str
    unique: bool = False
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    @property
    def statement(self) -> str:
        kind = "UNIQUE INDEX" if self.unique else "INDEX"
        return f"CREATE {kind} CONCURRENTLY built ON pgbench_accounts USING {self.key}"


CASES = {
    "btree": Case("B-tree on abalance", "btree (abalance)"),
    "unique": Case("Unique B-tree on aid", "btree (aid)", unique=True),
    "unique-beside": Case(
        "Unique B-tree on aid, beside an index on abalance",
        "btree (aid)",
        unique=True,
        before=("CREATE INDEX beside ON pgbench_accounts (abalance)",),
        after=("DROP INDEX beside",),
    ),
    "brin": Case("BRIN on abalance", "brin (abalance)"),
    "hash": Case("Hash on bid", "hash (bid)"),
    "gist": Case(
        "GiST on abalance", "gist (abalance)", before=("CREATE EXTENSION IF NOT EXISTS btree_gist",)
    ),
    "gin": Case(
        "GIN on abalance", "gin (abalance)", before=("CREATE EXTENSION IF NOT EXISTS btree_gin",)
    ),
}


@dataclass
class Timelines:
    """Each engine's latest build under load. Time counts from the build's start."""

    tps: dict[str, Series] = field(default_factory=dict)
    xmin_age: dict[str, Series] = field(default_factory=dict)
    builds: dict[str, tuple[float, float]] = field(default_factory=dict)


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument(
        "--clients", type=int, nargs="+", default=[0, 8, 50], help="0 is idle (default: 0 8 50)"
    )
    parser.add_argument(
        "--give-up",
        type=positive,
        default=300,
        metavar="SECONDS",
        help="cancel a longer build, and report a lower bound (default: 300)",
    )


def time_build(server: Server, case: Case, give_up_s: int) -> tuple[float, str]:
    """Returns the seconds, and what the server said about the build."""
    session = {"client_min_messages": "debug1", "statement_timeout": f"{give_up_s}s"}
    try:
        return server.seconds_and_notices(case.statement, session)
    except BenchError as error:
        if "statement timeout" not in str(error):
            raise
        return CutShort(give_up_s), ""


def build(server: Server, case: Case, clients: int, give_up_s: int, timelines: Timelines) -> Sample:
    if case.before:
        server.sql(*case.before)
    if clients == 0:
        sample = {SECONDS: time_build(server, case, give_up_s)[0]}
    else:
        sample = build_under_load(server, case, clients, give_up_s, timelines)
    server.sql("DROP INDEX IF EXISTS built", *case.after)
    return sample


def build_under_load(
    server: Server, case: Case, clients: int, give_up_s: int, timelines: Timelines
) -> Sample:
    with (
        server.watching(BUILDERS_XMIN, WATCH_EVERY_S) as xmins,
        pgbench.background(server, pgbench.Load(clients), WARM_UP_S) as transactions,
    ):
        seconds, notices = time_build(server, case, give_up_s)
        start = time.time() - seconds
        time.sleep(COOL_DOWN_S)

    commits = [each.ended_at - start for each in transactions]
    windows = Counter(moment // TPS_WINDOW_S for moment in commits)
    shown = range(int(-1 / TPS_WINDOW_S), int((seconds + COOL_DOWN_S) / TPS_WINDOW_S))
    ages = [(moment - start, age) for moment, age in ages_in_ms(xmins) if moment >= start - 1]
    timelines.tps[server.name] = [(n * TPS_WINDOW_S, windows[n] / TPS_WINDOW_S) for n in shown]
    timelines.xmin_age[server.name] = ages
    timelines.builds[server.name] = (0, seconds)

    sample = {
        SECONDS: seconds,
        TPS_DURING_BUILD: sum(0 <= moment <= seconds for moment in commits) / seconds,
        XMIN_AGE: max(age for _, age in ages),
    }
    for phrase, metric in REPORTED.items():
        if found := re.search(phrase, notices):
            sample[metric] = int(found[1])
    return sample


def ages_in_ms(xmins: list[tuple[float, str]]) -> Iterator[tuple[float, float]]:
    """How long the builder's xmin has stood still, at each reading."""
    for xmin, readings in groupby(xmins, key=lambda reading: reading[1]):
        moments = [moment for moment, _ in readings]
        yield from ((moment, (moment - moments[0]) * 1000 if xmin else 0) for moment in moments)


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for server in engines:
        pgbench.initialize(server, options.scale)
    for clients, name in product(options.clients, options.cases):
        load = f"under {clients} clients" if clients else "idle"
        title = f"{CASES[name].title}, scale {options.scale}, {load}"
        timelines = Timelines()
        take = partial(
            build, case=CASES[name], clients=clients, give_up_s=options.give_up, timelines=timelines
        )
        yield compare(title, engines.rivals(take), options.rounds)
        if clients:
            panels = {"commits a second": timelines.tps, "snapshot age, ms": timelines.xmin_age}
            path = options.charts / f"index-build-{name}-{clients}.svg"
            draw_over_time(path, title, panels, timelines.builds)


BENCHMARK = Benchmark("concurrent index builds, idle and under load", add_options, run)
