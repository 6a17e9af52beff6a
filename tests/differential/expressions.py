"""Random expressions of a given kind, over the columns in scope."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from differential.dice import Dice
from differential.kinds import BOOL, INT, KINDS, WEIGHTED_ORDERED, Kind, quote
from differential.templates import HOLE, PARTIAL, SEARCHES, TOTAL

COMPARISONS = ["=", "=", "=", "<>", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Value:
    """A column or an expression."""

    sql: str
    kind: Kind

    def canonical(self) -> "Value":
        return Value(self.kind.canonical.format(self.sql), self.kind)


Scope = Sequence[Value]


class Expressions:
    """Apart from `risky`, these make expressions that cannot fail."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def untyped_literal(self, kind: Kind) -> str:
        sample = self.dice.literal(kind.samples)
        return sample if kind in (INT, BOOL) else quote(sample)

    def literal(self, kind: Kind) -> str:
        if self.dice.chance(0.03):
            return f"NULL::{kind.types[0]}"
        literal = self.untyped_literal(kind)
        return f"({literal})" if kind in (INT, BOOL) else f"({literal}::{kind.types[0]})"

    def column(self, scope: Scope, kind: Kind) -> str:
        """A literal, if the scope has no such column."""
        columns = [column.sql for column in scope if column.kind is kind]
        return self.dice.pick(columns) if columns else self.literal(kind)

    def ordered_kind(self, scope: Scope) -> Kind:
        """Mostly one that the scope has a column of."""
        present = [column.kind for column in scope if column.kind.is_ordered]
        return self.dice.pick(present if present and self.dice.chance(0.9) else WEIGHTED_ORDERED)

    def value(self, scope: Scope, kind: Kind, depth: int = 2) -> str:
        dice = self.dice
        if depth == 0 or dice.chance(0.55):
            return self.column(scope, kind) if dice.chance(0.85) else self.literal(kind)
        if kind is BOOL:
            return f"({self.condition(scope, depth - 1)})"
        if kind.name in TOTAL and dice.chance(0.7):
            return f"({self.fill(dice.pick(TOTAL[kind.name]), scope, depth - 1)})"
        return self._conditional(scope, kind, depth - 1)

    def condition(self, scope: Scope, depth: int = 2) -> str:
        dice = self.dice
        if depth > 0 and dice.chance(0.3):
            left, right = self.condition(scope, depth - 1), self.condition(scope, depth - 1)
            test = dice.maybe(f" IS {dice.pick(['NOT TRUE', 'FALSE', 'NOT UNKNOWN'])}", 0.1)
            return f"{dice.maybe('NOT ', 0.1)}({left} {dice.pick(['AND', 'OR'])} {right}){test}"
        if dice.chance(0.12):
            return self.fill(dice.pick(TOTAL["bool"]), scope, depth)
        searchable = [column for column in scope if column.kind.name in SEARCHES]
        if searchable and dice.chance(0.2):
            column = dice.pick(searchable)
            template = dice.pick(SEARCHES[column.kind.name])
            operands = scope if dice.chance(0.2) else []
            return self.fill(template, operands, 0).replace("@@@", column.sql)
        return self._comparison(scope, depth)

    def fill(self, template: str, scope: Scope, depth: int) -> str:
        return self._fill(template, lambda kind: self.value(scope, kind, depth))

    def risky(self, scope: Scope) -> str:
        """One operation that may fail, on operands that may be extreme or malformed."""

        def operand(kind: Kind) -> str:
            if self.dice.chance(0.35):
                return f"({quote(self.dice.literal(kind.edges))}::{self.dice.pick(kind.types)})"
            # A constant NULL may or may not spare the other operands from being evaluated.
            value = self.value(scope, kind, 0)
            return f"(SELECT {value})" if value.startswith("NULL") else value

        return self._fill(self.dice.pick(PARTIAL), operand)

    def _fill(self, template: str, operand: Callable[[Kind], str]) -> str:
        def fill_hole(hole: re.Match[str]) -> str:
            name: str = hole.group(1)
            return self.dice.pick(name.split("|")) if "|" in name else operand(KINDS[name])

        return HOLE.sub(fill_hole, template)

    def _conditional(self, scope: Scope, kind: Kind, depth: int) -> str:
        a, b = self.value(scope, kind, depth), self.value(scope, kind, depth)
        forms = ["coalesce", "searched", "simple"]
        form = self.dice.pick(forms + ["nullif", "greatest", "least"] if kind.is_ordered else forms)
        if form == "searched":
            otherwise = self.dice.maybe(f" ELSE {b}", 0.8)
            return f"(CASE WHEN {self.condition(scope, depth)} THEN {a}{otherwise} END)"
        if form == "simple":
            return f"(CASE {self.column(scope, INT)} WHEN 1 THEN {a} WHEN 2 THEN {b} END)"
        return f"{form}({a}, {b})"

    def _comparison(self, scope: Scope, depth: int) -> str:
        dice = self.dice
        kind = self.ordered_kind(scope)
        value = self.value(scope, kind, depth)
        other = self.value(scope, kind, depth)
        a, b, c = (self.untyped_literal(kind) for _ in range(3))
        operator = dice.pick(COMPARISONS)
        negation = dice.maybe("NOT ", 0.3)
        return dice.pick([
            f"{value} {operator} {a}",
            f"{value} {operator} {self.literal(kind)}",
            f"{a} {operator} {value}",
            f"{value} {operator} {other}",
            f"{value} IS {negation}NULL",
            f"{value} IS {negation}DISTINCT FROM {other}",
            f"{value} {negation}IN ({a}, {b}, {dice.pick([c, c, other, 'NULL'])})",
            f"{value} {negation}BETWEEN {dice.maybe('SYMMETRIC ')}{a} AND {b}",
        ])
