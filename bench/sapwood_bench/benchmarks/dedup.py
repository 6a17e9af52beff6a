"""What deduplication costs and saves under pgbench, on Sapwood alone.

Every index is rebuilt before each run. `off` runs twice a round, and the difference between those
two is the noise against which to read the difference between `on` and `off`.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from .. import pgbench
from ..results import TPS, Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Engines, StandaloneBenchmark, add_cases, positive

INDEX_MB = Metric("MB of the index", 1)
PRIMARY_KEYS = [f"pgbench_{table}_pkey" for table in ("accounts", "branches", "tellers")]
SETTING_OF_RIVAL = {"on": "on", "off": "off", "off again": "off"}
PAIRS = [("on", "off"), ("off again", "off")]


@dataclass(frozen=True)
class Case:
    title: str
    measured_index: str
    extra_index: str | None = None


CASES = {
    "plain": Case("Plain pgbench", "pgbench_accounts_pkey"),
    "abalance": Case(
        "With an index on abalance",
        "by_abalance",
        "CREATE INDEX by_abalance ON pgbench_accounts (abalance)",
    ),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument(
        "--clients", type=positive, nargs="+", default=[8, 16, 32], help="default: 8 16 32"
    )


def measure(server: Server, case: Case, setting: str, clients: int, seconds: int) -> Sample:
    for index in sorted({*PRIMARY_KEYS, case.measured_index}):
        server.sql(
            f"ALTER INDEX {index} SET (deduplicate_items = {setting})", f"REINDEX INDEX {index}"
        )
    sample = pgbench.measure(server, pgbench.Load(clients), seconds)
    size = int(server.sql(f"SELECT pg_relation_size('{case.measured_index}')"))
    return {TPS: sample[TPS], INDEX_MB: size / 1e6}


def run(options: argparse.Namespace) -> Iterator[Comparison]:
    server = Engines.from_options(options).sapwood
    with server.running(options.data_parent):
        for name in options.cases:
            case = CASES[name]
            pgbench.initialize(server, options.scale)
            if case.extra_index:
                server.sql(case.extra_index)
            for clients in options.clients:
                rivals = {
                    rival: partial(measure, server, case, setting, clients, options.seconds)
                    for rival, setting in SETTING_OF_RIVAL.items()
                }
                title = f"{case.title}, scale {options.scale}, {clients} clients"
                yield compare(title, rivals, options.rounds, PAIRS)


BENCHMARK = StandaloneBenchmark("pgbench with deduplicate_items on and off", add_options, run)
