"""Patterns against PostgreSQL. `python3 -m differential.patterns`, in tests/, tries many more."""

import random

import pytest

from differential.patterns import KINDS, PatternTally, compare_case

CLASSES = "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit"


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_random_patterns_agree_with_postgres(kind, sapwood, postgres):
    tally = PatternTally()
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for seed in range(400):
            compare_case(kind(random.Random(seed)), ours, theirs, tally)
    assert not tally.differences, "\n".join(tally.differences)
    # Agreeing on nothing but errors and failures to match would prove little.
    assert tally.matched > tally.cases / 5


def test_classes_and_cases_hold_the_characters_that_postgres_gives_them(sapwood, postgres):
    text = "".join(map(chr, [*range(1, 0x3100), *range(0xA600, 0xD800, 7),
                             *range(0xE000, 0x110000, 97)]))
    patterns = [f"[[:{name}:]]+" for name in CLASSES.split()]
    patterns += [r"\y", r"[\D\s]+", "(?i)[[:upper:]]+", "(?i)[a-z]+", "(?i)[µ-ǅ]+", "(?i)[^α-ω]+",
                 r"(?i)[\u1e00-\U00010420]+"]
    query = "SELECT md5(regexp_replace(%s, %s, '<>', 'g'))"
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for pattern in patterns:
            answers = [side.execute(query, [text, pattern]).fetchone() for side in (ours, theirs)]
            assert answers[0] == answers[1], pattern


def test_a_dfa_that_outgrows_its_budget_still_agrees(sapwood, postgres):
    # Each pattern must remember 15 characters, one forward and the other backward.
    text = "".join(random.Random(1).choices("ab", k=40_000)) + "c"
    query = """SELECT regexp_instr(%(text)s, '[ab]*a[ab]{14}b', 1, 1, 1),
                      regexp_count(%(text)s, 'a(?=[ab]{14}a)')"""
    with sapwood.connect() as ours, postgres.connect() as theirs:
        answers = [side.execute(query, {"text": text}).fetchone() for side in (ours, theirs)]
    assert answers[0] == answers[1]
