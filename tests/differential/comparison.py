"""Runs a seed's statements on PostgreSQL and on Sapwood, and reports where they differ."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from differential.script import Script
from differential.statement import Role, Statement
from harness.servers import PATIENCE_S, Server
from harness.sql_session import Outcome, SqlSession

STATEMENTS_PER_SEED = 500
FIRST_USER_OID = 16384


@dataclass
class Tally:
    statements: int = 0
    with_rows: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    differences: list[str] = field(default_factory=list)


class Side:
    """A connection, which works in a new schema of its own."""

    def __init__(self, server: Server, name: str, work_mem: str, is_tuned: bool) -> None:
        self.name = f"{name}, work_mem {work_mem}"
        self.is_tuned = is_tuned
        self._schema = name
        self.session = SqlSession(server.conninfo)
        self.run("CREATE EXTENSION IF NOT EXISTS pg_trgm")
        self.run(f"CREATE SCHEMA {name}; SET search_path = {name}, public")
        self.run(f"SET work_mem = '{work_mem}'; SET synchronous_commit = off")
        # Then an endless statement is reported like any other difference.
        self.run(f"SET statement_timeout = '{PATIENCE_S / 2}s'")

    def run(self, sql: str) -> None:
        self.session.send(sql)
        outcome = self.session.receive()
        if outcome.sqlstate is not None:
            raise RuntimeError(f"{self.name}: {sql}: {outcome.sqlstate} {outcome.error_text}")

    def close(self) -> None:
        self.run("ROLLBACK")
        self.run(f"DROP SCHEMA {self._schema} CASCADE")
        self.session.close()


def _summary(outcome: Outcome) -> str:
    if outcome.sqlstate is not None:
        return f"error {outcome.sqlstate}"
    types = [oid if oid < FIRST_USER_OID else "user type" for oid in outcome.types]
    return f"count {outcome.count}, columns {list(zip(outcome.names, types))}"


def describe_difference(ours: Outcome, theirs: Outcome, in_order: bool) -> str | None:
    our_rows, their_rows = Counter(ours.rows or []), Counter(theirs.rows or [])
    if _summary(ours) == _summary(theirs) and our_rows == their_rows:
        return "the rows are in another order" if in_order and ours.rows != theirs.rows else None
    return "\n".join(
        f"  {name}: {_summary(outcome)} {outcome.error_text} {list(extra.elements())[:4]}"
        for name, outcome, extra in [
            ("Sapwood", ours, our_rows - their_rows),
            ("PostgreSQL", theirs, their_rows - our_rows),
        ]
    )


@contextlib.contextmanager
def _sides(seed: int, sapwood: Server, postgres: Server) -> Iterator[list[Side]]:
    """The oracle comes first. Seeds take turns at which of the others has little memory."""
    memories = ["64kB", "64MB"] if seed % 2 else ["64MB", "64kB"]
    sides = [
        Side(postgres, "oracle", "64MB", is_tuned=False),
        Side(sapwood, "plain", memories[0], is_tuned=False),
        Side(sapwood, "indexed", memories[1], is_tuned=True),
    ]
    yield sides
    for side in sides:
        side.close()


def _compare(statement: Statement, sides: list[Side], tally: Tally) -> str | None:
    for side in sides:
        side.session.send(statement.sql)
    expected, *outcomes = [side.session.receive() for side in sides]
    tally.statements += 1
    tally.with_rows += bool(expected.rows)
    if expected.sqlstate is not None:
        tally.errors[expected.sqlstate] += 1
    for side, outcome in zip(sides[1:], outcomes):
        in_order = statement.role is Role.COMPARED_IN_ORDER
        if difference := describe_difference(outcome, expected, in_order):
            return f"({side.name}):\n{statement.sql}\n{difference}"
    return None


def compare_seed(seed: int, sapwood: Server, postgres: Server, tally: Tally) -> None:
    with _sides(seed, sapwood, postgres) as sides:
        for number, statement in enumerate(Script(seed).statements(STATEMENTS_PER_SEED)):
            if statement.role in (Role.SETUP, Role.TUNING):
                for side in sides:
                    if statement.role is Role.SETUP or side.is_tuned:
                        side.run(statement.sql)
            elif difference := _compare(statement, sides, tally):
                tally.differences.append(f"seed {seed}, statement {number} {difference}")
                if not statement.sql.startswith(("SELECT", "(")):
                    return  # The data may differ from here on.
