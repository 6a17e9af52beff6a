"""Damages the SQL of our own tests, and expects PostgreSQL's syntax errors at its positions."""

import random
import re

from harness.servers import ROOT
from harness.sql_file import read_sql_file
from psycopg import pq

TOKEN = re.compile(r"[eE]?'(?:''|[^'])*'|\"[^\"]*\"|[\w$.]+|::|[<>=!~@#%^&|]+|\S")
INTRUDERS = "( ) [ ] , . * - = :: $1 1 1.5 'a' x not null as and in select with nulls".split()
# The whole text is parsed first, so this fails only if all is grammatical, and nothing else runs.
GUARD = "SELECT 1 / 0; "
GRAMMATICAL = "22012"
# PostgreSQL 18 takes these, and so does Sapwood.
NEWER_SYNTAX = re.compile("in FROM must have an alias|trailing junk after numeric literal")


def shared_statements(path):
    """Those that both servers run, as lists of tokens."""
    file = read_sql_file(path)
    texts = [record.sql for record in file.records if record.only is None and len(file.servers) > 1]
    return [TOKEN.findall(text) for text in texts if 0 < len(text) < 300]


def damaged_statements():
    """Each file has its own seed, so changing one leaves the cases of the others as they are."""
    for path in sorted((ROOT / "tests/sql").rglob("*.test")):
        statements, dice = shared_statements(path), random.Random(path.name)
        for tokens in statements:
            yield damaged(tokens, dice.choice(statements), dice)


def damaged(tokens, donor, dice):
    place = dice.randrange(len(tokens))
    before, here, after = tokens[:place], tokens[place], tokens[place + 1:]
    intruder = dice.choice(dice.choice([INTRUDERS, donor]))
    return " ".join(dice.choice([
        [*before, *after],
        [*before, intruder, *after],
        [*before, here, intruder, *after],
        [*before, here],
        [*before, here, *donor[dice.randrange(len(donor)):]],
    ]))


def error_of(connection, text):
    """The SQLSTATE, the position and the message."""
    result = connection.pgconn.exec_(text.encode())
    field = pq.DiagnosticField
    wanted = (field.SQLSTATE, field.STATEMENT_POSITION, field.MESSAGE_PRIMARY)
    return tuple((result.error_field(each) or b"").decode() for each in wanted)


def test_damaged_statements(sapwood, postgres):
    texts = list(damaged_statements())
    differences, error_count = [], 0
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for text in texts:
            expected, actual = error_of(theirs, GUARD + text), error_of(ours, GUARD + text)
            error_count += expected[0] == "42601"
            if expected[0] != "42601":
                # Only a syntax error has to be worded alike.
                expected, actual = expected[:1], actual[:1]
            elif NEWER_SYNTAX.search(expected[2]) or is_skipped(ours, text, expected, actual):
                continue
            if actual != expected:
                differences.append((text, expected, actual))
    assert differences == []
    assert len(texts) / 2 < error_count < len(texts)


def is_skipped(connection, text, expected, actual):
    """Whether PostgreSQL's error lies within a feature that Sapwood refuses without reading it."""
    if actual == expected:
        return False
    if actual[0] != GRAMMATICAL and int(actual[1] or 0) <= int(expected[1] or 0):
        return False
    # The text up to the error, with its parentheses closed, is then grammatical but unsupported.
    start = text[:int(expected[1] or 0) - len(GUARD) - 1]
    last = start.rpartition(";")[2]
    return error_of(connection, last + ")" * (last.count("(") - last.count(")")))[0] == "0A000"
