"""Calls Sapwood's functions, operators, casts and aggregates on edge values, on both servers."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import psycopg

from differential.edge_values import EDGE_VALUES

Connection = psycopg.Connection[Any]

# What the polymorphic parameters of one call may stand for together.
POLYMORPHIC_TYPES = [
    {"element": "int4", "array": "_int4", "range": "int4range", "multirange": "int4multirange"},
    {"element": "text", "array": "_text"},
    {"element": "numeric", "array": "_numeric", "range": "numrange", "multirange": "nummultirange"},
    {"element": "float8", "array": "_float8"},
]
ROLES = {"any": "element", "anyelement": "element", "anynonarray": "element",
         "anycompatible": "element", "anyarray": "array", "anycompatiblearray": "array",
         "anyrange": "range", "anymultirange": "multirange"}


@dataclass(frozen=True)
class Routine:
    name: str
    # A letter of pg_proc.prokind, or "o" for an operator, or "c" for a cast to the type `name`.
    kind: str
    parameters: tuple[str, ...]


@dataclass(frozen=True)
class Traits:
    result: str
    volatility: str
    is_strict: bool
    returns_set: bool


def functions_of(connection: Connection) -> dict[Routine, Traits]:
    names = dict(connection.execute("SELECT oid, typname FROM pg_type").fetchall())
    rows = connection.execute(
        "SELECT proname, prokind, proargtypes::text, prorettype, provolatile, proisstrict,"
        " proretset FROM pg_proc"
    )
    return {
        Routine(name, kind, tuple(names[int(oid)] for oid in types.split())):
            Traits(names[result], *rest)
        for name, kind, types, result, *rest in rows
    }


def operators_of(connection: Connection) -> set[Routine]:
    names = dict(connection.execute("SELECT oid, typname FROM pg_type").fetchall())
    rows = connection.execute("SELECT oprname, oprleft, oprright FROM pg_operator")
    return {Routine(name, "o", tuple(names[oid] for oid in oids if oid)) for name, *oids in rows}


def shared_routines(ours: Connection, theirs: Connection) -> list[Routine]:
    """Those that both have, and whose results depend on nothing but their arguments."""
    their_functions = functions_of(theirs)
    routines = operators_of(ours) & operators_of(theirs)
    routines |= {
        routine for routine, traits in functions_of(ours).items()
        if routine in their_functions and routine.parameters and routine.kind != "w"
        and traits.volatility != "v"
    }
    routines |= {Routine(to, "c", (source,)) for source in EDGE_VALUES for to in EDGE_VALUES}
    return sorted(routines, key=repr)


def literal(text: str | None, type_name: str) -> str:
    spelled = "NULL" if text is None else "'" + text.replace("'", "''") + "'"
    return f'({spelled}::"{type_name}")'


def argument_lists(routine: Routine, dice: random.Random, limit: int) -> Iterator[list[str]]:
    """All of them, or `limit` for each choice of the polymorphic types."""
    choices = {
        tuple(types.get(ROLES[name], "") if name in ROLES else name for name in routine.parameters)
        for types in POLYMORPHIC_TYPES
    }
    for types in sorted(choices):
        if not all(name in EDGE_VALUES for name in types):
            continue
        pools = [[literal(text, name) for text in [None, *EDGE_VALUES[name]]] for name in types]
        if math.prod(map(len, pools)) <= limit:
            yield from map(list, itertools.product(*pools))
        else:
            yield from ([dice.choice(pool) for pool in pools] for _ in range(limit))


def aggregate_query(name: str, rows: Sequence[list[str]]) -> str:
    columns = ", ".join("ab"[:len(rows[0])])
    call = f"{name}({columns})"
    if name == "mode":
        call = "mode() WITHIN GROUP (ORDER BY a)"
    elif name.startswith("percentile"):
        call = f"{name}({rows[0][0]}) WITHIN GROUP (ORDER BY b)"
    values = ", ".join(f"({', '.join(row)})" for row in rows)
    return f"SELECT {call} FROM (VALUES {values}) AS given ({columns})"


def queries(routine: Routine, dice: random.Random, limit: int) -> Iterator[str]:
    lists = list(argument_lists(routine, dice, limit))
    for index, arguments in enumerate(lists):
        if routine.kind == "a":
            types = [argument.rsplit("::", 1)[1] for argument in arguments]
            alike = [row for row in lists if all(map(str.endswith, row, types))]
            yield aggregate_query(routine.name, [arguments, *dice.choices(alike, k=index % 4)])
        elif routine.kind == "o":
            yield " ".join(["SELECT", *arguments[:-1], routine.name, arguments[-1]])
        elif routine.kind == "c":
            yield f'SELECT {arguments[0]}::"{routine.name}"'
        else:
            yield f'SELECT pg_catalog."{routine.name}"({", ".join(arguments)})'


def outcome(connection: Connection, query: str) -> str | list[bytes | None]:
    """The SQLSTATE, or the text of each row."""
    result = connection.pgconn.exec_(query.encode())
    if state := result.error_field(psycopg.pq.DiagnosticField.SQLSTATE):
        return state.decode()
    assert connection.pgconn.status == psycopg.pq.ConnStatus.OK, query
    return [result.get_value(row, 0) for row in range(result.ntuples)]
