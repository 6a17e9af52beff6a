"""Functions, operators, casts, aggregates and binary forms agree with PostgreSQL on edge values.

Setting SAPWOOD_EDGE_CALLS to a few hundred makes the sample a sweep.
"""

import os
import random
import re

import psycopg

from differential.edge_values import EDGE_VALUES
from differential.function_calls import functions_of, literal, outcome, queries, shared_routines

CALLS_FOR_EACH_ROUTINE = int(os.environ.get("SAPWOOD_EDGE_CALLS", "4"))

# These read the catalog, patterns or templates, for which the pool has no meaningful values, or
# give endless rows.
LEFT_OUT = re.compile(
    r"^(_?pg_|has_|acl|current_|format_type|.*_description|reg|to_(char|number|date|timestamp|reg)"
    r"|make_|generate_series|time|date|interval|.*like|similar|!?~~?\*?$)"
)

# Queries on which the two may differ, and why.
KNOWN_DIFFERENCES = {
    r"""'(\\[23]..|é)'::"char"\)""": "PostgreSQL orders these bytes last, and lets them into text",
    r'"inet"\) - \(.-9223372036854775808': "PostgreSQL overflows as it negates the number",
    r'"ts_(parse|token_type)".*::"oid"': "PostgreSQL calls an unknown parser an internal error",
    r'"right".*-2147483648': "PostgreSQL overflows as it negates the count",
    r"\[(-2147483648|2147483646):": "PostgreSQL overflows at these bounds, or refuses them",
    r"(?=.*<->)(?=.*box).*(NaN|Infinity|e-?30|0000001)": "PostgreSQL measures to each side in turn",
    r"avg\(.*(e308|e200)": "PostgreSQL also sums the squares, which overflow",
    r"width_bucket.*(e\d|\d{19})": "PostgreSQL rounds or overflows when the bounds are far apart",
    r'convert.*(\(..?.?::"name"|éé|WIN1252.*LATIN1|LATIN1.*WIN1252)': "other sets of encodings",
    r"""_to_tsvector.*'\[\[\]\]'::"jsonb"\)\)$""": "PostgreSQL has an internal error there",
    r'::"xid"$': "PostgreSQL reads any text as an xid",
    r"""decode.*'YQ=a'""": "PostgreSQL ignores a digit after the padding",
    r"(repeat|pad|fill).*2147483647": "gigabytes of text or elements",
}


def is_pattern_search(routine):
    return routine.name == "substring" and routine.parameters[1] == "text"


def test_calls_agree(sapwood, postgres):
    differences, answered = [], 0
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for routine in shared_routines(ours, theirs):
            if LEFT_OUT.match(routine.name) or is_pattern_search(routine):
                continue
            for query in queries(routine, random.Random(repr(routine)), CALLS_FOR_EACH_ROUTINE):
                if any(re.search(pattern, query, re.DOTALL) for pattern in KNOWN_DIFFERENCES):
                    continue
                found, expected = outcome(ours, query), outcome(theirs, query)
                answered += isinstance(expected, list)
                if found != expected:
                    differences.append(f"{query}: {found!r}, not {expected!r}")
                if expected == "42846":  # There is no such cast.
                    break
    assert not differences, "\n".join(differences)
    assert answered > 2000


def test_functions_have_the_same_result_types_volatility_and_strictness(sapwood, postgres):
    # Stored indexes may hold the convert functions, so they stay immutable. For the rest, the
    # difference changes no result.
    exceptions = re.compile(r"convert|pg_|acldefault|age$|overlaps$")
    with sapwood.connect() as ours, postgres.connect() as theirs:
        found, expected = functions_of(ours), functions_of(theirs)
    shared = [routine for routine in found
              if routine in expected and routine.kind == "f" and not exceptions.match(routine.name)]
    assert len(shared) > 400
    assert {routine: found[routine] for routine in shared} == {
        routine: expected[routine] for routine in shared
    }


def read_binary(connection, type_name, data):
    """The value's text, or None if it is refused."""
    query = f'SELECT $1::"{type_name}"'.encode()
    result = connection.pgconn.exec_params(query, [data], param_formats=[1])
    assert connection.pgconn.status == psycopg.pq.ConnStatus.OK, (type_name, data)
    return result.get_value(0, 0) if result.ntuples else None


def test_binary_forms_agree_even_when_damaged(sapwood, postgres):
    dice = random.Random(0)
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for type_name, texts in EDGE_VALUES.items():
            for text in texts:
                query = f"SELECT {literal(text, type_name)}".encode()
                data, expected = (
                    connection.pgconn.exec_params(query, [], result_format=1).get_value(0, 0)
                    for connection in (ours, theirs)
                )
                # PostgreSQL gives an infinite numeric a scale of 32, which readers ignore.
                assert data == expected or ("Infinity" in text and "num" in type_name), query
                assert read_binary(ours, type_name, data) == read_binary(theirs, type_name, data)

                at = dice.randrange(len(data) + 1)
                damaged = data[:at] + bytes([dice.choice([0, 1, 0x80, 0xFF])]) + data[at + 1:]
                found = read_binary(ours, type_name, damaged)
                if found is not None:
                    assert "\0" not in found.decode()
                    assert found == read_binary(theirs, type_name, damaged), (type_name, damaged)
