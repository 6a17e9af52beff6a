"""What a benchmark is given, and what it provides."""

import argparse
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..results import Comparison, Rivals, Sample
from ..servers import Server


class Engines(NamedTuple):
    """Both are running, each on an empty database."""

    sapwood: Server
    postgres: Server

    def rivals(self, sample: Callable[[Server], Sample]) -> Rivals:
        return {server.name: partial(sample, server) for server in self}


@dataclass(frozen=True)
class Benchmark:
    summary: str
    add_options: Callable[[argparse.ArgumentParser], None]
    run: Callable[[Engines, argparse.Namespace], Iterator[Comparison]]


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def add_cases(
    parser: argparse.ArgumentParser, cases: Mapping[str, object], default: list[str] | None = None
) -> None:
    parser.add_argument(
        "--cases",
        nargs="+",
        choices=list(cases),
        default=default or list(cases),
        help=f"default: {' '.join(default or ['all'])}",
    )
