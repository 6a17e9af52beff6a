"""The command line: options that all benchmarks share, and a subcommand for each."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from .benchmarks import BENCHMARKS, HEADLINE
from .benchmarks.benchmark import Benchmark, Engines, positive
from .programs import ROOT, BenchError
from .results import Comparison


def main() -> None:
    arguments = sys.argv[1:]
    if BENCHMARKS.keys() & set(arguments) or arguments in (["-h"], ["--help"]):
        plans = [_parser().parse_args(arguments)]
    else:
        plans = [_parser().parse_args([*words, *arguments]) for words in HEADLINE]
    try:
        _run(plans)
    except (BenchError, OSError) as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(plans: list[argparse.Namespace]) -> None:
    print(f"{len(os.sched_getaffinity(0))} cores, shared by everything that runs.")
    print("Figures are medians (lowest to highest). Ratios of times are speed-ups.", flush=True)
    finished = []
    for plan in plans:
        for comparison in _comparisons(plan):
            print(f"\n{comparison.as_table()}", flush=True)
            finished.append(comparison.as_json())
            if plan.json:
                plan.json.write_text(json.dumps({"comparisons": finished}, indent=2) + "\n")


def _comparisons(plan: argparse.Namespace) -> Iterator[Comparison]:
    benchmark = BENCHMARKS[plan.benchmark]
    if not isinstance(benchmark, Benchmark):
        yield from benchmark.run(plan)
        return
    engines = Engines.from_options(plan)
    settings = " ".join(f"{name}={value}" for name, value in engines.sapwood.settings.items())
    print(f"Both engines have {settings}", flush=True)
    with engines.sapwood.running(plan.data_parent), engines.postgres.running(plan.data_parent):
        yield from benchmark.run(engines, plan)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description="Measures Sapwood beside PostgreSQL, with equal memory and durability.",
        epilog="With no benchmark named, runs TPC-B and the B-tree builds. "
        "Options follow the benchmark's name; `bench/run tpcb --help` lists them.",
    )
    commands = parser.add_subparsers(dest="benchmark", metavar="BENCHMARK", required=True)
    for name, benchmark in BENCHMARKS.items():
        command = commands.add_parser(name, help=benchmark.summary, description=benchmark.summary)
        benchmark.add_options(command)
        _add_shared_options(command)
    return parser


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("all benchmarks").add_argument
    add("--scale", type=positive, default=50, help="pgbench's scale (default: 50)")
    add("--seconds", type=positive, default=15, help="length of a timed run (default: 15)")
    add("--rounds", type=positive, default=3, help="samples from each engine (default: 3)")
    add(
        "-c",
        dest="settings",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a setting for both engines",
    )
    add("--sapwood", type=Path, metavar="BINARY", help="default: build the release binary")
    add("--postgres-bin", type=Path, metavar="DIR", help="default: install PostgreSQL 18")
    add(
        "--data-parent",
        type=lambda text: Path(text).resolve(),
        default=Path("/var/tmp"),
        metavar="DIR",
        help="where the data folders go, on the disk to measure (default: /var/tmp)",
    )
    add("--json", type=Path, metavar="FILE", help="also write every sample there")
    add(
        "--charts",
        type=Path,
        default=ROOT / "build/charts",
        metavar="DIR",
        help="where charts go (default: build/charts)",
    )


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError("expected NAME=VALUE")
    return name, value
