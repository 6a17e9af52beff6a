"""CREATE INDEX CONCURRENTLY on pgbench_accounts, idle and under pgbench's own load."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from .. import pgbench
from ..results import SECONDS, Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases

TPS_DURING_BUILD = Metric("tps during the build", 0)
WARM_UP_S = 2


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


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES, default=["btree", "unique"])
    parser.add_argument(
        "--clients", type=int, nargs="+", default=[0, 8], help="0 means idle (default: 0 8)"
    )


def build(server: Server, case: Case, clients: int) -> Sample:
    if case.before:
        server.sql(*case.before)
    if clients == 0:
        sample = {SECONDS: server.seconds_for(case.statement)}
    else:
        sample = build_under_load(server, case, clients)
    server.sql("DROP INDEX built", *case.after)
    return sample


def build_under_load(server: Server, case: Case, clients: int) -> Sample:
    with pgbench.background(server, pgbench.Load(clients), WARM_UP_S) as transactions:
        seconds = server.seconds_for(case.statement)
        end = time.time()
    committed = sum(end - seconds <= each.ended_at <= end for each in transactions)
    return {SECONDS: seconds, TPS_DURING_BUILD: committed / seconds}


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for server in engines:
        pgbench.initialize(server, options.scale)
    for clients, name in product(options.clients, options.cases):
        load = f"under {clients} clients" if clients else "idle"
        yield compare(
            f"{CASES[name].title}, built concurrently, scale {options.scale}, {load}",
            engines.rivals(partial(build, case=CASES[name], clients=clients)),
            options.rounds,
        )


BENCHMARK = Benchmark("concurrent index builds, idle and under load", add_options, run)
