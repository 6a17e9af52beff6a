"""Statements that call nextval, after each of which the number of calls is compared.

Which row gets which number depends on the plan, so the numbers are thrown away. The count must not
depend on it either, so there is no join, LIMIT or second condition that could spare a call, and no
constant that could be folded together with one.
"""

from differential.expressions import COMPARISONS, Expressions, Scope, Value
from differential.schema import COUNTER, Schema, Table
from differential.statement import Statement, statements_of


def counted(value: str) -> str:
    """The same value, at the cost of one call."""
    return f"(CASE WHEN nextval('{COUNTER}') > 0 THEN {value} END)"


class VolatileCalls:
    def __init__(self, schema: Schema, expressions: Expressions) -> None:
        self._schema = schema
        self._expressions = expressions
        self._dice = expressions.dice

    def episode(self) -> list[Statement]:
        table = self._dice.pick(self._schema.tables)
        sql = self._query(table) if self._dice.chance(0.7) else self._write(table)
        # The comment is for whoever reads the report of a wrong count.
        count = f"SELECT currval('{COUNTER}') /* after {sql} */"
        return statements_of(f"SELECT setval('{COUNTER}', 1)", sql, count)

    def _query(self, table: Table) -> str:
        dice, name = self._dice, table.name
        test, other = (self._test(table.scope(name)) for _ in range(2))
        sets = dice.pick(["ROLLUP (1, 2)", "CUBE (1, 2)", "GROUPING SETS (1, 2, ())", "1, 2"])
        return dice.pick([
            f"SELECT id, {test} FROM {name}",
            f"SELECT id, {test}, {other} FROM {name} ORDER BY 2",
            f"SELECT DISTINCT {test} FROM {name}",
            f"SELECT id FROM {name} WHERE {test} IS NOT FALSE",
            f"SELECT k, n, count(*) FROM {name} WHERE {test} IS NOT FALSE GROUP BY {sets}",
            f"SELECT {test}, k, count(*) FROM {name} GROUP BY {sets}",
            # For other sets, PostgreSQL may evaluate the arguments again in each of several sorts.
            f"SELECT k, bool_or({test}), count(*) FILTER (WHERE {other} IS TRUE) FROM {name} "
            "GROUP BY ROLLUP (k)",
            f"SELECT id, rank() OVER (PARTITION BY {test} ORDER BY k) FROM {name}",
            f"SELECT c, NOT c FROM (SELECT {test} AS c FROM {name}) q WHERE c OR c IS NULL",
            f"WITH w AS (SELECT {test} AS c FROM {name}) TABLE w UNION ALL TABLE w",
            f"SELECT id, (SELECT {test}) FROM {name}",
        ])

    def _write(self, table: Table) -> str:
        name, int0, text1 = table.name, counted("int0"), counted("text1")
        rows = f"WHERE id % 3 = {self._dice.literal(range(3))}"
        upsert = f"INSERT INTO {name} (id, int0) SELECT id, {int0} FROM {name} ON CONFLICT (id) DO"
        return self._dice.pick([
            f"UPDATE {name} SET (int0, text1) = (SELECT {int0}, {text1}) {rows}",
            f"UPDATE {name} SET (int0, n) = (SELECT {counted('4')}, {counted('3')}) {rows}",
            f"UPDATE {name} SET (int0, text1) = ROW({int0}, {text1}) {rows} RETURNING {int0}",
            f"UPDATE {name} SET k = {counted('k')} {rows} RETURNING k, twice",
            f"{upsert} UPDATE SET int0 = excluded.int0 WHERE excluded.int0 > 1",
            f"{upsert} UPDATE SET (int0, n) = (SELECT {counted('excluded.int0')}, 3)",
            f"MERGE INTO {name} USING (SELECT id AS key FROM {name}) s ON id = key "
            f"WHEN MATCHED AND {counted('k')} > 2 THEN UPDATE SET int0 = {int0}",
        ])

    def _test(self, scope: Scope) -> str:
        dice = self._dice
        ordered = [column for column in scope if column.kind.is_ordered]
        first, second = dice.pick(ordered), dice.pick(ordered)
        a, b, c = (self._peer(first, scope) for _ in range(3))
        x, y = (self._peer(second, scope) for _ in range(2))
        literals = ", ".join(self._expressions.untyped_literal(first.kind) for _ in range(3))
        operator, negation = dice.pick(COMPARISONS), dice.maybe("NOT ", 0.3)
        function = dice.pick(["coalesce", "nullif", "greatest", "least"])
        value = counted(first.sql)
        test = dice.pick([
            f"({value}, {x}) {operator} ({a}, {y})",
            f"({value}, {x}) {dice.pick(['<', '>='])} ({a}, {y})",
            f"({value}, {x}) IS {negation}DISTINCT FROM ({a}, {y})",
            f"{value} {negation}BETWEEN {dice.maybe('SYMMETRIC ', 0.3)}{a} AND {b}",
            f"{value} {negation}IN ({literals})",
            f"{value} IS {negation}DISTINCT FROM {a}",
            f"CASE {value} WHEN {a} THEN {x} = {y} WHEN {b} THEN true END",
            f"CASE WHEN {value} < {a} THEN {b} ELSE {c} END IS NULL",
            f"{function}({value}, {a}) {operator} {b}",
        ])
        return f"({test})"

    def _peer(self, column: Value, scope: Scope) -> str:
        """A column of the same kind, which may be counted too."""
        peer = self._expressions.column(scope, column.kind)
        return counted(peer) if self._dice.chance(0.4) else peer
