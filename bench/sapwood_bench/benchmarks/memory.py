"""Sapwood's resident memory: idle, for each idle connection, and over a long run of TPC-B."""

import argparse
import resource
import time
from collections.abc import Iterator

from .. import pgbench, processes
from ..charts import draw_over_time
from ..results import TPS, Comparison, Metric, Sample
from ..servers import Server
from .benchmark import Engines, StandaloneBenchmark, positive

IDLE = Metric("MB idle", 1)
PER_CONNECTION = Metric("KB an idle connection", 0)
CROWD_TPS = Metric("tps of all connections", 0)
BY_QUARTER = [Metric(f"peak MB, quarter {number}", 0) for number in (1, 2, 3, 4)]

# Smaller than the table, so that the pool is full and anything more shows.
POOL = ("shared_buffers", "256MB")
# Each client runs a query, and then sits.
SIT = "SELECT abalance FROM pgbench_accounts WHERE aid = 1;\n\\sleep 1 s\n"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--connections", type=positive, default=1000, help="default: 1,000")
    parser.add_argument("--minutes", type=float, default=10, help="of load (default: 10)")


def at_rest(server: Server, options: argparse.Namespace) -> Sample:
    server.restart(crash=False)
    idle_mb = processes.resident_mb(server.pid)
    with pgbench.background(server, pgbench.Load(options.connections, script=SIT), warm_up_s=5):
        connected_mb = processes.resident_mb(server.pid)
    crowd = pgbench.measure(server, pgbench.Load(options.connections), options.seconds)
    return {
        IDLE: idle_mb,
        PER_CONNECTION: (connected_mb - idle_mb) * 1024 / options.connections,
        CROWD_TPS: crowd[TPS],
    }


def under_load(server: Server, options: argparse.Namespace) -> list[float]:
    server.restart(crash=False)
    with pgbench.background(server, pgbench.Load(50), warm_up_s=0):
        with processes.watching_memory(server.pid) as megabytes:
            time.sleep(options.minutes * 60)
    return megabytes


def run(options: argparse.Namespace) -> Iterator[Comparison]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    options.settings = [POOL, ("max_connections", str(options.connections + 10)), *options.settings]
    server = Engines.from_options(options).sapwood
    with server.running(options.data_parent):
        pgbench.initialize(server, options.scale)
        title = f"{options.connections:,} connections, scale {options.scale}"
        yield Comparison(title, {server.name: [at_rest(server, options)]}, [])
        megabytes = under_load(server, options)

    title = f"TPC-B, 50 clients, shared_buffers {server.settings['shared_buffers']}"
    step_s = options.minutes * 60 / len(megabytes)
    series = [(number * step_s, value) for number, value in enumerate(megabytes)]
    draw_over_time(options.charts / "memory.svg", title, {"MB resident": {server.name: series}})
    length = len(megabytes) // len(BY_QUARTER)
    peaks = {
        metric: max(megabytes[number * length:][:length])
        for number, metric in enumerate(BY_QUARTER)
    }
    yield Comparison(f"{title}, {options.minutes:g} minutes", {server.name: [peaks]}, [])


BENCHMARK = StandaloneBenchmark("resident memory, idle and under load", add_options, run)
