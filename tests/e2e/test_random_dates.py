"""Random dates, intervals and format templates give PostgreSQL's answer, or its SQLSTATE."""

import os
from random import Random

import psycopg
import pytest

from differential.dates import GENERATORS, SESSION_ZONES

# For a longer run.
CASES_PER_ZONE = int(os.environ.get("SAPWOOD_DATE_CASES", "80"))


def outcome(connection, expression):
    try:
        return "value", connection.execute(f"SELECT ({expression})::text").fetchone()[0]
    except psycopg.DatabaseError as error:
        return "error", error.sqlstate


@pytest.mark.parametrize("generate", GENERATORS)
def test_random_expressions_agree_with_postgres(generate, sapwood, postgres):
    rng = Random(generate.__name__)
    differences = []
    values = 0
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for zone in SESSION_ZONES:
            for connection in ours, theirs:
                connection.execute(f"SET TIME ZONE '{zone}'")
            for _ in range(CASES_PER_ZONE):
                expression = generate(rng)
                got, expected = outcome(ours, expression), outcome(theirs, expression)
                values += expected[0] == "value"
                if got != expected:
                    differences.append(f"in {zone}, {expression} gives {got}, not {expected}")
    assert not differences, "\n".join(differences)
    # Agreeing on nothing but errors would prove little.
    assert values > len(SESSION_ZONES) * CASES_PER_ZONE / 5


@pytest.mark.parametrize("catalog", [
    "SELECT abbrev FROM pg_timezone_abbrevs",
    "SELECT name FROM pg_timezone_names WHERE name !~ '^(posix/|localtime)'",
])
def test_every_zone_agrees_with_postgres(catalog, sapwood, postgres):
    query = """
        SELECT zone, t, (t AT TIME ZONE zone)::text, (t::timestamptz AT TIME ZONE zone)::text
        FROM unnest(%s::text[]) zone,
             generate_series(timestamp '1880-01-15', '2050-01-01', '19 years 5 months') t
        ORDER BY zone, t"""
    with sapwood.connect() as ours, postgres.connect() as theirs:
        zones = [zone for (zone,) in theirs.execute(catalog)]
        assert len(zones) > 100
        assert ours.execute(query, [zones]).fetchall() == theirs.execute(query, [zones]).fetchall()
