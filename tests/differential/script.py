"""The statements of one seed."""

import random
from collections.abc import Iterator

from differential.chained_writes import ChainedWrites
from differential.dice import Dice
from differential.expressions import Expressions
from differential.migrations import Migrations
from differential.queries import Queries
from differential.schema import Schema
from differential.statement import Role, Statement, statements_of
from differential.volatile_calls import VolatileCalls
from differential.writes import Writes

PLANNER_SWITCHES = ["seqscan", "indexscan", "bitmapscan", "hashjoin", "nestloop", "hashagg", "sort"]
TIME_ZONES = ["UTC", "America/New_York", "Asia/Kolkata", "Europe/London"]


class Script:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(f"script {seed}")
        # Stories would crowd the queries out, so only every third seed has many.
        self._story_share = 0.7 if seed % 3 == 2 else 0.07
        self._dice = Dice(seed)
        self._schema = Schema(self._dice)
        self._expressions = Expressions(self._dice)
        self._queries = Queries(self._schema, self._expressions)
        self._writes = Writes(self._schema, self._expressions, self._queries)
        self._chains = ChainedWrites(self._schema, self._expressions, self._writes)
        self._calls = VolatileCalls(self._schema, self._expressions)
        self._migrations = Migrations(self._schema, self._expressions, self._queries, self._writes)

    def statements(self, count: int) -> Iterator[Statement]:
        """At least `count` of them are compared."""
        yield Statement(f"SET TIME ZONE '{self._dice.pick(TIME_ZONES)}'", Role.SETUP)
        yield from (Statement(sql, Role.SETUP) for sql in self._schema.definitions())
        yield from (Statement(sql, Role.TUNING) for sql in self._schema.indexes())
        while count > 0:
            shape = self._random.getrandbits(64)
            for _ in range(self._random.choice([1, 1, 1, 1, 3])):
                self._dice.start_shape(shape)
                episode = self._episode()
                count -= sum(statement.role is not Role.TUNING for statement in episode)
                yield from episode
        for table in self._schema.tables:
            yield Statement(f"TABLE {table.name}")

    def _episode(self) -> list[Statement]:
        dice, queries = self._dice, self._queries
        if dice.chance(0.06):
            return [Statement(self._tuning(), Role.TUNING)]
        if dice.chance(0.02):
            return self._transaction()
        if dice.chance(0.02):
            return self._cursor() if dice.chance(0.5) else self._prepared()
        if dice.chance(self._story_share):
            return self._story()
        if dice.chance(0.05):
            return [Statement(queries.ordered(), Role.COMPARED_IN_ORDER)]
        if dice.chance(0.03):
            return [Statement(self._explanation(), Role.TUNING)]
        makers = [queries.unordered] * 12 + [self._risky] * 9 + [queries.search] * 5
        return [Statement(dice.pick(makers + [self._writes.any] * 5 + [queries.large])())]

    def _story(self) -> list[Statement]:
        """Several statements, of which the later ones show what the earlier did."""
        stories = [self._calls.episode] * 5 + [self._migrations.view] * 3
        stories += [self._chains.episode, self._ddl] * 2
        return self._dice.pick([*stories, self._prepared_across_ddl, self._query_across_ddl])()

    def _ddl(self) -> list[Statement]:
        return self._migrations.any(self._dice.pick(self._schema.tables))

    def _tuning(self) -> str:
        if self._dice.chance(0.2):
            return self._dice.pick(["ANALYZE", "VACUUM"]) + " t0, t1, t2, large"
        switch = self._dice.pick(PLANNER_SWITCHES + ["seqscan"] * 2)
        return f"SET enable_{switch} = {self._dice.pick(['on', 'off'])}"

    def _explanation(self) -> str:
        """Plans are not compared, but each must be printable."""
        options = self._dice.pick(["COSTS", "VERBOSE", "ANALYZE", "ANALYZE, VERBOSE, FORMAT JSON"])
        return f"EXPLAIN ({options}) {self._queries.unordered()}"

    def _risky(self) -> str:
        table = self._dice.pick(self._schema.tables)
        if self._dice.chance(0.5):
            return f"SELECT {self._expressions.risky([])}"
        row = f"(SELECT * FROM {table.name} ORDER BY id LIMIT 1 OFFSET {self._dice.between(0, 3)})"
        # There is always a row, since PostgreSQL evaluates constants even for none.
        source = f"(SELECT) one LEFT JOIN {row} r ON true"
        return f"SELECT {self._expressions.risky(table.scope('r'))} FROM {source}"

    def _transaction(self) -> list[Statement]:
        dice, write = self._dice, self._writes.any
        texts = ["BEGIN" + dice.maybe(" ISOLATION LEVEL REPEATABLE READ"), write(), "SAVEPOINT s"]
        texts += [write(), dice.pick(["ROLLBACK TO s", "ROLLBACK TO s", "RELEASE s"])]
        texts += [write(), self._queries.search(), dice.pick(["COMMIT", "COMMIT", "ROLLBACK"])]
        return statements_of(*texts)

    def _cursor(self) -> list[Statement]:
        texts = ["BEGIN", f"DECLARE c CURSOR FOR {self._queries.ordered()}", "FETCH 2 FROM c"]
        texts += [self._writes.any(), "MOVE 1 IN c", "FETCH ALL FROM c", "COMMIT"]
        return [
            Statement(sql, Role.COMPARED_IN_ORDER if sql.startswith("FETCH") else Role.COMPARED)
            for sql in texts
        ]

    def _prepared(self) -> list[Statement]:
        table = self._dice.pick(self._schema.tables)
        column = self._dice.pick([c for c in table.free_columns if c.kind.is_ordered])
        test = f"{column.sql} {self._dice.pick(['=', '<', '>='])} $1"
        texts = [f"PREPARE p AS SELECT * FROM {table.name} WHERE {test} OR k = $2"]
        texts += [f"EXECUTE p ({self._schema.cell(column.kind)}, {k})" for k in range(3)]
        return statements_of(*texts, "DEALLOCATE p")

    def _prepared_across_ddl(self) -> list[Statement]:
        """Its column may go or change its kind, so it does nothing that depends on the kind."""
        dice = self._dice
        table = dice.pick(self._schema.tables)
        name, column = table.name, dice.pick(table.free_columns).sql
        sql = dice.pick([
            f"SELECT * FROM {name} WHERE k = $1",
            f"SELECT id, {column} FROM {name} WHERE id > $1",
            f"SELECT id, {column}::text FROM {name} WHERE int0 <> $1",
            f"UPDATE {name} SET {column} = DEFAULT WHERE id = $1 RETURNING {name}::text",
            f"INSERT INTO {name} (id) VALUES ($1) ON CONFLICT (id) DO UPDATE SET int0 = $1",
        ])
        runs = [f"EXECUTE p ({dice.between(1, 35)})", "EXECUTE p (2)"]
        episode = statements_of(f"PREPARE p (int) AS {sql}", *runs) + self._migrations.any(table)
        return episode + statements_of(*runs, "DEALLOCATE p", f"TABLE {name}")

    def _query_across_ddl(self) -> list[Statement]:
        """It is prepared, or else repeated so that the statement cache has it."""
        query = self._dice.pick([self._queries.unordered, self._queries.search])()
        ddl = self._migrations.compatible(self._dice.pick(self._schema.tables))
        if self._dice.chance(0.5):
            return statements_of(query, query) + ddl + statements_of(query)
        before = statements_of(f"PREPARE p AS {query}", "EXECUTE p")
        return before + ddl + statements_of("EXECUTE p", "DEALLOCATE p")
