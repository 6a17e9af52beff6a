"""The size of a B-tree on several kinds of key, built in bulk and grown by inserts."""

import argparse
import random
import tempfile
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..results import Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases, positive

BUILT = Metric("bytes a row, built", 2)
GROWN = Metric("bytes a row, grown", 2)


@dataclass(frozen=True)
class Case:
    title: str
    type: str
    key_of_row: Callable[[int, random.Random], object]


CASES = {
    "sequential": Case("Sequential int", "int", lambda row, _: row),
    "few": Case("Int, 5 values", "int", lambda _, dice: dice.randrange(5)),
    "scattered": Case(
        "Int, 10,000 scattered values", "int", lambda _, dice: dice.randrange(10_000)
    ),
    "numeric": Case(
        "Numeric, 1,000 values", "numeric(10,2)", lambda _, dice: f"{dice.randrange(1000)}.99"
    ),
    "url": Case(
        "48-byte URLs with a shared start",
        "text",
        lambda _, dice: f"https://www.example.com/catalog/{dice.getrandbits(64):016x}",
    ),
    "uuid": Case(
        "Random uuid", "uuid", lambda _, dice: uuid.UUID(int=dice.getrandbits(128), version=4)
    ),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument("--rows", type=positive, default=1_000_000, help="default: a million")


def sizes(server: Server, case: Case, keys: Path, rows: int) -> Sample:
    output = server.sql(
        f"CREATE TABLE keys (k {case.type})",
        "CREATE INDEX grown ON keys (k)",
        f"\\copy keys FROM '{keys}'",
        "CREATE INDEX built ON keys (k)",
        "SELECT pg_relation_size('built'), pg_relation_size('grown')",
        "DROP TABLE keys",
    )
    built, grown = output.split("|")
    return {BUILT: int(built) / rows, GROWN: int(grown) / rows}


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for name in options.cases:
        case = CASES[name]
        dice = random.Random(1)
        with tempfile.TemporaryDirectory() as folder:
            keys = Path(folder) / "keys"
            with keys.open("w") as out:
                out.writelines(f"{case.key_of_row(row, dice)}\n" for row in range(options.rows))
            rivals = engines.rivals(partial(sizes, case=case, keys=keys, rows=options.rows))
            # The same keys give the same size, so one round is enough.
            yield compare(f"{case.title}, {options.rows:,} rows", rivals, rounds=1)


BENCHMARK = Benchmark("B-tree size for several kinds of key", add_options, run)
