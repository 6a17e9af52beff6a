"""Random tables, with their constraints, rows and indexes.

Every table has the same keys, and random columns besides:

    id      its primary key
    u       unique
    parent  refers to the table before it, if there is one
    n       NOT NULL, with a default
    k       has a check
    twice   generated from k
"""

from dataclasses import dataclass

from differential.dice import Dice
from differential.expressions import Expressions, Value
from differential.kinds import INT, KINDS, MOODS, TEXT, WEIGHTED, Kind, quote

KEY_COLUMNS = [Value(name, INT) for name in ("id", "u", "parent", "n", "k", "twice")]
# Enough for a sort or a hash table to outgrow the smallest work_mem.
LARGE_ROW_COUNT = 1200
# The first free columns, int0 and text1, always keep their names and kinds.
FIXED_COLUMN_COUNT = 2
INDEXES_PER_TABLE = 7
# Tables of an int, c0, and a text, c1, with no constraints.
JOURNALS = ["j0", "j1", "j2"]
# A sequence.
COUNTER = "calls"


@dataclass
class Table:
    name: str
    # Those without a constraint.
    free_columns: list[Value]
    row_count: int

    def scope(self, alias: str) -> list[Value]:
        columns = KEY_COLUMNS + self.free_columns
        return [Value(f"{alias}.{column.sql}", column.kind) for column in columns]


@dataclass(frozen=True)
class View:
    name: str
    # Of its columns c0, c1 and so on.
    kinds: list[Kind]


class Schema:
    """As the statements so far have left it."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._expressions = Expressions(dice)
        self.tables = [self._new_table(f"t{i}", dice.pick([2, 10, 18, 25])) for i in range(3)]
        self.large = self._new_table("large", LARGE_ROW_COUNT)
        self.views: list[View] = []
        self._name_count = 0

    def definitions(self) -> list[str]:
        first, *others = (quote(mood) for mood in MOODS)
        statements = [f"CREATE TYPE mood AS ENUM ({first})"]
        for label in others:
            place = self._dice.pick(["", f" BEFORE {first}", f" AFTER {first}"])
            statements.append(f"ALTER TYPE mood ADD VALUE {label}{place}")
        for table, parent in zip(self.tables, [None, *self.tables]):
            statements += [self._create(table, parent), self._fill(table, parent)]
        statements += [f"CREATE TABLE {name} (c0 int, c1 text)" for name in JOURNALS]
        statements.append(f"CREATE SEQUENCE {COUNTER}")
        return statements + [self._create(self.large, None), self._fill_large()]

    def indexes(self) -> list[str]:
        return [sql for table in [*self.tables, self.large] for sql in self.indexes_of(table)]

    def indexes_of(self, table: Table) -> list[str]:
        names = _index_names(table)
        return [f"CREATE INDEX {name} ON {table.name} {self._index(table)}" for name in names]

    def drop_indexes(self, table: Table) -> str:
        return f"DROP INDEX {', '.join(_index_names(table))}"

    def new_name(self, prefix: str) -> str:
        """One that no column or view has had."""
        self._name_count += 1
        return f"{prefix}{self._name_count}"

    def cell(self, kind: Kind) -> str:
        return "NULL" if self._dice.chance(0.15) else self._expressions.untyped_literal(kind)

    def _new_table(self, name: str, row_count: int) -> Table:
        kinds = [INT, TEXT] + [self._dice.pick(WEIGHTED) for _ in range(7)]
        columns = [Value(f"{kind.name}{i}", kind) for i, kind in enumerate(kinds)]
        return Table(name, columns, row_count)

    def _create(self, table: Table, parent: Table | None) -> str:
        dice = self._dice
        reference = ""
        if parent:
            action = dice.pick(["CASCADE", "SET NULL", "SET NULL", "NO ACTION"])
            deferral = dice.maybe(" DEFERRABLE INITIALLY DEFERRED", 0.3)
            reference = f" REFERENCES {parent.name} ON DELETE {action} ON UPDATE CASCADE{deferral}"
        columns = [
            "id int PRIMARY KEY",
            "u int UNIQUE",
            f"parent int{reference}",
            "n smallint NOT NULL DEFAULT 3",
            "k int CHECK (k <> 42)",
            "twice bigint GENERATED ALWAYS AS (k * 2) STORED",
        ]
        columns += [f"{column.sql} {dice.pick(column.kind.types)}" for column in table.free_columns]
        return f"CREATE TABLE {table.name} ({', '.join(columns)})"

    def _insert_into(self, table: Table) -> str:
        names = ", ".join(column.sql for column in table.free_columns)
        return f"INSERT INTO {table.name} (id, u, parent, k, {names})"

    def _fill(self, table: Table, parent: Table | None) -> str:
        rows = []
        for number in range(1, table.row_count + 1):
            reference = self._dice.literal(range(1, (parent or table).row_count + 1))
            cells = [str(number), self._dice.pick([str(30 - number), "NULL"]), str(reference)]
            cells.append(str(self._dice.between(0, 5)))
            cells += [self.cell(column.kind) for column in table.free_columns]
            rows.append(f"({', '.join(cells)})")
        return f"{self._insert_into(table)} VALUES {', '.join(rows)}"

    def _fill_large(self) -> str:
        cells = ["g", "nullif(g * 7 % 1201, 5)", "g / 3", "g % 11"]
        for column in self.large.free_columns:
            count = self._dice.between(3, 13)
            choices = [self._expressions.literal(column.kind) for _ in range(count)]
            arms = " ".join(f"WHEN {i} THEN {choice}" for i, choice in enumerate(choices))
            cells.append(f"CASE g / {self._dice.pick([1, 7, 90])} % {len(choices) + 1} {arms} END")
        source = f"generate_series(1, {LARGE_ROW_COUNT}) g"
        return f"{self._insert_into(self.large)} SELECT {', '.join(cells)} FROM {source}"

    def _index(self, table: Table) -> str:
        dice = self._dice
        columns = table.free_columns + KEY_COLUMNS[2:]
        column = dice.pick(columns)
        predicate = dice.maybe(f" WHERE {dice.pick(['k > 2', 'int0 IS NOT NULL', 'n = 3'])}", 0.15)
        method = dice.pick(column.kind.index_methods)
        if column.kind is TEXT and dice.chance(0.3):
            trigrams = f"USING gin (({column.sql}::text) gin_trgm_ops)"
            return dice.pick([f"(lower({column.sql}))", trigrams])
        if method != "btree":
            is_jsonb = method == "gin" and column.kind is KINDS["json"]
            operator_class = dice.maybe(" jsonb_path_ops") if is_jsonb else ""
            return f"USING {method} ({column.sql}{operator_class}){predicate}"
        others = [other for other in columns if other.kind.is_ordered and other is not column]
        keys = [column] + dice.sample(others, dice.pick([0, 0, 1, 2]))
        included = dice.maybe(f" INCLUDE ({dice.pick(others).sql})", 0.3)
        return f"({', '.join(key.sql + sort_order(dice) for key in keys)}){included}{predicate}"


def _index_names(table: Table) -> list[str]:
    return [f"{table.name}_index{i}" for i in range(INDEXES_PER_TABLE)]


def sort_order(dice: Dice) -> str:
    return dice.pick(["", "", "", " DESC", " NULLS FIRST", " DESC NULLS LAST"])
