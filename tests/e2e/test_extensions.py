"""The extensions agree with PostgreSQL's on random inputs, and their indexes with scans.

Setting SAPWOOD_EXTENSION_ROUNDS to a few thousand makes the sample a sweep.
"""

import os
import random

import pytest

from differential.function_calls import outcome

ROUNDS = int(os.environ.get("SAPWOOD_EXTENSION_ROUNDS", "60"))


class Inputs(random.Random):
    """Small alphabets, so that parts often repeat and patterns often match."""

    def run_of(self, parts, most, between="", least=0):
        return between.join(self.choices(parts, k=self.randint(least, most)))

    def text(self):
        return self.run_of(["a", "b", "ab", "B", "é", "É", "1", " ", " ", "-", "_"], 12)

    def pattern(self):
        return self.run_of(["a", "B", "ab", "É", "%", "%", "_"], 5)

    def hstore(self):
        words = ["a", "bb", "é", '""', "NULL", '"NULL"', "1.5", "t", r"x\ y", r'"\""']
        keys = self.sample(words, self.randint(0, 4))
        return ", ".join(f"{key}=>{self.choice(words)}" for key in keys)

    def keys(self):
        return "{" + self.run_of(["a", "bb", "é", "t", "NULL"], 4, ",") + "}"

    def path(self):
        return self.run_of(["a", "a", "b", "B", "ab", "a_b", "É"], 5, ".")

    def label_pattern(self):
        return self.choice(["a", "a", "b", "é", "b_a"]) + self.choice(["", "", "", *"%@*", "@*%"])

    def lquery(self):
        def level():
            count = self.choice(["", "", "", "{1}", "{2}", "{,1}", "{1,}", "{,}", "{0,2}"])
            choices = "|".join(self.label_pattern() for _ in range(self.choice([1, 1, 2])))
            return self.choice(["*", choices, choices, "!" + choices]) + count

        return ".".join(level() for _ in range(self.randint(1, 4)))

    def ltxtquery(self, depth=3):
        if depth == 0:
            return self.label_pattern()
        parts = self.ltxtquery(depth - 1), self.ltxtquery(self.randrange(depth))
        return self.choice(["{}", "!{}", "({})", "{} & {}", "{}|{}"]).format(*parts)

    def small(self):
        return self.randint(-4, 4)

    def fill(self, template):
        """Replaces each {name} by what the method of that name gives."""
        inputs = self

        class Drawn(dict):
            def __missing__(self, name):
                return getattr(inputs, name)()

        return template.format_map(Drawn())


CALLS = {
    "citext": [
        "a = b, a < b, a || b, citext_larger(a, b), strpos(a, b), translate(a, b, 'xy'),"
        " a LIKE '{pattern}', replace(a, left(b, 1)::citext, '.'),"
        " split_part(a, left(b, 1)::citext, {small})"
        " FROM (SELECT '{text}'::citext, '{text}'::citext) t (a, b)",
    ],
    "pg_trgm": [
        "show_trgm(a), similarity(a, b), word_similarity(a, b), strict_word_similarity(a, b),"
        " a % b, a <% b, a %>> b, a <->> b FROM (SELECT '{text}', '{text}{text}') t (a, b)",
    ],
    "hstore": [
        "a || b, a - b, a @> b, a = b, a -> k, a - k, slice(a, k), a ?| k, a ?& k, %# a, a::jsonb,"
        " hstore_to_json_loose(a)"
        " FROM (SELECT '{hstore}'::hstore, '{hstore}'::hstore, '{keys}'::text[]) t (a, b, k)",
    ],
    "ltree": [
        "a < b, a @> b, a || b, lca(a, b), index(a, b, {small}), ARRAY[a, b] ?<@ 'a'"
        " FROM (SELECT '{path}'::ltree, '{path}'::ltree) t (a, b)",
        "subpath('{path}', {small}, {small})",
        "subpath('{path}', {small})",
        "q, p ~ q FROM (SELECT '{lquery}'::lquery) t (q),"
        " unnest(ARRAY['{path}', '{path}', '{path}', '{path}']::ltree[]) p",
        "q, '{path}'::ltree @ q FROM (SELECT '{ltxtquery}'::ltxtquery) t (q)",
    ],
    "pgcrypto": [
        "hmac('{text}', '{text}', 'sha256'), crypt('{text}', '$2a$04$0123456789abcdefghijkO'),"
        " encrypt_iv('{text}{text}', '{text}{text}{text}', '{text}', 'aes')",
    ],
}

