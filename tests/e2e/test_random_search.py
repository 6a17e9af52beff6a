"""Text search against PostgreSQL, on generated documents and queries.

Setting SAPWOOD_SEARCH_CASES to some thousands makes each sample a sweep.
"""

import os
import random
import re
from pathlib import Path

import psycopg
import pytest

CASES = int(os.environ.get("SAPWOOD_SEARCH_CASES", "300"))
STOP_WORD_LISTS = Path(__file__).parents[2] / "src/expr/text_search/stop_word_lists.h"

PIECES = [
    "a", "x", "ab", "com", "www", "Cats", "running", "the", "or", "e", "E", "1", "0", "25", "e5",
    "é", "Über", "мыши", "日本", "٣", "\u0301", "ा", "²", "€", "\u2003", "\u00a0", " ", " ", " ", "\n",
    ".", ".", ".", "..", "-", "-", "_", "/", "/", "@", ":", ":80", "://", "+", "~", "&", ";", "#",
    "&#x", "&amp;", "<", "<", ">", "</", "/>", "<!--", "-->", "<!D", "<?x", "<?X", "<script",
    "</script>", "<style>", "</STYLE", "=", "'", '"', "\\", "?", "%", ",", "(", ")", "|", "!", "*",
]
WORDS = ["fat", "cats", "cat", "rat", "ate", "the", "a", "on", "mat", "rather", "supernovae"]
FILLERS = ["lorem", "ipsum", "12", "3.5", "<i>", "well-fed", "fat-rat", "x.org/cat", "of", "it,"]
LEXEMES = ["a", "b", "c", "ab", "d"]


def soup(dice):
    return "".join(dice.choices(dice.sample(PIECES, 9), k=dice.randint(1, 14)))


def prose(dice):
    weights = [1] * len(WORDS) + [dice.choice([0, 1, 8])] * len(FILLERS)
    return " ".join(dice.choices(WORDS + FILLERS, weights, k=dice.randint(0, 70)))


def vector(dice):
    def entry():
        positions = [f"{dice.randint(1, 9)}{dice.choice(['', '', 'A', 'B', 'C'])}"
                     for _ in range(dice.choice([0, 1, 1, 1, 2, 2, 3, 4]))]
        return dice.choice(LEXEMES) + (":" + ",".join(positions) if positions else "")
    return " ".join(entry() for _ in range(dice.randint(0, 6)))


def query(dice, words=LEXEMES, suffixes=("", "", "", "", ":*", ":A", ":*BD"), depth=3):
    def operand():
        return query(dice, words, suffixes, depth - 1)
    shape = dice.randrange(7) if depth else 0
    if shape < 2:
        return dice.choice(words) + dice.choice(suffixes)
    if shape == 2:
        return "!" + operand()
    joined = f"{operand()} {dice.choice(['&', '&', '|', '|', '<->', '<->', '<2>', '<0>'])} {operand()}"
    return f"({joined})" if shape > 3 else joined


def plain_query(dice, depth=3):
    return query(dice, suffixes=[""], depth=depth)


def headline_options(dice):
    least = dice.randint(1, 8)
    return (f"MinWords={least}, MaxWords={least + dice.randint(1, 8)},"
            f" ShortWord={dice.randint(0, 4)}, MaxFragments={dice.choice([0, 0, 1, 3])},"
            f" HighlightAll={dice.random() < 0.1}")


def normalization(dice):
    return dice.choice([0, dice.randrange(64)])


# Each statement, and what makes its arguments.
COMPARISONS = {
    "parser": ("SELECT * FROM ts_parse('default', %s)", soup),
    "to_tsvector": ("SELECT to_tsvector(%s), to_tsvector('russian', %s)", soup, soup),
    "vector_text": ("SELECT %s::tsvector", soup),
    "query_text": ("SELECT %s::tsquery", soup),
    "web_query": ("SELECT websearch_to_tsquery(%s), phraseto_tsquery(%s)", soup, prose),
    "stop_words": ("SELECT to_tsquery(%s)", lambda dice: query(dice, WORDS + ["fat-rat"])),
    "matching": ("SELECT %s::tsvector @@ q, q, querytree(q) FROM CAST(%s AS tsquery) q",
                 vector, query),
    "vectors": ("SELECT a || b, a < b FROM CAST(%s AS tsvector) a, CAST(%s AS tsvector) b",
                vector, vector),
    "query_order": ("SELECT %s::tsquery < %s", *[lambda dice: query(dice, depth=1)] * 2),
    "rank": ("SELECT ts_rank(%s::tsvector, %s, %s)", vector, plain_query, normalization),
    "cover_rank": ("SELECT ts_rank_cd(%s::tsvector, %s, %s)", vector, query, normalization),
    "rewrite": ("SELECT ts_rewrite(%s::tsquery, %s, %s)", plain_query,
                lambda dice: plain_query(dice, 1), lambda dice: dice.choice(["", "x", "x & a"])),
    "headline": ("SELECT ts_headline(%s::text, to_tsquery(%s), %s)", prose,
                 lambda dice: query(dice, WORDS, ["", "", ":*"], 2), headline_options),
}


