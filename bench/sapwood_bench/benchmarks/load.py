"""The whole of `pgbench -i`: COPY, VACUUM and the primary keys."""

import argparse
import time
from collections.abc import Iterator
from functools import partial

from .. import pgbench, processes
from ..results import CPU_SECONDS, SECONDS, Comparison, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, no_options


def sample(server: Server, scale: int) -> Sample:
    cpu_before, started = processes.cpu_seconds(server.pid), time.monotonic()
    pgbench.initialize(server, scale)
    seconds = time.monotonic() - started
    cpu_seconds = processes.cpu_seconds(server.pid) - cpu_before
    tables = ", ".join(f"pgbench_{name}" for name in ("accounts", "branches", "history", "tellers"))
    server.sql(f"DROP TABLE {tables}", "CHECKPOINT")
    return {SECONDS: seconds, CPU_SECONDS: cpu_seconds}


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    rivals = engines.rivals(partial(sample, scale=options.scale))
    yield compare(f"pgbench -i, scale {options.scale}", rivals, options.rounds)


BENCHMARK = Benchmark("pgbench -i, whole", no_options, run)