TRIGRAM_CONDITIONS = ["v % '{text}'", "'{text}' <% v", "v %>> '{text}'", "v ILIKE '{pattern}'"]
HSTORE_CONDITIONS = ["v @> '{hstore}'", "v ? 'é'", "v ?| '{keys}'", "v ?& '{keys}'"]
PATH_CONDITIONS = ["v @> '{path}'::ltree", "v <@ '{path}'::ltree", "v ~ '{lquery}'::lquery",
                   "v @ '{ltxtquery}'"]

# The extension, a value, the index and what it must serve.
INDEXES = {
    "citext_btree": ("citext", "'{text}'::citext", "btree (v)", ["v = '{text}'", "v < '{text}'"]),
    "citext_hash": ("citext", "'{text}'::citext", "hash (v)", ["v = '{text}'"]),
    "trigram_gin": ("pg_trgm", "'{text}'::text", "gin (v gin_trgm_ops)", TRIGRAM_CONDITIONS),
    "trigram_gist": ("pg_trgm", "'{text}'::text", "gist (v gist_trgm_ops)", TRIGRAM_CONDITIONS),
    "hstore_gin": ("hstore", "'{hstore}'::hstore", "gin (v)", HSTORE_CONDITIONS),
    "hstore_gist": ("hstore", "'{hstore}'::hstore", "gist (v)", HSTORE_CONDITIONS),
    "ltree_gist": ("ltree", "'{path}'::ltree", "gist (v)", PATH_CONDITIONS),
    "ltrees_gist": ("ltree", "ARRAY['{path}', '{path}']::ltree[]", "gist (v)", PATH_CONDITIONS),
}


@pytest.mark.parametrize("extension", CALLS)
def test_calls_agree(sapwood, postgres, extension):
    inputs, answered = Inputs(extension), 0
    with sapwood.connect() as ours, postgres.connect() as theirs:
        for connection in ours, theirs:
            connection.execute(f"CREATE EXTENSION {extension}")
        for template in CALLS[extension] * ROUNDS:
            query = f"SELECT r::text FROM (SELECT {inputs.fill(template)}) r"
            expected = outcome(theirs, query)
            assert outcome(ours, query) == expected, query
            answered += isinstance(expected, list)
    assert answered > len(CALLS[extension]) * ROUNDS / 2


@pytest.mark.parametrize("kind", INDEXES)
def test_an_index_finds_what_a_scan_finds(sapwood, kind):
    extension, value, index, conditions = INDEXES[kind]
    inputs = Inputs(kind)
    with sapwood.connect() as connection:
        connection.execute(f"CREATE EXTENSION {extension}")
        rows = [f"({number}, {inputs.fill(value)})" for number in range(1200)]
        # Half is loaded in bulk, and half is inserted.
        connection.execute(f"CREATE TABLE plain (id, v) AS VALUES {', '.join(rows)}")
        connection.execute("CREATE TABLE indexed AS SELECT * FROM plain WHERE id % 2 = 0")
        connection.execute(f"CREATE INDEX tested ON indexed USING {index}")
        connection.execute("INSERT INTO indexed SELECT * FROM plain WHERE id % 2 = 1")
        connection.execute("SELECT sapwood_check_index('tested'); SET enable_seqscan = off")
        for template in conditions * (ROUNDS // 6):
            query = "SELECT (count(*), sum(id))::text FROM TABLE WHERE " + inputs.fill(template)
            through_index = query.replace("TABLE", "indexed")
            assert "tested" in str(outcome(connection, "EXPLAIN " + through_index)), query
            expected = outcome(connection, query.replace("TABLE", "plain"))
            assert outcome(connection, through_index) == expected, query
