"""Random writes. One that touches rows in no set order can break at most one kind of constraint."""

from collections.abc import Callable

from differential.expressions import Expressions, Scope
from differential.kinds import INT, TEXT, Kind
from differential.queries import Queries
from differential.schema import Schema, Table

# Keys are drawn from few enough values to collide often, and to keep the tables small.
KEYS = range(1, 36)


class Writes:
    def __init__(self, schema: Schema, expressions: Expressions, queries: Queries) -> None:
        self._schema = schema
        self._expressions = expressions
        self._queries = queries
        self._dice = expressions.dice

    def any(self) -> str:
        forms: list[Callable[[Table], str]] = [self._insert, self._upsert, self._upsert]
        forms += [self._insert_select, self._update]
        forms += [self._update, self._update_key, self._update_from, self._delete, self._merge]
        forms += [self._with_write, self._churn_large]
        return self._dice.pick(forms)(self._dice.pick(self._schema.tables))

    def chain_start(self, table: Table) -> str:
        """A write with no RETURNING."""
        scope = table.scope(table.name)
        where = f"WHERE id % 3 = {self._dice.literal(range(3))}"
        return self._dice.pick([
            f"{self._values(table)} ON CONFLICT DO NOTHING",
            f"{self._values(table)} ON CONFLICT (id) DO UPDATE SET int0 = excluded.k",
            f"UPDATE {table.name} SET {self._assignments(table, scope)} {where}",
            f"UPDATE {table.name} SET {self._assignments(table, scope)}",
            f"DELETE FROM {table.name} {where} AND k > 2",
        ])

    def storable(self, scope: Scope, kind: Kind) -> str:
        """Fits every type of its kind, and does not grow from one write to the next."""
        value = self._expressions.value(scope, kind)
        bounded = {"int": "{} % 100", "text": "left({}, 20)", "num": "round({} % 1000, 3)"}
        if kind.name in bounded:
            return bounded[kind.name].format(value)
        return self._expressions.column(scope, kind)

    def _key(self) -> str:
        return str(self._dice.pick(KEYS))

    def _returning(self, table: Table) -> str:
        return self._dice.maybe(f" RETURNING {table.name}.*", 0.7)

    def _assignments(self, table: Table, scope: Scope) -> str:
        columns = self._dice.sample(table.free_columns, self._dice.between(1, 3))
        values = [self.storable(scope, column.kind) for column in columns]
        if self._dice.chance(0.2):
            names = ", ".join(column.sql for column in columns)
            return f"({names}) = {self._dice.pick(['ROW(', '(SELECT '])}{', '.join(values)})"
        return ", ".join(f"{column.sql} = {value}" for column, value in zip(columns, values))

    def _values(self, table: Table) -> str:
        dice = self._dice
        columns = dice.sample(table.free_columns, dice.between(3, 9))
        rows = []
        for _ in range(dice.pick([1, 1, 2, 4])):
            cells = [self._key(), dice.pick([self._key(), "NULL", "NULL"])]
            cells.append(dice.literal(["1", "2", "NULL", "3", "30"]))
            cells.append(dice.pick(["DEFAULT"] * 9 + ["1"] * 9 + ["NULL"]))
            cells += [self._schema.cell(kind) for kind in [INT] + [c.kind for c in columns]]
            rows.append(f"({', '.join(cells)})")
        names = ", ".join(column.sql for column in columns)
        return f"INSERT INTO {table.name} (id, u, parent, n, k, {names}) VALUES {', '.join(rows)}"

    def _insert(self, table: Table) -> str:
        return self._values(table) + self._returning(table)

    def _upsert(self, table: Table) -> str:
        dice = self._dice
        arbiter = dice.pick(["(id)", "(id)", "(u)", f"ON CONSTRAINT {table.name}_pkey"])
        action = f"{dice.maybe(arbiter)} DO NOTHING"
        if dice.chance(0.7):
            scope = table.scope(table.name) + table.scope("excluded")
            where = dice.maybe(f" WHERE {self._expressions.condition(scope, 1)}", 0.3)
            action = f"{arbiter} DO UPDATE SET {self._assignments(table, scope)}{where}"
        return f"{self._values(table)} ON CONFLICT {action}{self._returning(table)}"

    def _insert_select(self, table: Table) -> str:
        source = self._dice.pick(self._schema.tables)
        scope = source.scope("s")
        columns = self._dice.sample(table.free_columns, 5)
        names = ", ".join(column.sql for column in columns)
        values = ", ".join(self.storable(scope, column.kind) for column in columns)
        return (
            f"INSERT INTO {table.name} (id, {names}) SELECT s.id, {values} FROM {source.name} s "
            f"WHERE {self._queries.condition(scope, 1)} ON CONFLICT DO NOTHING"
        )

    def _update(self, table: Table) -> str:
        scope = table.scope(table.name)
        assignments = self._assignments(table, scope)
        if self._dice.chance(0.3):
            assignments += f", {self._dice.pick('nk')} = {self.storable(scope, INT)}"
        where = self._queries.condition(scope, 1)
        return f"UPDATE {table.name} SET {assignments} WHERE {where}{self._returning(table)}"

    def _update_key(self, table: Table) -> str:
        assignment = f"{self._dice.pick(['id', 'u', 'parent'])} = {self._key()}"
        return f"UPDATE {table.name} SET {assignment} WHERE id = {self._key()} RETURNING *"

    def _update_from(self, table: Table) -> str:
        source = self._dice.pick(self._schema.tables)
        scope = table.scope(table.name) + source.scope("s")
        return (
            f"UPDATE {table.name} SET {self._assignments(table, scope)} FROM {source.name} s "
            f"WHERE s.id = {table.name}.k AND ({self._expressions.condition(scope, 1)}) "
            f"RETURNING s.id, {table.name}.*"
        )

    def _delete(self, table: Table) -> str:
        scope = table.scope(table.name)
        using = ""
        terms = [f"{table.name}.id % 4 = {self._dice.literal(range(4))}"]
        if self._dice.chance(0.3):
            source = self._dice.pick(self._schema.tables)
            using = f" USING {source.name} s"
            scope += source.scope("s")
            terms.append(f"s.k = {table.name}.k")
        where = " AND ".join([*terms, f"({self._queries.condition(scope, 1)})"])
        return f"DELETE FROM {table.name}{using} WHERE {where}{self._returning(table)}"

    def _merge(self, table: Table) -> str:
        dice, condition = self._dice, self._expressions.condition
        source = dice.pick(self._schema.tables)
        theirs = source.scope("s")
        both = table.scope("t") + theirs
        inserted = f"s.id, {self.storable(theirs, INT)}, {self.storable(theirs, TEXT)}"
        insertion = f"INSERT (id, int0, text1) VALUES ({inserted})"
        clauses = [
            f"MATCHED AND t.id % 5 = 0 AND ({condition(both, 1)}) THEN DELETE",
            f"MATCHED AND ({condition(both, 1)}) THEN DO NOTHING",
            f"MATCHED AND ({condition(both, 1)}) THEN UPDATE SET {self._assignments(table, both)}",
            f"NOT MATCHED AND ({condition(theirs, 0)}) THEN {insertion}",
        ]
        whens = " ".join(f"WHEN {clause}" for clause in dice.sample(clauses, dice.between(1, 4)))
        return f"MERGE INTO {table.name} t USING {source.name} s ON t.id = s.id {whens}"

    def _with_write(self, table: Table) -> str:
        scope = table.scope(table.name)
        write = (
            f"UPDATE {table.name} SET {self._assignments(table, scope)} "
            f"WHERE {self._expressions.condition(scope, 1)} RETURNING *"
        )
        return f"WITH w AS ({write}) SELECT * FROM w FULL JOIN {table.name} USING (id)"

    def _churn_large(self, _: Table) -> str:
        large = self._schema.large
        where = f"id % 23 = {self._dice.literal(range(23))}"
        if self._dice.chance(0.2):
            return f"DELETE FROM large WHERE {where} AND k > 7"
        return f"UPDATE large SET {self._assignments(large, large.scope('large'))} WHERE {where}"
