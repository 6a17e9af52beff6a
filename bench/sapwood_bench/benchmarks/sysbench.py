"""sysbench's oltp_read_write, with durable commits."""

import argparse
import re
import shutil
from collections.abc import Iterator
from functools import partial

from .. import processes
from ..programs import BenchError, run, say
from ..results import CPU_PER_TRANSACTION, P99, PEAK_MEMORY, TPS, Comparison, Sample, compare
from ..servers import HOST, Server
from .benchmark import Benchmark, Engines, positive

TABLES = 4


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clients", type=positive, default=8, help="default: 8")
    parser.add_argument(
        "--rows", type=positive, default=250_000, help=f"in each of {TABLES} (default: 250,000)"
    )


def sysbench(server: Server, options: argparse.Namespace, *words: str) -> str:
    address = [f"--pgsql-host={HOST}", f"--pgsql-port={server.port}"]
    account = ["--db-driver=pgsql", "--pgsql-user=postgres", "--pgsql-db=postgres"]
    size = [f"--tables={TABLES}", f"--table-size={options.rows}"]
    command = ["sysbench", "oltp_read_write", *address, *account, *size, *words]
    return run(command, env=server.environment())


def sample(server: Server, options: argparse.Namespace) -> Sample:
    flags = [f"--threads={options.clients}", f"--time={options.seconds}", "--percentile=99"]
    cpu_before = processes.cpu_seconds(server.pid)
    with processes.watching_memory(server.pid) as megabytes:
        output = sysbench(server, options, *flags, "run")
    cpu_seconds = processes.cpu_seconds(server.pid) - cpu_before
    count, rate = re.findall(r"transactions:\s*(\d+)\s*\(([\d.]+)", output)[0]
    return {
        TPS: float(rate),
        P99: float(re.findall(r"99th percentile:\s*([\d.]+)", output)[0]),
        CPU_PER_TRANSACTION: cpu_seconds / int(count) * 1e6,
        PEAK_MEMORY: max(megabytes),
    }


def run_rounds(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    if shutil.which("sysbench") is None:
        raise BenchError("This benchmark needs the package sysbench.")
    for server in engines:
        say(f"Loading {server.name}")
        sysbench(server, options, "prepare")
        server.sql("VACUUM ANALYZE")
    title = f"oltp_read_write, {TABLES} tables of {options.rows:,} rows, {options.clients} clients"
    yield compare(title, engines.rivals(partial(sample, options=options)), options.rounds)


BENCHMARK = Benchmark("sysbench's oltp_read_write", add_options, run_rounds)
