"""What a benchmark is given, and what it provides."""

import argparse
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..programs import build_sapwood, install_postgres
from ..results import Comparison, Rivals, Sample
from ..servers import Postgres, Sapwood, Server

# Both engines get these. Each syncs its log at every commit.
SETTINGS = {
    "shared_buffers": "4GB",
    "work_mem": "64MB",
    "maintenance_work_mem": "1GB",
    "max_wal_size": "8GB",
    "checkpoint_timeout": "30min",
    "max_connections": "200",
    "synchronous_commit": "on",
}


class Engines(NamedTuple):
    """A Benchmark is given both running, each on an empty database."""

    sapwood: Sapwood
    postgres: Postgres

    @staticmethod
    def from_options(options: argparse.Namespace) -> "Engines":
        postgres_bin = (options.postgres_bin or install_postgres()).resolve()
        binary = (options.sapwood or build_sapwood()).resolve()
        settings = SETTINGS | dict(options.settings)
        return Engines(Sapwood(binary, postgres_bin, settings), Postgres(postgres_bin, settings))

    def rivals(self, sample: Callable[[Server], Sample]) -> Rivals:
        return {server.name: partial(sample, server) for server in self}


@dataclass(frozen=True)
class Benchmark:
    summary: str
    add_options: Callable[[argparse.ArgumentParser], None]
    run: Callable[[Engines, argparse.Namespace], Iterator[Comparison]]


@dataclass(frozen=True)
class StandaloneBenchmark:
    """One that starts whatever it measures itself."""

    summary: str
    add_options: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], Iterator[Comparison]]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def no_options(parser: argparse.ArgumentParser) -> None:
    """For a benchmark that has only the shared ones."""


def add_cases(
    parser: argparse.ArgumentParser, cases: Collection[str], default: list[str] | None = None
) -> None:
    parser.add_argument(
        "--cases",
        nargs="+",
        choices=list(cases),
        default=default or list(cases),
        help=f"default: {' '.join(default or ['all'])}",
    )
