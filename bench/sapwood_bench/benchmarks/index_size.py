"""A B-tree's size on several kinds of key, grown by inserts and built in bulk.

Each index is also searched, many times within one statement, so that the protocol costs nothing.
"""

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

BYTES_A_ROW = Metric("bytes a row", 2)
LOOKUP = Metric("point lookup us", 2, is_time=True)
RANGE_SCAN = Metric("scan of 100 keys us", 2, is_time=True)

# For each kind of search: what it does for one key of the table, and for one key in how many.
SEARCHES = {
    LOOKUP: ("SELECT payload FROM keys WHERE k = probes.k LIMIT 1", 5),
    RANGE_SCAN: (
        "SELECT count(*) FROM (SELECT k FROM keys WHERE k >= probes.k ORDER BY k LIMIT 100) found",
        50,
    ),
}
BY_INDEX = {"enable_seqscan": "off", "enable_bitmapscan": "off"}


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


def grow(server: Server, case: Case, keys: Path) -> None:
    server.sql(
        "DROP TABLE IF EXISTS keys, probes",
        f"CREATE TABLE keys (payload int, k {case.type})",
        "CREATE INDEX keys_k ON keys (k)",
        f"\\copy keys FROM '{keys}'",
        "CREATE TABLE probes AS SELECT payload, k FROM keys ORDER BY md5(payload::text)",
        "VACUUM ANALYZE keys, probes",
    )


def measure(server: Server, rows: int) -> Sample:
    sample = {BYTES_A_ROW: int(server.sql("SELECT pg_relation_size('keys_k')")) / rows}
    for metric, (search, one_in) in SEARCHES.items():
        count = max(1, rows // one_in)
        statement = f"SELECT count(({search})) FROM (SELECT k FROM probes LIMIT {count}) probes"
        sample[metric] = server.seconds_for(statement, BY_INDEX) / count * 1e6
    return sample


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    rivals = engines.rivals(partial(measure, rows=options.rows))
    for name in options.cases:
        case = CASES[name]
        dice = random.Random(1)
        with tempfile.TemporaryDirectory() as folder:
            keys = Path(folder) / "keys"
            with keys.open("w") as out:
                for row in range(options.rows):
                    out.write(f"{row}\t{case.key_of_row(row, dice)}\n")
            for server in engines:
                grow(server, case, keys)
        title = f"{case.title}, {options.rows:,} rows"
        yield compare(f"{title}, grown by inserts", rivals, options.rounds)
        for server in engines:
            server.sql("REINDEX INDEX keys_k")
        yield compare(f"{title}, built in bulk", rivals, options.rounds)


BENCHMARK = Benchmark("B-tree size and search speed for several kinds of key", add_options, run)
