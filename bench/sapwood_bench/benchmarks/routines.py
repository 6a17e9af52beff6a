"""Code that runs in the server: a loop, a function for each row, and an audit trigger."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ..results import SECONDS, Comparison, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases

ROWS = 1_000_000
AUDITED_ROWS = 200_000

SCHEMA = f"""
CREATE TABLE orders (id int, amount int, note text);
INSERT INTO orders SELECT n, n % 1000, 'order ' || n FROM generate_series(1, {ROWS}) n;
CREATE TABLE accounts (id int PRIMARY KEY, balance int, note text);
CREATE TABLE audit (at timestamptz, operation text, account int, balance int);

CREATE FUNCTION longest_collatz(upto int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE n bigint; steps int; longest int := 0;
BEGIN
  FOR start IN 1..upto LOOP
    n := start;
    steps := 0;
    WHILE n > 1 LOOP
      IF n % 2 = 0 THEN n := n / 2; ELSE n := 3 * n + 1; END IF;
      steps := steps + 1;
    END LOOP;
    longest := greatest(longest, steps);
  END LOOP;
  RETURN longest;
END $$;

CREATE FUNCTION fee(amount int, note text) RETURNS int LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  IF note LIKE '%0' THEN RETURN 0; END IF;
  RETURN 5 + amount / 100;
END $$;

CREATE FUNCTION record_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO audit VALUES (now(), TG_OP, NEW.id, NEW.balance);
  RETURN NULL;
END $$;
CREATE TRIGGER audited AFTER INSERT ON accounts FOR EACH ROW EXECUTE FUNCTION record_change();
"""


@dataclass(frozen=True)
class Case:
    title: str
    statement: str


CASES = {
    "loop": Case("A PL/pgSQL loop of 5 million rounds", "SELECT longest_collatz(50000)"),
    "function": Case(
        f"A function for each of {ROWS:,} rows", "SELECT sum(fee(amount, note)) FROM orders"
    ),
    "trigger": Case(
        f"{AUDITED_ROWS:,} inserts through an audit trigger",
        f"INSERT INTO accounts SELECT * FROM orders WHERE id <= {AUDITED_ROWS}",
    ),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)


def measure(server: Server, case: Case) -> Sample:
    server.sql("TRUNCATE accounts, audit")
    started = time.monotonic()
    server.sql(case.statement)
    return {SECONDS: time.monotonic() - started}


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for server in engines:
        server.sql(SCHEMA, "VACUUM ANALYZE")
    for name in options.cases:
        rivals = engines.rivals(partial(measure, case=CASES[name]))
        yield compare(CASES[name].title, rivals, options.rounds)


BENCHMARK = Benchmark("PL/pgSQL loops, functions and triggers", add_options, run)
