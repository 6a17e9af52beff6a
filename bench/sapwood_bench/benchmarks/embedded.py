"""The embedded library against SQLite. bench/embedded/ holds the program that runs both."""

import argparse
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..programs import BenchError, build_sapwood, run
from ..results import SECONDS, Comparison, Metric, Sample, compare
from .benchmark import StandaloneBenchmark, add_cases, positive

PROGRAM = "sapwood_embedded_bench"
ENGINES = ("Sapwood", "SQLite")
RATE = Metric("a second", 0)

CASES = {
    "reads": "Point reads of {rows:,} rows, each in its own transaction",
    "batched-reads": "Point reads of {rows:,} rows, in one transaction",
    "inserts": "{rows:,} inserts in one transaction",
    "upserts": "{rows:,} upserts on random keys in one transaction",
    "commits": "Durable commits from 8 threads",
    "index-build": "B-tree build on {rows:,} random integers",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument("--rows", type=positive, default=1_000_000, help="default: a million")
    parser.add_argument("--cache-mb", type=positive, default=1024, help="default: 1024")
    parser.add_argument("--program", type=Path, help=f"default: build {PROGRAM}")


def build_program() -> Path:
    folder = build_sapwood().parent
    # Configuring again finds an SQLite that was installed since the last time.
    run(["cmake", folder])
    try:
        run(["cmake", "--build", folder, "--target", PROGRAM])
    except BenchError as error:
        raise BenchError(f"{error}\n{PROGRAM} needs the package libsqlite3-dev.") from None
    return folder / PROGRAM


def sample(
    program: Path, engine: str, case: str, options: argparse.Namespace, checksums: set[str]
) -> Sample:
    with tempfile.TemporaryDirectory(prefix="sapwood-bench-", dir=options.data_parent) as folder:
        sizes = map(str, (options.rows, options.seconds, options.cache_mb))
        operations, seconds, checksum = run([program, engine, case, folder, *sizes]).split()
    checksums.add(checksum)
    if len(checksums) > 1:
        raise BenchError(f"the engines disagree on the data of {case}")
    if case == "index-build":
        return {SECONDS: float(seconds)}
    return {RATE: int(operations) / float(seconds)}


def run_cases(options: argparse.Namespace) -> Iterator[Comparison]:
    program = (options.program or build_program()).resolve()
    for case in options.cases:
        checksums: set[str] = set()
        rivals = {
            engine: partial(sample, program, engine, case, options, checksums) for engine in ENGINES
        }
        title = CASES[case].format(rows=options.rows)
        yield compare(f"{title}, {options.cache_mb} MB of cache", rivals, options.rounds)


BENCHMARK = StandaloneBenchmark("The embedded library against SQLite", add_options, run_cases)
