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

Pairs = list[tuple[str, str]]

METHODS = ("leaf_lock", "promise", "auto")
ON_CONFLICT = " ON CONFLICT (k) DO UPDATE SET v = excluded.v"

INSERT_NEW = "INSERT INTO {table} (v) VALUES (1)"
UPDATE_OLD = "UPDATE {table} SET v = 1 WHERE k = :k"
UPSERT_OLD = "INSERT INTO {table} VALUES (:k, 1)" + ON_CONFLICT
UPDATE_ALL = "UPDATE {table} SET v = 1"
INSERT_ALL = "INSERT INTO {table} SELECT g, 1 FROM generate_series(1, {rows}) g"


@dataclass(frozen=True)
class Case:
    """In a statement, `{table}` stands for its table and `{rows}` for --rows."""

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
        "One statement, updating", UPDATE_ALL, INSERT_ALL + ON_CONFLICT, bulk=True
    ),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument("--clients", type=positive, default=8, help="default: 8")
    parser.add_argument("--mode", choices=("simple", "extended", "prepared"), default="prepared")
    parser.add_argument("--rows", type=positive, default=1_000_000, help="default: a million")


@dataclass(frozen=True)
class Rival:
    server: Server
    statement: str
    method: str | None = None

    @property
    def session(self) -> dict[str, str]:
        return {"upsert_method": self.method} if self.method else {}


def create(server: Server, table: str, case: Case, rows: int) -> None:
    kind = "TABLE" if case.bulk else "UNLOGGED TABLE"
    server.sql(f"CREATE {kind} {table} (k bigserial PRIMARY KEY, v int)")
    if case.preloaded:
        preload = f"INSERT INTO {table} (v) SELECT 0 FROM generate_series(1, {rows})"
        server.sql(preload, f"VACUUM ANALYZE {table}")


def run_once(rival: Rival, case: Case, rows: int) -> Sample:
    server = rival.server
    create(server, "kv", case, rows)
    cpu_before = cpu_seconds(server.pid)
    seconds = server.seconds_for(rival.statement.format(table="kv", rows=rows), rival.session)
    sample = {SECONDS: seconds, CPU_SECONDS: cpu_seconds(server.pid) - cpu_before}
    server.sql("DROP TABLE kv")
    return sample


def compare_statements(
    case: Case, rivals: Mapping[str, Rival], pairs: Pairs, options: argparse.Namespace
) -> Comparison:
    samplers = {name: partial(run_once, each, case, options.rows) for name, each in rivals.items()}
    return compare(f"{case.title}, {options.rows:,} rows, logged", samplers, options.rounds, pairs)


def compare_loads(
    case: Case, rivals: Mapping[str, Rival], pairs: Pairs, options: argparse.Namespace
) -> Comparison:
    """The machine's speed drifts by more than the rivals differ, so they take one-second turns."""
    tables = {name: f"kv{number}" for number, name in enumerate(rivals)}
    samplers = {}
    for name, rival in rivals.items():
        create(rival.server, tables[name], case, options.rows)
        script = rival.statement.format(table=tables[name], rows=options.rows)
        load = pgbench.Load(options.clients, options.mode, script=script, session=rival.session)
        samplers[name] = partial(pgbench.measure, rival.server, load, 1)
    title = f"{case.title}, {options.clients} clients"
    comparison = compare(title, samplers, options.rounds * options.seconds, pairs)
    for name, rival in rivals.items():
        rival.server.sql(f"DROP TABLE {tables[name]}")
    return comparison


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    sapwood, postgres = engines
    peer_upsert = f"{postgres.name} upsert"
    pairs = [("auto", other) for other in ("plain", "leaf_lock", "promise", peer_upsert)]
    for name in options.cases:
        case = CASES[name]
        rivals = {
            "plain": Rival(sapwood, case.plain),
            **{method: Rival(sapwood, case.upsert, method) for method in METHODS},
            f"{postgres.name} plain": Rival(postgres, case.plain),
            peer_upsert: Rival(postgres, case.upsert),
        }
        yield (compare_statements if case.bulk else compare_loads)(case, rivals, pairs, options)


BENCHMARK = Benchmark("upserts by each method, beside plain statements", add_options, run)
