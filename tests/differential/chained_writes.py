"""Statements in which writing WITH queries read each other.

SQL does not say in which order they run. So none changes a row that another may change, and only
the first can fail. The rest write to the journals, which have no constraints, or to free columns.
"""

from differential.expressions import Expressions
from differential.schema import JOURNALS, Schema
from differential.statement import Statement, statements_of
from differential.writes import Writes


class ChainedWrites:
    """Each link returns an int, c0, and a text, c1."""

    def __init__(self, schema: Schema, expressions: Expressions, writes: Writes) -> None:
        self._schema = schema
        self._writes = writes
        self._dice = expressions.dice

    def episode(self) -> list[Statement]:
        dice = self._dice
        first, other = dice.sample(self._schema.tables, 2)
        refills = [f"TRUNCATE {', '.join(JOURNALS)}"]
        for journal in JOURNALS:
            source = dice.pick(self._schema.tables).name
            refills.append(f"INSERT INTO {journal} SELECT id, text1 FROM {source} WHERE id < 9")

        links = [f"{self._writes.chain_start(first)} RETURNING id AS c0, text1::text AS c1"]
        unchanged = [*JOURNALS, other.name]
        for _ in range(dice.between(1, 3)):
            links.append(self._link(len(links), unchanged))
        main = self._reader(len(links)) if dice.chance(0.7) else self._link(len(links), unchanged)

        queries = [f"w{i} AS ({link})" for i, link in enumerate(links)]
        # With RECURSIVE, a query may read one that comes after it.
        if recursive := dice.maybe("RECURSIVE ", 0.3):
            queries = dice.sample(queries, len(queries))
        shown = [f"TABLE {name}" for name in [*JOURNALS, first.name, other.name]]
        chain = f"WITH {recursive}{', '.join(queries)} {main}"
        return statements_of("; ".join(refills), chain, *shown)

    def _link(self, place: int, unchanged: list[str]) -> str:
        """An update or a delete takes its table out of `unchanged`."""
        dice = self._dice
        source = f"w{dice.between(max(0, place - 2), place - 1)}"
        if dice.chance(0.15):
            return f"SELECT c0 + 1 AS c0, c1 FROM {source}"
        if dice.chance(0.5):
            rows = dice.pick([
                f"TABLE {source}",
                f"SELECT count(*), max(c1) FROM {source}",
                f"VALUES ((SELECT min(c0) FROM {source}), 'least')",
                f"SELECT j.c0, w.c1 FROM {dice.pick(JOURNALS)} j LEFT JOIN {source} w USING (c0)",
                f"SELECT * FROM {source} ORDER BY 1, 2 LIMIT 1",
            ])
            return f"INSERT INTO {dice.pick(JOURNALS)} {rows} RETURNING *"
        target = unchanged.pop(dice.between(0, len(unchanged) - 1))
        key = "c0" if target in JOURNALS else "id"
        test = dice.pick([
            f"t.{key} {dice.maybe('NOT ')}IN (SELECT c0 FROM {source})",
            f"{dice.maybe('NOT ')}EXISTS (SELECT FROM {source} w WHERE w.c0 = t.{key})",
            f"t.{key} > (SELECT count(*) FROM {source})",
        ])
        if target not in JOURNALS:
            change = f"SET int0 = (SELECT count(*) % 100 FROM {source}) WHERE {test}"
            return f"UPDATE {target} t {change} RETURNING id AS c0, text1::text AS c1"
        if dice.chance(0.5):
            return f"DELETE FROM {target} t WHERE {test} RETURNING *"
        return f"UPDATE {target} t SET c1 = (SELECT min(c1) FROM {source}) WHERE {test} RETURNING *"

    def _reader(self, link_count: int) -> str:
        """It may read none of a link's rows, or only some."""
        a, b = (f"w{self._dice.between(0, link_count - 1)}" for _ in range(2))
        return self._dice.pick([
            "SELECT 1",
            f"SELECT EXISTS (TABLE {a})",
            f"SELECT count(*) FROM (TABLE {a} LIMIT 1) one",
            f"SELECT * FROM {a} WHERE false",
            f"SELECT * FROM {a} a FULL JOIN {b} b USING (c0)",
            f"TABLE {a} UNION ALL TABLE {JOURNALS[0]}",
        ])
