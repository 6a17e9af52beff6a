"""Damages the SQL of our own tests, and expects PostgreSQL's syntax errors at its positions."""

import contextlib

import pytest

from harness.servers import ROOT
from syntax.comparison import Comparison, Tally, Verdict
from syntax.parsers import LibraryParser, ServerParser, is_refused
from syntax.scripts import mutants, read_scripts, split

TESTS = ROOT / "tests"


@pytest.mark.parametrize("folder, count", [("sql", 1), ("syntax", 100)])
def test_mutants(sapwood, postgres, folder, count):
    with Comparison(sapwood) as comparison, contextlib.closing(postgres.connect()) as connection:
        oracle = ServerParser(connection)
        tallies = [Tally(oracle), Tally(LibraryParser())]
        for name, statements in read_scripts(TESTS / folder):
            sound = [text for text in statements if len(text) < 300 and not oracle.parse(text)]
            # Each file has its own seed, so changing one leaves the others' cases as they are.
            for text in mutants(sound, count, seed=name):
                comparison.add(text, tallies)
    for tally in tallies:
        assert tally.differences == []
        total = tally.verdicts.total()
        assert total / 2 < tally.verdicts[Verdict.SAME_ERROR] < total
        assert tally.verdicts[Verdict.UNREAD] < total / 100


def test_missing_features_are_refused(sapwood):
    statements = list(split((TESTS / "syntax/refused.sql").read_text()))
    assert statements
    with sapwood.connect() as connection:
        assert [text for text in statements if not is_refused(connection, text)] == []


def test_scripts_are_split_as_psql_splits_them():
    script = (
        "SELECT ';', $a$ ; $a$ -- ;\n;\n\\set x 1\nCOPY t FROM stdin;\n1\t'\n\\.\n"
        "CREATE PROCEDURE p() BEGIN ATOMIC SELECT 1; END; SELECT 2 \\gset\nSELECT (;)"
    )
    assert [text.strip() for text in split(script)] == [
        "SELECT ';', $a$ ; $a$ -- ;",
        "COPY t FROM stdin",
        "CREATE PROCEDURE p() BEGIN ATOMIC SELECT 1; END",
        "SELECT 2",
        "SELECT (;)",
    ]
