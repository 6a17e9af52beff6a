"""Random DDL between the queries.

Later statements are written for the schema as it then is, so DDL that commits must be sure to
succeed. DDL that may fail is rolled back, and has only one way to fail.

VIEW FAULTS. Sapwood keeps a view as text, and does not track all that it depends on. To stay clear
of what that gets wrong, views hold only what `Queries.query` writes, and the DDL is limited:

- No view has a whole-row reference, renames a table's columns by position, relies on a primary key
  for its GROUP BY, or names a sequence.
- No primary key is dropped, and no sequence is dropped or renamed.
- The time zone and the search path never change, since literals would be read again.
"""

from differential.expressions import Expressions, Value
from differential.kinds import INT, WEIGHTED, Kind
from differential.queries import Queries
from differential.schema import FIXED_COLUMN_COUNT, Schema, Table, View
from differential.statement import Role, Statement, statements_of
from differential.writes import Writes

Episode = list[Statement]
COLUMN_COUNTS = range(7, 12)
MAX_VIEWS = 3


class Migrations:
    def __init__(
        self, schema: Schema, expressions: Expressions, queries: Queries, writes: Writes
    ) -> None:
        self._schema = schema
        self._expressions = expressions
        self._queries = queries
        self._writes = writes
        self._dice = expressions.dice

    def any(self, table: Table) -> Episode:
        return self._dice.pick([self._reshape] * 3 + [self.compatible] * 5 + [self._rename])(table)

    def compatible(self, table: Table) -> Episode:
        """Every column keeps its name and its kind."""
        if self._dice.chance(0.15):
            return self.view()
        forms = [self._extend, self._retype, self._reindex, self._trial, self._trial]
        return self._dice.pick(forms)(table)

    def view(self) -> Episode:
        dice, views = self._dice, self._schema.views
        # A view that read views which read views could take for ever.
        depth = 1 if len(views) < 2 else 0
        if len(views) == MAX_VIEWS:
            # Only a later view can read an earlier one.
            view = views[-1]
            if dice.chance(0.5):
                return statements_of(f"DROP VIEW {views.pop().name}")
            # This fails if a column's type would change. Either query gives the same kinds.
            query = self._queries.small(view.kinds, 0)
            replacement = f"CREATE OR REPLACE VIEW {view.name} AS {query}"
            return statements_of(replacement, f"TABLE {view.name}")
        view = View(self._schema.new_name("v"), [INT, *self._queries.kinds()])
        definition = f"CREATE VIEW {view.name} AS {self._queries.small(view.kinds, depth)}"
        views.append(view)
        return statements_of(definition, f"TABLE {view.name}")

    def _extend(self, table: Table) -> Episode:
        """What views must live through."""
        clauses = [self._default(column) for column in self._dice.sample(table.free_columns, 2)]
        return self._alter(table, clauses + self._additions(table))

    def _retype(self, table: Table) -> Episode:
        columns = self._dice.sample(table.free_columns, self._dice.between(1, 3))
        clauses = [self._type_change(table, column, column.kind) for column in columns]
        return self._drop_views() + self._alter(table, clauses)

    def _reshape(self, table: Table) -> Episode:
        """Each USING reads the old row, including the columns that other clauses change or drop."""
        dice = self._dice
        columns = dice.sample(table.free_columns[FIXED_COLUMN_COUNT:], dice.between(2, 4))
        dropped = columns[:1] if len(table.free_columns) - 1 in COLUMN_COUNTS else []
        kinds = {column.sql: dice.pick(WEIGHTED) for column in columns[1:]}
        clauses = [f"DROP {column.sql}" for column in dropped]
        for column in columns[1:]:
            clauses.append(f"ALTER {column.sql} DROP DEFAULT")
            clauses.append(self._type_change(table, column, kinds[column.sql]))
        table.free_columns = [
            Value(column.sql, kinds.get(column.sql, column.kind))
            for column in table.free_columns
            if column not in dropped
        ]
        # An index may have no operator class for the new type.
        return [
            *self._drop_views(),
            Statement(self._schema.drop_indexes(table), Role.TUNING),
            *self._alter(table, clauses + self._additions(table)),
            *statements_of(*self._schema.indexes_of(table), role=Role.TUNING),
        ]

    def _rename(self, table: Table) -> Episode:
        place = self._dice.between(FIXED_COLUMN_COUNT, len(table.free_columns) - 1)
        old = table.free_columns[place]
        new = table.free_columns[place] = Value(self._schema.new_name("x"), old.kind)
        return self._alter(table, [f"RENAME {old.sql} TO {new.sql}"])

    def _reindex(self, table: Table) -> Episode:
        texts = [self._schema.drop_indexes(table), *self._schema.indexes_of(table)]
        if self._dice.chance(0.3):
            texts = [f"REINDEX TABLE {table.name}"]
        return statements_of(*texts, role=Role.TUNING)

    def _trial(self, table: Table) -> Episode:
        """DDL that the rows or a view may refuse."""
        dice = self._dice
        column = dice.pick(table.free_columns)
        clause = dice.pick([
            f"ADD CHECK ({self._expressions.condition(table.scope(table.name), 1)})",
            f"ALTER {column.sql} SET NOT NULL",
            f"ALTER {column.sql} SET NOT NULL, {self._type_change(table, column, column.kind)}",
            "ADD UNIQUE (k, int0)",
            f"ADD FOREIGN KEY (k) REFERENCES {dice.pick(self._schema.tables).name}",
            f"DROP {column.sql}",
            "DROP twice, ALTER k TYPE bigint USING k + 1",
            "ADD y int DEFAULT 5, ADD CHECK (y > k), ALTER n SET DEFAULT 1",
        ])
        # A change of type can fail for the rows, so it must not also meet a view.
        views = self._view_drops() if " TYPE " in clause else []
        alter = f"ALTER TABLE {table.name} {clause}"
        shown = f"TABLE {table.name}"
        return statements_of("BEGIN", *views, alter, shown, "ROLLBACK", shown)

    def _alter(self, table: Table, clauses: list[str]) -> Episode:
        """The order of the clauses does not matter."""
        shuffled = ", ".join(self._dice.sample(clauses, len(clauses)))
        shown = [table.name] + [view.name for view in self._schema.views]
        return statements_of(f"ALTER TABLE {table.name} {shuffled}", *(f"TABLE {n}" for n in shown))

    def _type_change(self, table: Table, column: Value, kind: Kind) -> str:
        clause = f"ALTER {column.sql} TYPE {self._dice.pick(kind.types)}"
        if kind is column.kind and self._dice.chance(0.3):
            return clause
        return f"{clause} USING {self._writes.storable(table.scope(table.name), kind)}"

    def _default(self, column: Value) -> str:
        literal = self._expressions.literal(column.kind)
        return f"ALTER {column.sql} {self._dice.pick([f'SET DEFAULT {literal}', 'DROP DEFAULT'])}"

    def _additions(self, table: Table) -> list[str]:
        dice, clauses = self._dice, []
        while len(table.free_columns) + 1 in COLUMN_COUNTS and dice.chance(0.5):
            column = Value(self._schema.new_name("x"), dice.pick(WEIGHTED))
            default = dice.maybe(f" DEFAULT {self._expressions.literal(column.kind)}", 0.7)
            clauses.append(f"ADD {column.sql} {dice.pick(column.kind.types)}{default}")
            table.free_columns.append(column)
        return clauses

    def _view_drops(self) -> list[str]:
        names = ", ".join(view.name for view in self._schema.views)
        return [f"DROP VIEW {names}"] if names else []

    def _drop_views(self) -> Episode:
        episode = statements_of(*self._view_drops())
        self._schema.views.clear()
        return episode
