"""What a large or changing catalog costs: lookups, dumps, cached plans and long migrations."""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from .. import pgbench, programs
from ..results import SECONDS, Comparison, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases

# PostgreSQL's table of locks holds about this many for one transaction.
TABLES_PER_TRANSACTION = 200
JOINED_TABLES = 12

LOOKUP = """\\set n random(0, 199)
SELECT attname, format_type(atttypid, atttypmod), pg_get_expr(adbin, adrelid)
FROM pg_attribute LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
WHERE attrelid = ('t' || :n)::regclass AND attnum > 0;
SELECT indexrelid::regclass FROM pg_class c JOIN pg_index ON indrelid = c.oid
WHERE relname = ('t' || :n)::name;
"""

JOIN = "SELECT count(*) FROM t0 {} WHERE t0.id = 1".format(
    " ".join(f"JOIN t{n} ON t{n}.id = t{n - 1}.amount" for n in range(1, JOINED_TABLES))
)

# Paced, so that it takes as little as it can of the cores that the measured work needs.
OTHER_DDL = pgbench.Load(1, script="CREATE TEMP TABLE scratch (a int); DROP TABLE scratch", rate=50)


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)


def grow_to(engines: Engines, count: int) -> None:
    """Makes the tables t0, t1 and so on that are missing."""
    columns = "id int PRIMARY KEY, amount int DEFAULT 0 CHECK (amount >= 0), note text"
    for server in engines:
        present = int(server.sql("SELECT count(*) FROM pg_tables WHERE tablename ~ '^t[0-9]'"))
        for first in range(present, count, TABLES_PER_TRANSACTION):
            numbers = range(first, min(count, first + TABLES_PER_TRANSACTION))
            server.sql("".join(f"CREATE TABLE t{n} ({columns});" for n in numbers))
        server.sql("ANALYZE")


def beside_ddl(server: Server, is_wanted: bool) -> AbstractContextManager[object]:
    return pgbench.background(server, OTHER_DDL, warm_up_s=0.2) if is_wanted else nullcontext()


def join(server: Server, seconds: int, has_other_ddl: bool) -> Sample:
    with beside_ddl(server, has_other_ddl):
        return pgbench.measure(server, pgbench.Load(1, "prepared", script=JOIN), seconds)


def migrate(server: Server, statements: int) -> Sample:
    changes = [f"CREATE TYPE e{n} AS ENUM ('a')" for n in range(statements)]
    with beside_ddl(server, True):
        started = time.monotonic()
        server.sql("BEGIN", *changes, "ROLLBACK")
        return {SECONDS: time.monotonic() - started}


def dump(server: Server) -> Sample:
    started = time.monotonic()
    programs.run([server.clients / "pg_dump", "--schema-only"], env=server.environment())
    return {SECONDS: time.monotonic() - started}


def plans(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    grow_to(engines, JOINED_TABLES)
    for has_other_ddl, setting in ((False, "alone"), (True, "beside temporary tables")):
        rivals = engines.rivals(partial(join, seconds=options.seconds, has_other_ddl=has_other_ddl))
        yield compare(f"A prepared {JOINED_TABLES}-way join, {setting}", rivals, options.rounds)


def migrations(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for count in (1000, 4000):
        rivals = engines.rivals(partial(migrate, statements=count))
        title = f"A transaction of {count:,} DDL statements, beside temporary tables"
        yield compare(title, rivals, options.rounds)


def growth(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    load = pgbench.Load(1, script=LOOKUP)
    lookups = engines.rivals(partial(pgbench.measure, load=load, seconds=options.seconds))
    grow_to(engines, 200)
    yield compare("A table's columns and indexes, among 200 tables", lookups, options.rounds)
    grow_to(engines, 2000)
    yield compare("pg_dump -s of 2,000 tables", engines.rivals(dump), options.rounds)
    grow_to(engines, 20_000)
    yield compare("A table's columns and indexes, among 20,000 tables", lookups, options.rounds)


# The catalog only grows, so they run in this order.
CASES: dict[str, Callable[[Engines, argparse.Namespace], Iterator[Comparison]]] = {
    "plans": plans,
    "migrations": migrations,
    "growth": growth,
}


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for name, case in CASES.items():
        if name in options.cases:
            yield from case(engines, options)


BENCHMARK = Benchmark("lookups, dumps, plans and DDL in a large catalog", add_options, run)
