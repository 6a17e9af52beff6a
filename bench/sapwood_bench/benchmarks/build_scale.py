"""Sapwood's index builds on a table that fits in memory, and on one with ten times the rows."""

import argparse
from collections.abc import Iterator
from functools import partial

from .. import pgbench, processes
from ..results import PEAK_MEMORY, SECONDS, Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Engines, StandaloneBenchmark, add_cases
from .index_build import CASES, Case

NS_PER_ROW = Metric("ns a row", 1, is_time=True)
ROWS_PER_SCALE = 100_000
# At the default scale the small table and its sort fit in these, and the large ones do not.
MEMORY = [("shared_buffers", "1GB"), ("maintenance_work_mem", "256MB")]


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, [name for name in CASES if name != "unique-beside"])


def build(server: Server, scale: int, case: Case) -> Sample:
    if case.before:
        server.sql(*case.before)
    processes.peak_mb(server.pid)
    seconds = server.seconds_for(case.statement)
    peak_mb = processes.peak_mb(server.pid)
    server.sql("DROP INDEX built", *case.after)
    ns_per_row = seconds * 1e9 / (scale * ROWS_PER_SCALE)
    return {SECONDS: seconds, NS_PER_ROW: ns_per_row, PEAK_MEMORY: peak_mb}


def run(options: argparse.Namespace) -> Iterator[Comparison]:
    options.settings = MEMORY + options.settings
    scales = (options.scale * 10, options.scale)
    servers = {scale: Engines.from_options(options).sapwood for scale in scales}
    large, small = servers.values()
    with large.running(options.data_parent), small.running(options.data_parent):
        for scale, server in servers.items():
            pgbench.initialize(server, scale)
            # So that the keys are not all zero.
            server.sql("UPDATE pgbench_accounts SET abalance = aid % 9973 WHERE aid % 50 = 0")
            server.sql("VACUUM", "CHECKPOINT")
        memory = ", ".join(f"{name} {large.settings[name]}" for name, _ in MEMORY)
        for name in options.cases:
            rivals = {
                f"scale {scale}": partial(build, server, scale, CASES[name])
                for scale, server in servers.items()
            }
            yield compare(f"{CASES[name].title}, idle, {memory}", rivals, options.rounds)


BENCHMARK = StandaloneBenchmark("index builds with ten times the rows", add_options, run)
