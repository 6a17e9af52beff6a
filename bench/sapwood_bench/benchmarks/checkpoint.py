"""TPC-B at one fixed rate across checkpoints: latency, and the bytes that durability costs.

A run is a few cycles of load, each with a CHECKPOINT that begins halfway. Latency counts from when
a transaction was due, so a stall shows in all that queue behind it.

Sapwood compresses its copies of pages, so PostgreSQL is measured both with and without that.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from .. import pgbench
from ..results import P99, TPS, Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, positive

LOG_BYTES = Metric("log bytes/txn", 0)
CYCLES = 2
CLIENTS = 8
# Of the slower engine's full rate.
SHARE_OF_RATE = 0.5


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rate", type=positive, help="transactions a second (default: half the slower engine's)"
    )


def sample(server: Server, load: pgbench.Load, cycle_s: int) -> Sample:
    # Between two of these, each engine has paid in full for the pages that it changed.
    server.sql("CHECKPOINT")
    bytes_before, started = server.log_bytes(), time.monotonic()
    with pgbench.background(server, load, 0) as transactions:
        for cycle in range(CYCLES):
            time.sleep(max(0, started + (cycle + 0.5) * cycle_s - time.monotonic()))
            server.sql("CHECKPOINT")
        time.sleep(max(0, started + CYCLES * cycle_s - time.monotonic()))
    seconds = time.monotonic() - started
    server.sql("CHECKPOINT")
    latencies = sorted(each.latency_ms for each in transactions)
    return {
        TPS: len(latencies) / seconds,
        P99: latencies[int(len(latencies) * 0.99)],
        LOG_BYTES: (server.log_bytes() - bytes_before) / len(latencies),
    }


def choose_rate(engines: Engines) -> int:
    full_rates = (pgbench.measure(server, pgbench.Load(CLIENTS), 5)[TPS] for server in engines)
    return int(min(full_rates) * SHARE_OF_RATE)


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for server in engines:
        pgbench.initialize(server, options.scale)
    rate = options.rate or choose_rate(engines)
    title = f"TPC-B, scale {options.scale}, {rate} a second, a checkpoint each {options.seconds} s"
    load = pgbench.Load(CLIENTS, rate=rate)
    take = partial(sample, load=load, cycle_s=options.seconds)
    compressing = replace(load, session={"wal_compression": "lz4"})
    rivals = dict(engines.rivals(take))
    rivals[f"{engines.postgres.name}, LZ4"] = partial(take, engines.postgres, load=compressing)
    ours, *peers = rivals
    yield compare(title, rivals, options.rounds, [(ours, peer) for peer in peers])


BENCHMARK = Benchmark("latency and log volume across checkpoints", add_options, run)
