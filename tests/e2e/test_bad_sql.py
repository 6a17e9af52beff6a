"""Text that would overwhelm the parser gets a quick error, and the connection goes on."""

import psycopg
import pytest

TEXTS = {
    "million-term sum": ("SELECT 1" + "+1" * 1_000_000, "54001"),
    "parentheses": ("SELECT " + "(" * 100_000 + "1" + ")" * 100_000, "54001"),
    "unions": ("SELECT 1" + " UNION SELECT 1" * 100_000, "54001"),
    "too many tokens": ("SELECT a" + ",a" * 2_500_000, "54000"),
    "too many statements": ("SELECT 1;" * 1_700_000, "54000"),
    "an integer that no numeric holds": ("SELECT 0x" + "F" * 1_000_000, "22003"),
    "unterminated string": ("SELECT 'a", "42601"),
    "invalid UTF-8": (b"SELECT '\xff'", "22021"),
}

# Each is just within the parser's limit, so every later stage must cope with its depth.
DEEP_QUERIES = {
    "sum": ("SELECT a" + " + a" * 989 + " FROM (VALUES (1)) t (a)", 990),
    "casts": ("SELECT 1" + "::int8::int4" * 490, 1),
    "subqueries": ("SELECT " + "(SELECT " * 300 + "1" + ")" * 300, 1),
    "unions": ("SELECT count(*) FROM (SELECT 1" + " UNION ALL SELECT 1" * 979 + ") t", 980),
}


@pytest.mark.parametrize("name", TEXTS)
def test_refuses(sapwood, name):
    text, sqlstate = TEXTS[name]
    with sapwood.connect() as connection:
        with pytest.raises(psycopg.Error) as caught:
            connection.execute(text)
        assert caught.value.sqlstate == sqlstate
        assert connection.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.parametrize("name", DEEP_QUERIES)
def test_runs_deep_query(sapwood, name):
    text, answer = DEEP_QUERIES[name]
    with sapwood.connect() as connection:
        assert connection.execute(text).fetchone() == (answer,)


def test_a_query_that_is_too_large_is_refused_before_it_takes_memory(sapwood):
    with sapwood.connect() as connection:
        before = sapwood.peak_memory_bytes()
        with pytest.raises(psycopg.errors.ProgramLimitExceeded, match="5 million tokens"):
            connection.execute("SELECT a" + ",a" * 3_000_000)
        assert sapwood.peak_memory_bytes() - before < 100_000_000


def test_a_long_string_is_one_token(sapwood):
    with sapwood.connect() as connection:
        text = "SELECT octet_length('" + "<" * 20_000_000 + "')"
        assert connection.execute(text).fetchone() == (20_000_000,)


def test_error_position_counts_characters(sapwood):
    with sapwood.connect() as connection, pytest.raises(psycopg.errors.SyntaxError) as caught:
        connection.execute("SELECT 'éé' FROM FROM")
    assert caught.value.diag.statement_position == "18"
