"""What a SELECT computes from the rows of its FROM and WHERE: plain values, groups or windows.

SQL leaves open which of several equal rows or values is kept, or comes first. So wherever a choice
is made, equal values are first made identical, and rows that tie are alike in all that is shown.
"""

from collections.abc import Sequence

from differential.expressions import COMPARISONS, Expressions, Scope, Value
from differential.kinds import INT, KINDS, TEXT, Kind
from differential.schema import sort_order
from differential.templates import AGGREGATES

PEER_FRAMES = [
    "",
    "RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
    "RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING",
    "RANGE 3 PRECEDING EXCLUDE GROUP",
    "GROUPS BETWEEN 1 FOLLOWING AND 2 FOLLOWING",
    "GROUPS 1 PRECEDING EXCLUDE CURRENT ROW",
    "GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES",
]
ROW_FRAMES = [
    "",
    "ROWS 2 PRECEDING",
    "ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING",
    "ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING",
    "ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW",
]


def output_list(values: Sequence[str]) -> str:
    return ", ".join(f"{value} AS c{i}" for i, value in enumerate(values))


class SelectLists:
    """Each method makes a SELECT around `body`, with outputs c0, c1... of the given kinds."""

    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._dice = expressions.dice

    def any(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        forms = [self.plain] * 5 + [self.grouped] * 3 + [self.top] * 2
        forms += [self.distinct, self.distinct_on, self.peer_window, self.row_window]
        return self._dice.pick(forms)(kinds, scope, body)

    def plain(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        return f"SELECT {output_list([self._expressions.value(scope, k) for k in kinds])} {body}"

    def distinct(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        return f"SELECT DISTINCT {output_list(self._keys(kinds, scope))} {body}"

    def distinct_on(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        order = self.order_by([f"c{i}" for i in range(len(kinds))])
        return f"SELECT DISTINCT ON (c0) {output_list(self._keys(kinds, scope))} {body} {order}"

    def top(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        dice = self._dice
        count, offset = dice.literal([3, 1, 5, 10, 0]), dice.maybe(" OFFSET 2", 0.3)
        select = f"SELECT {output_list(self._keys(kinds, scope))} {body}"
        if not offset and dice.chance(0.2):
            return f"{select} {self.order_by(['1'])} FETCH FIRST {count} ROWS WITH TIES"
        return f"{select} {self.order_by_all(len(kinds))} LIMIT {count}{offset}"

    def grouped(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        dice = self._dice
        key_count = dice.between(0, min(2, len(kinds)))
        outputs = self._keys(kinds[:key_count], scope)
        outputs += [self.aggregate(kind, scope) for kind in kinds[key_count:]]
        keys = ", ".join(str(i + 1) for i in range(key_count))
        # Constant and repeated keys are blanked out differently, as docs/reference/sql.md says.
        columns = {column.canonical().sql for column in scope}
        are_columns = len(columns.intersection(outputs[:key_count])) == key_count
        if keys and are_columns and dice.chance(0.5):
            keys = dice.pick([f"ROLLUP ({keys})", f"CUBE ({keys})", f"GROUPING SETS (({keys}), 1)"])
        grouping = f" GROUP BY {keys}" if keys else ""
        test = f"{self.aggregate(INT, scope)} {dice.pick(COMPARISONS)} {dice.literal([1, 2, 0])}"
        having = dice.maybe(f" HAVING {test}", 0.25)
        return f"SELECT {output_list(outputs)} {body}{grouping}{having}"

    def peer_window(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        """Calls that give the same for all rows that tie."""
        dice = self._dice
        partition = dice.maybe(f"PARTITION BY {self._expressions.column(scope, INT)} ")
        order = self.order_by([f"{self._expressions.value(scope, INT, 1)} + 0"])

        def call(kind: Kind) -> str:
            value = self._key(kind, scope)
            if kind is INT:
                calls = ["rank()", "dense_rank()", f"count({value})", f"sum({value}::int % 3)"]
                return f"{dice.pick(calls)} OVER w % 1000"
            if kind is KINDS["float"]:
                return f"{dice.pick(['percent_rank', 'cume_dist'])}() OVER w"
            return f"max({value}) OVER w" if kind.has_min else value

        window = f"{partition}{order} {dice.pick(PEER_FRAMES)}"
        return f"SELECT {output_list([call(k) for k in kinds])} {body} WINDOW w AS ({window})"

    def row_window(self, kinds: Sequence[Kind], scope: Scope, body: str) -> str:
        """Calls that tell rows apart, over an order in which only identical rows tie."""
        dice = self._dice
        keys = self._keys(kinds, scope)
        partition = dice.maybe(f"PARTITION BY {keys[0]} ")
        window = f"({partition}{self.order_by(keys)} {dice.pick(ROW_FRAMES)})"
        last = keys[-1]
        calls = [f"lag({last})", f"lead({last}, 2, {last})", f"first_value({last})"]
        calls += [f"last_value({last})", f"nth_value({last}, 2)"]
        if kinds[-1] is INT:
            calls += ["row_number()", "ntile(3)", f"min({last})", "count(*)"]
        return f"SELECT {output_list(keys[:-1] + [f'{dice.pick(calls)} OVER {window}'])} {body}"

    def aggregate(self, kind: Kind, scope: Scope) -> str:
        dice = self._dice
        value = self._key(kind, scope)
        order = self.order_by([value])
        calls = [f"percentile_disc(0.4) WITHIN GROUP ({order}) @@@"]
        calls += [f"mode() WITHIN GROUP ({order}) @@@"]
        if kind.has_min:
            calls += [f"min({value}) @@@", f"max({value}) @@@"] * 3
        if kind is TEXT:
            calls.append(f"left(string_agg({dice.maybe('DISTINCT ')}{value}, ',' {order}) @@@, 20)")
        if kind.name not in ("ints", "texts"):
            calls.append(f"(array_agg({value} {order}) @@@)[2]")
        call = dice.pick(calls)
        if kind.name in AGGREGATES and dice.chance(0.7):
            call = self._expressions.fill(dice.pick(AGGREGATES[kind.name]), scope, 1)
        condition = self._expressions.condition(scope, 0)
        return call.replace(" @@@", dice.maybe(f" FILTER (WHERE {condition})", 0.2))

    def order_by(self, keys: Sequence[str]) -> str:
        return "ORDER BY " + ", ".join(key + sort_order(self._dice) for key in keys)

    def order_by_all(self, count: int) -> str:
        return self.order_by([str(i + 1) for i in range(count)])

    def _key(self, kind: Kind, scope: Scope) -> str:
        value = Value(self._expressions.value(scope, kind, 1), kind).canonical().sql
        # A bare constant would be read as a position, or be refused.
        return value if any(column.sql in value for column in scope) else f"coalesce({value})"

    def _keys(self, kinds: Sequence[Kind], scope: Scope) -> list[str]:
        return [self._key(kind, scope) for kind in kinds]
