"""INSERT ... ON CONFLICT under each method, beside the plain statement with the same effect."""

import argparse
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from .. import pgbench
from ..processes import cpu_seconds
from ..results import CPU_SECONDS, SECONDS, Comparison, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases, positive

METHODS = ("leaf_lock", "promise", "auto")
ON_CONFLICT = " ON CONFLICT (k) DO UPDATE SET v = excluded.v"

INSERT_NEW = "INSERT INTO kv (v) VALUES (1)"
UPDATE_OLD = "UPDATE kv SET v = 1 WHERE k = :k"
UPSERT_OLD = "INSERT INTO kv VALUES (:k, 1)" + ON_CONFLICT
INSERT_ALL = "INSERT INTO kv SELECT g, 1 FROM generate_series(1, {rows}) g"


@dataclass(frozen=True)
class Case:
    """`{rows}` in a statement stands for --rows."""

    title: str
    plain: str
    upsert: str
    preloaded: bool = True
    # One large statement on a logged table, where the others are scripts for many clients.
    bulk: bool = False


def on_drawn_key(statement: str, keys: str = "{rows}") -> str:
    return f"\\set k random(1, {keys})\n{statement};\n"


def either(first: str, second: str) -> str:
    return f"\\if random(0, 1) = 0\n{first};\n\\else\n{second}\\endif\n"


CASES = {
    "insert": Case("Always inserting", INSERT_NEW, INSERT_NEW + ON_CONFLICT, preloaded=False),
    "update": Case("Always updating", on_drawn_key(UPDATE_OLD), on_drawn_key(UPSERT_OLD)),
    "mixed": Case(
        "Half inserting, half updating",
        either(INSERT_NEW, on_drawn_key(UPDATE_OLD)),
        either(INSERT_NEW + ON_CONFLICT, on_drawn_key(UPSERT_OLD)),
    ),
    "hot": Case("Ten hot keys", on_drawn_key(UPDATE_OLD, "10"), on_drawn_key(UPSERT_OLD, "10")),
    "bulk-insert": Case(
        "One statement, inserting", INSERT_ALL, INSERT_ALL + ON_CONFLICT, preloaded=False, bulk=True
    ),
    "bulk-update": Case(
        "One statement, updating", "UPDATE kv SET v = 1", INSERT_ALL + ON_CONFLICT, bulk=True
    ),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument("--clients", type=positive, default=8, help="default: 8")
    parser.add_argument("--mode", choices=("simple", "extended", "prepared"), default="prepared")
    parser.add_argument("--rows", type=positive, default=1_000_000, help="default: a million")


def sample(
    server: Server,
    template: str,
    session: Mapping[str, str],
    case: Case,
    options: argparse.Namespace,
) -> Sample:
    kind = "TABLE" if case.bulk else "UNLOGGED TABLE"
    server.sql(f"CREATE {kind} kv (k bigserial PRIMARY KEY, v int)")
    if case.preloaded:
        preload = f"INSERT INTO kv (v) SELECT 0 FROM generate_series(1, {options.rows})"
        server.sql(preload, "VACUUM ANALYZE kv")
    text = template.format(rows=options.rows)
    if case.bulk:
        cpu_before = cpu_seconds(server.pid)
        seconds = server.seconds_for(text, session)
        result = {SECONDS: seconds, CPU_SECONDS: cpu_seconds(server.pid) - cpu_before}
    else:
        load = pgbench.Load(options.clients, options.mode, script=text, session=session)
        result = pgbench.measure(server, load, options.seconds)
    server.sql("DROP TABLE kv")
    return result


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    sapwood, postgres = engines
    for name in options.cases:
        case = CASES[name]
        take = partial(sample, case=case, options=options)
        rivals = {"plain": partial(take, sapwood, case.plain, {})}
        for method in METHODS:
            rivals[method] = partial(take, sapwood, case.upsert, {"upsert_method": method})
        peer_plain, peer_upsert = f"{postgres.name} plain", f"{postgres.name} upsert"
        rivals[peer_plain] = partial(take, postgres, case.plain, {})
        rivals[peer_upsert] = partial(take, postgres, case.upsert, {})

        pairs = [("auto", other) for other in ("plain", "leaf_lock", "promise", peer_upsert)]
        shape = f"{options.rows:,} rows, logged" if case.bulk else f"{options.clients} clients"
        yield compare(f"{case.title}, {shape}", rivals, options.rounds, pairs)


BENCHMARK = Benchmark("upserts by each method, beside plain statements", add_options, run)