def answer(connection, statement, arguments):
    try:
        return connection.execute(statement, arguments).fetchall()
    except psycopg.DatabaseError as error:
        return error.sqlstate


@pytest.mark.parametrize("name", COMPARISONS)
def test_answers_agree_with_postgres(name, sapwood, postgres):
    statement, *makers = COMPARISONS[name]
    differences, answers = [], set()
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for seed in range(CASES):
            dice = random.Random(seed)
            arguments = [make(dice) for make in makers]
            found, expected = (answer(side, statement, arguments) for side in (ours, theirs))
            answers.add(repr(expected))
            if found != expected:
                differences.append(f"{arguments}: {found!r}, not {expected!r}")
    assert not differences, "\n".join(differences[:20])
    assert len(answers) > 1


def test_every_language_stems_and_stops_as_postgres_does(sapwood, postgres):
    words = " ".join(re.findall(r'"(.*)"', STOP_WORD_LISTS.read_text()))
    words += " could would человек sido vosotros Running häuser ΑΓΆΠΗΣ книгами الكتب evlerinde"
    statement = "SELECT cfgname, to_tsvector(oid, %s) FROM pg_ts_config ORDER BY 1"
    with sapwood.connect() as ours, postgres.connect() as theirs:
        found, expected = (answer(side, statement, [words]) for side in (ours, theirs))
    assert len(found) == 29
    assert found == expected


@pytest.mark.parametrize("method", ["gin", "gist"])
def test_an_index_finds_what_a_scan_does(method, sapwood):
    dice = random.Random(0)
    insert = "INSERT INTO documents (v) SELECT unnest(%s::tsvector[])"
    search = "SELECT array_agg(id ORDER BY id) FROM documents WHERE {} @@ %s::tsquery"
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE documents (id serial, v tsvector)")
        wide = [" ".join(f"a{n * i}" for i in range(300)) for n in range(40)]
        connection.execute(insert, [[None, *wide[:20], *(vector(dice) for _ in range(300))]])
        connection.execute(f"CREATE INDEX by_word ON documents USING {method} (v)")
        connection.execute(insert, [[None, *wide[20:], *(vector(dice) for _ in range(300))]])
        connection.execute("SET enable_seqscan = off")
        assert "by_word" in repr(answer(connection, "EXPLAIN " + search.format("v"), ["a"]))
        for text in ["", *(query(dice, LEXEMES + ["a12", "a77"]) for _ in range(CASES // 3))]:
            found, expected = (connection.execute(search.format(column), [text]).fetchone()
                               for column in ("v", "coalesce(v, NULL || v)"))
            assert found == expected, text
        connection.execute("SELECT * FROM sapwood_check_index('by_word')")


def test_unaccent_replaces_the_characters_that_postgres_does(sapwood, postgres):
    statement = """SELECT code, unaccent(chr(code)) FROM generate_series(1, 66000) code
                   WHERE CASE WHEN code NOT BETWEEN 55296 AND 57343
                              THEN unaccent(chr(code)) <> chr(code) END ORDER BY code"""
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for side in (ours, theirs):
            side.execute("CREATE EXTENSION unaccent")
        found, expected = (side.execute(statement).fetchall() for side in (ours, theirs))
    assert len(found) > 1000
    assert found == expected


def test_a_cloned_database_has_its_own_configurations(server):
    with server.connect() as connection:
        connection.execute("CREATE DATABASE search_original")
    with server.connect(dbname="search_original") as connection:
        connection.execute("""
            CREATE EXTENSION unaccent;
            CREATE TEXT SEARCH CONFIGURATION plain (COPY = simple);
            ALTER TEXT SEARCH CONFIGURATION plain ALTER MAPPING FOR word WITH unaccent, simple;
            CREATE TABLE signs AS SELECT 'Hôtel' AS sign;
            CREATE INDEX ON signs USING gin (to_tsvector('plain', sign))""")
    with server.connect() as connection:
        connection.execute("CREATE DATABASE search_clone TEMPLATE search_original")
        connection.execute("DROP DATABASE search_original")
        with server.connect(dbname="search_clone") as clone:
            clone.execute("SET enable_seqscan = off; INSERT INTO signs VALUES ('hotél')")
            count = "SELECT count(*) FROM signs WHERE to_tsvector('plain', sign) @@ 'hotel'"
            assert clone.execute(count).fetchone() == (2,)
        connection.execute("DROP DATABASE search_clone")
