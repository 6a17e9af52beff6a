"""Random queries, whose rows SQL defines exactly."""

from collections.abc import Sequence

from differential.expressions import COMPARISONS, Expressions, Scope, Value
from differential.kinds import INT, KINDS, TEXT, Kind
from differential.schema import Schema
from differential.select_lists import SelectLists, output_list

SET_OPERATIONS = ["UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"]
JOINS = ["INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL"]
MATERIALIZATIONS = ["", " MATERIALIZED", " NOT MATERIALIZED"]


def outputs_of(alias: str, kinds: Sequence[Kind]) -> list[Value]:
    return [Value(f"{alias}.c{i}", kind) for i, kind in enumerate(kinds)]


class Queries:
    """`outer` is what the enclosing queries offer, and `depth` how much deeper queries may nest."""

    def __init__(self, schema: Schema, expressions: Expressions) -> None:
        self._schema = schema
        self._expressions = expressions
        self._dice = expressions.dice
        self._lists = SelectLists(expressions)

    def kinds(self) -> list[Kind]:
        """Of a few outputs."""
        return self._kinds([c for table in self._schema.tables for c in table.free_columns])

    def unordered(self) -> str:
        return self.query(self.kinds(), [], self._dice.pick([0, 1, 1, 2]))

    def ordered(self) -> str:
        kinds = self.kinds()
        return self._sorted(self.query(kinds, [], 1), kinds)

    def small(self, kinds: Sequence[Kind], depth: int) -> str:
        """With about as many rows as a table has."""
        if self._dice.chance(0.4):
            return f"{self._sorted(self.query(kinds, [], depth), kinds)} LIMIT 20"
        source, scope = self._from_item([], 0)
        return self._lists.any(kinds, scope, f"FROM {source} WHERE {self.condition(scope, depth)}")

    def search(self) -> str:
        """Of one table, as an index could answer it."""
        table = self._dice.pick([*self._schema.tables, self._schema.large])
        scope = table.scope(table.name)
        terms = [self._expressions.condition(scope, 0) for _ in range(self._dice.between(1, 2))]
        body = f"FROM {table.name} WHERE {self._dice.pick([' AND ', ' AND ', ' OR ']).join(terms)}"
        points = [column.sql for column in scope if column.kind is KINDS["point"]]
        if points and self._dice.chance(0.3):
            distance = f"{points[0]} <-> {self._expressions.literal(KINDS['point'])}"
            return f"SELECT {distance} {body} ORDER BY 1 LIMIT 7"
        if table is self._schema.large:
            return f"SELECT count(*), sum(id), min({self._expressions.column(scope, INT)}) {body}"
        shown = self._dice.pick(["*", self._dice.pick(scope).sql, f"{table.name}::text"])
        return f"SELECT {shown} {body}"

    def large(self) -> str:
        """With enough rows to spill. They are summed up, so that few have to be compared."""
        dice = self._dice
        scope = self._schema.large.scope("a")
        source = "large a"
        if dice.chance(0.5):
            key = dice.pick(["id", "u", "parent"])
            source += f" {dice.pick(JOINS)} JOIN large b ON a.u = b.{key}"
            scope += self._schema.large.scope("b")
        kinds = [INT, *self._kinds(scope)]
        where = dice.maybe(f" WHERE {self._expressions.condition(scope, 1)}", 0.3)
        query = self._lists.any(kinds, scope, f"FROM {source}{where}")
        if dice.chance(0.25):
            other = self._lists.plain(kinds, self._schema.large.scope("a"), "FROM large a")
            query = self._combine(query, other, kinds)
        digest = "md5(string_agg(q::text, '' ORDER BY q::text))"
        return f"SELECT count(*), {digest} FROM ({query}) q"

    def query(self, kinds: Sequence[Kind], outer: Scope, depth: int) -> str:
        """Its outputs are c0, c1 and so on."""
        dice = self._dice
        if depth > 0 and dice.chance(0.12):
            left, right = (self.query(kinds, outer, depth - 1) for _ in range(2))
            return self._combine(left, right, kinds)
        if depth > 0 and dice.chance(0.12):
            return self._with(kinds, outer, depth - 1)
        source, scope = self._from(outer, depth, dice.pick([1, 2, 2, 3]) if not outer else 2)
        where = dice.maybe(f" WHERE {self.condition([*scope, *outer], depth)}", 0.7)
        if depth > 0 and dice.chance(0.15):
            outputs = [self.scalar(kind, scope, depth - 1) for kind in kinds[:1]]
            outputs += [self._expressions.value([*scope, *outer], kind) for kind in kinds[1:]]
            return f"SELECT {output_list(outputs)} FROM {source}{where}"
        return self._lists.any(kinds, scope, f"FROM {source}{where}")

    def condition(self, scope: Scope, depth: int) -> str:
        dice = self._dice
        if depth == 0 or dice.chance(0.5):
            return self._expressions.condition(scope)
        test = self._subquery_test(scope, depth - 1)
        joined = f"{test} {dice.pick(['AND', 'AND', 'OR'])} {self._expressions.condition(scope, 0)}"
        return dice.pick([test, joined])

    def scalar(self, kind: Kind, outer: Scope, depth: int) -> str:
        body, scope = self._correlated_body(outer, depth)
        value = Value(self._expressions.value(scope, kind, 1), kind).canonical().sql
        if kind is KINDS["ints"]:
            return f"ARRAY(SELECT {self._expressions.column(scope, INT)}::int {body} ORDER BY 1)"
        if self._dice.chance(0.15):
            name = self._dice.new_name("w")
            rows = f"WITH {name} AS MATERIALIZED (SELECT {value} {body})"
            return f"({rows} TABLE {name} ORDER BY 1 LIMIT 1)"
        if self._dice.chance(0.3):
            return f"(SELECT {value} {body} ORDER BY 1 LIMIT 1)"
        return f"(SELECT {self._lists.aggregate(kind, scope)} {body})"

    def _kinds(self, scope: Scope) -> list[Kind]:
        return [self._expressions.ordered_kind(scope) for _ in range(self._dice.between(1, 3))]

    def _canonical(self, query: str, kinds: Sequence[Kind]) -> str:
        alias = self._dice.new_name("s")
        values = [value.canonical().sql for value in outputs_of(alias, kinds)]
        return f"SELECT {output_list(values)} FROM ({query}) {alias}"

    def _sorted(self, query: str, kinds: Sequence[Kind]) -> str:
        return f"{self._canonical(query, kinds)} {self._lists.order_by_all(len(kinds))}"

    def _combine(self, left: str, right: str, kinds: Sequence[Kind]) -> str:
        operation = self._dice.pick(SET_OPERATIONS)
        if operation != "UNION ALL" and any(kind.canonical != "{}" for kind in kinds):
            left, right = self._canonical(left, kinds), self._canonical(right, kinds)
        return f"({left}) {operation} ({right})"

    def _with(self, kinds: Sequence[Kind], outer: Scope, depth: int) -> str:
        dice = self._dice
        name, a, b = dice.new_name("w"), dice.new_name("r"), dice.new_name("r")
        inner_kinds = [INT, *kinds]
        if dice.chance(0.3):
            inner_kinds = [INT, INT]
            table = dice.pick(self._schema.tables).name
            head = f"RECURSIVE {name} (c0, c1) AS"
            body = f"SELECT k, 0 FROM {table} WHERE id < 4 UNION{dice.maybe(' ALL')} "
            body += self._recursive_term(name, table)
        else:
            head = f"{name} AS{dice.pick(MATERIALIZATIONS)}"
            body = self.query(inner_kinds, outer, depth)
        source, scope = f"{name} {a}", outputs_of(a, inner_kinds)
        if dice.chance(0.4):
            source += f" LEFT JOIN (SELECT DISTINCT c0 FROM {name}) {b} ON {a}.c0 = {b}.c0 + 1"
            scope += outputs_of(b, [INT])
        if dice.chance(0.25):
            # This one has other rows for each outer row, while the one that it reads has not.
            near = dice.new_name("w")
            rows = f"{near} AS{dice.pick(MATERIALIZATIONS)} (SELECT FROM {name} WHERE c0 < {a}.c0)"
            source += f" WHERE (WITH {rows} SELECT count(*) FROM {near}) % 2 = 0"
        return f"WITH {head} ({body}) {self._lists.any(kinds, scope, f'FROM {source}')}"

    def _recursive_term(self, name: str, table: str) -> str:
        def step(source: str, link: str) -> str:
            return f"SELECT t.id, w.c1 + 1 FROM {source} w JOIN {table} t ON {link} WHERE w.c1 < 2"

        dice = self._dice
        if dice.chance(0.4):
            return step(name, "t.parent = w.c0")
        # A WITH query here has other rows in each round.
        inner = dice.new_name("w")
        steps = [step(inner, link) for link in ["t.parent = w.c0", "t.id = w.c0 + 1"]]
        rows = f"WITH {inner} AS{dice.pick(MATERIALIZATIONS)} (TABLE {name})"
        return f"({rows} {' UNION '.join(steps[:dice.between(1, 2)])})"

    def _correlated_body(self, outer: Scope, depth: int) -> tuple[str, list[Value]]:
        source, scope = self._from(outer, depth, self._dice.pick([1, 1, 2]))
        terms = [self.condition(scope, depth)] if self._dice.chance(0.5) else []
        if self._dice.chance(0.7):
            terms.append(self._link(scope, outer, self._dice.pick(COMPARISONS)))
        return f"FROM {source} WHERE ({') AND ('.join(terms or ['true'])})", scope

    def _subquery_test(self, outer: Scope, depth: int) -> str:
        dice, expressions = self._dice, self._expressions
        kind = expressions.ordered_kind(outer)
        value = expressions.value(outer, kind, 1)
        if dice.chance(0.2):
            return f"{value} {dice.pick(COMPARISONS)} {self.scalar(kind, outer, depth)}"
        if dice.chance(0.15):
            pair = f"({value}, {expressions.column(outer, INT)})"
            return f"{pair} {dice.maybe('NOT ')}IN ({self.query([kind, INT], outer, depth)})"
        body, scope = self._correlated_body(outer, depth)
        if dice.chance(0.45):
            return f"{dice.maybe('NOT ')}EXISTS (SELECT {body})"
        test = dice.pick(["IN", "IN", "NOT IN", "> ALL", "< ANY", "<> ANY"])
        return f"{value} {test} (SELECT {expressions.value(scope, kind, 1)} {body})"

    def _link(self, left: Scope, right: Scope, operator: str) -> str:
        offered = {column.kind.name for column in right}
        shared = [a.kind for a in left if a.kind.is_ordered and a.kind.name in offered]
        kind = self._dice.pick(shared or [INT])
        column = self._expressions.column
        return f"{column(left, kind)} {operator} {column(right, kind)}"

    def _from(self, outer: Scope, depth: int, item_count: int) -> tuple[str, list[Value]]:
        dice = self._dice
        if item_count == 1 or dice.chance(0.2):
            return self._from_item(outer, depth)
        left_count = dice.between(1, item_count - 1)
        join = dice.pick(JOINS)
        left, left_scope = self._from(outer, depth, left_count)
        visible = [*outer, *left_scope] if join in ("INNER", "LEFT") else outer
        right, right_scope = self._from(visible, depth, item_count - left_count)
        scope = left_scope + right_scope
        # PostgreSQL cannot run a full join without an equality, which it must not fold away.
        column = self._expressions.column
        condition = f"{column(left_scope, INT)} = {column(right_scope, INT)}"
        if join != "FULL":
            condition = self._link(left_scope, right_scope, dice.pick(["="] * 9 + ["<"]))
        if dice.chance(0.3):
            condition += f" AND ({self._expressions.condition(scope, 1)})"
        return f"({left} {join} JOIN {right} ON {condition})", scope

    def _from_item(self, outer: Scope, depth: int) -> tuple[str, list[Value]]:
        """Each has a column of integers."""
        dice, expressions = self._dice, self._expressions
        alias = dice.new_name("r")
        if depth > 0 and self._schema.views and dice.chance(0.2):
            view = dice.pick(self._schema.views)
            return f"{view.name} {alias}", outputs_of(alias, view.kinds)
        if depth > 0 and dice.chance(0.3):
            kinds = [INT, *self.kinds()]
            query = self.query(kinds, outer if dice.chance(0.5) else [], depth - 1)
            return f"LATERAL ({query}) {alias}", outputs_of(alias, kinds)
        if dice.chance(0.05):
            rows = [f"({expressions.literal(INT)}, {expressions.literal(TEXT)})" for _ in range(3)]
            return f"(VALUES {', '.join(rows)}) {alias} (c0, c1)", outputs_of(alias, [INT, TEXT])
        if dice.chance(0.07):
            call = dice.pick(["generate_series(1, <int> % 5)", "unnest(<ints>)"])
            source = f"{expressions.fill(call, outer, 0)} WITH ORDINALITY {alias} (c0, c1)"
            return source, outputs_of(alias, [INT, INT])
        if dice.chance(0.04):
            a, b = (table.name for table in dice.sample(self._schema.tables, 2))
            sides = f"(SELECT k, id FROM {a}) x {dice.pick(JOINS)} JOIN (SELECT k, u FROM {b}) y"
            return f"({sides} USING (k)) {alias} (c0, c1, c2)", outputs_of(alias, [INT] * 3)
        table = dice.pick(self._schema.tables)
        return f"{table.name} {alias}", table.scope(alias)
