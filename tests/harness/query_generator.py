"""Makes random tables, queries and writes whose results SQL defines exactly."""

import random

TABLES = ["t0", "t1", "t2"]
COMPARISONS = ["=", "=", "=", "<>", "<", "<=", ">", ">="]
INDEXES = [
    "(a)",
    "(b DESC)",
    "(a, b)",
    "(b NULLS FIRST, a DESC)",
    "(a) INCLUDE (b, c)",
    "((a + c))",
    "(b) WHERE a > 3",
    "(c) WHERE b IS NOT NULL",
    "USING hash (a)",
]
FRAMES = [
    "",
    "RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING",
    "GROUPS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING",
    "GROUPS 1 PRECEDING EXCLUDE CURRENT ROW",
]
SET_OPERATIONS = ["UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"]


class QueryGenerator:
    """Every relation has the small integer columns a, b and c, so any can stand for another."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._pick = self._random.choice
        self._alias_count = 0

    def schema(self) -> list[str]:
        statements = []
        for table in TABLES:
            statements.append(
                f"CREATE TABLE {table} (id serial PRIMARY KEY, a int, b bigint, c smallint)"
            )
            statements.append(self._insert(table, self._pick([1, 8, 20])))
            for index in self._random.sample(INDEXES, self._random.randrange(4)):
                statements.append(f"CREATE INDEX ON {table} {index}")
            if self._chance(0.5):
                statements.append(f"VACUUM ANALYZE {table}")
        return statements

    def setting(self) -> str:
        name = self._pick(["seqscan", "indexscan", "hashjoin", "nestloop", "hashagg", "sort"])
        return f"SET enable_{name} = {self._pick(['on', 'off'])}"

    def query(self) -> str:
        """Its rows come in no particular order."""
        return self._query([], 2)

    def write(self) -> str:
        table = self._pick(TABLES)
        if self._chance(0.4):
            return self._insert(table, 3) + " RETURNING a, b, c"
        where = f"{self._condition([table], 1)} AND {self._condition([table], 0)}"
        if self._chance(0.3):
            return f"DELETE FROM {table} WHERE {where} RETURNING id"
        column = self._pick("abc")
        value = self._value([table], 1)
        return f"UPDATE {table} SET {column} = {value} % 8 WHERE {where} RETURNING *"

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _literal(self) -> str:
        return str(self._random.randrange(8))

    def _insert(self, table: str, count: int) -> str:
        def cell() -> str:
            return "NULL" if self._chance(0.15) else self._literal()

        rows = ", ".join(f"({cell()}, {cell()}, {cell()})" for _ in range(count))
        return f"INSERT INTO {table} (a, b, c) VALUES {rows}"

    def _column(self, scope: list[str]) -> str:
        return f"{self._pick(scope)}.{self._pick('abc')}"

    def _value(self, scope: list[str], depth: int) -> str:
        column = self._column(scope)
        if depth > 0 and self._chance(0.1):
            return f"(SELECT max(a) FROM ({self._query(scope, depth - 1)}) s)"
        alias = self._pick(scope)
        computed = [f"({alias}.a + {alias}.c)", f"coalesce({column}, {self._literal()})"]
        return self._pick(computed) if self._chance(0.2) else column

    def _condition(self, scope: list[str], depth: int) -> str:
        value = self._value(scope, depth)
        negation = self._pick(["", "NOT "])
        if depth > 0 and self._chance(0.3):
            source, inner = self._from(scope, depth - 1, 2)
            body = f"FROM {source} WHERE {self._condition(inner, depth - 1)}"
            if self._chance(0.6):
                body += f" AND {self._column(inner)} {self._pick(COMPARISONS)} {value}"
            if self._chance(0.5):
                return f"{negation}EXISTS (SELECT {body})"
            test = self._pick(["IN", "IN", "NOT IN", "> ALL", "< ANY"])
            return f"{self._column(scope)} {test} (SELECT {self._column(inner)} {body})"
        if self._chance(0.25):
            operator = self._pick(["AND", "OR", "OR"])
            return f"({self._condition(scope, depth)} {operator} {self._condition(scope, 0)})"
        return self._pick(
            [
                f"{value} {self._pick(COMPARISONS)} {self._literal()}",
                f"{self._literal()} {self._pick(COMPARISONS)} {value}",
                f"{value} {self._pick(COMPARISONS)} {self._column(scope)}",
                f"{value} IS {negation}NULL",
                f"{value} {negation}IN ({self._literal()}, {self._literal()}, {self._literal()})",
                f"{value} BETWEEN {self._literal()} AND 6",
            ]
        )

    def _from(self, outer: list[str], depth: int, max_items: int) -> tuple[str, list[str]]:
        """Returns the clause and its aliases."""
        if max_items == 1 or self._chance(0.4):
            self._alias_count += 1
            alias = f"r{self._alias_count}"
            if depth > 0 and self._chance(0.3):
                return f"LATERAL ({self._query(outer, depth - 1)}) {alias}", [alias]
            return f"{self._pick(TABLES)} {alias}", [alias]

        left_items = self._random.randrange(1, max_items)
        kind = self._pick(["INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL"])
        left, left_scope = self._from(outer, depth, left_items)
        visible = outer + left_scope if kind in ("INNER", "LEFT") else outer
        right, right_scope = self._from(visible, depth, max_items - left_items)
        scope = left_scope + right_scope
        condition = f"{self._value(left_scope, 0)} = {self._value(right_scope, 0)}"
        if self._chance(0.3):
            condition += f" AND {self._condition(scope, 0)}"
        return f"({left} {kind} JOIN {right} ON {condition})", scope

    def _query(self, outer: list[str], depth: int) -> str:
        if depth > 0 and self._chance(0.1):
            left, right = self._query(outer, depth - 1), self._query(outer, depth - 1)
            return f"({left}) {self._pick(SET_OPERATIONS)} ({right})"
        if depth > 0 and self._chance(0.08):
            body = self._query(outer, depth - 1)
            source = self._pick(["w x", "w x LEFT JOIN w y ON x.a = y.b"])
            return f"WITH w AS ({body}) SELECT x.a, x.b, x.c FROM {source}"

        source, scope = self._from(outer, depth, depth + 2)
        where = f" WHERE {self._condition(scope + outer, depth)}" if self._chance(0.7) else ""
        return self._select(scope, f"FROM {source}{where}", depth)

    def _select(self, scope: list[str], body: str, depth: int) -> str:
        a, b, c = (self._column(scope) for _ in range(3))
        if self._chance(0.15):
            counted = self._pick(["*", f"DISTINCT {b}"])
            having = self._pick(["", " HAVING count(*) > 1", f" HAVING {a} > 2"])
            return f"SELECT {a} a, count({counted}) b, max({c}) c {body} GROUP BY 1{having}"
        if self._chance(0.08):
            return f"SELECT min({a}) a, max({a}) b, max({self._pick([a, c])}) c {body}"
        if self._chance(0.08):
            window = f"PARTITION BY {a} ORDER BY {self._sort_key(c)} {self._pick(FRAMES)}"
            return (
                f"SELECT {a} a, rank() OVER w b, count({b}) OVER w c {body} WINDOW w AS ({window})"
            )
        if self._chance(0.15):
            # Rows that tie on these keys are alike, so any of them may be kept.
            order = ", ".join(self._sort_key(key) for key in self._pick([[a], [a, b]]))
            second = b if "," in order else "1"
            limit = f"LIMIT {self._literal()} OFFSET {self._random.randrange(3)}"
            return f"SELECT {a} a, {second} b, 2 c {body} ORDER BY {order} {limit}"
        distinct = "DISTINCT " if self._chance(0.15) else ""
        return f"SELECT {distinct}{a} a, {b} b, {self._value(scope, depth)} c {body}"

    def _sort_key(self, column: str) -> str:
        return column + self._pick(["", "", " DESC", " NULLS FIRST", " DESC NULLS LAST"])
