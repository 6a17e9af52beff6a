"""Random patterns and texts, and where Sapwood and PostgreSQL differ on them.

`python3 -m differential.patterns FIRST_SEED LAST_SEED`, in tests/, runs it at length.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import psycopg

from harness.servers import Postgres, Sapwood

REGEX_QUERY = r"""
    SELECT t, regexp_like(t, %(pattern)s, %(flags)s), regexp_match(t, %(pattern)s, %(flags)s),
           regexp_replace(t, %(pattern)s, '<\&|\1|\2|\3>', %(flags)s || 'g'),
           regexp_instr(t, %(pattern)s, 2, 1, 1, %(flags)s, 1),
           regexp_split_to_array(t, %(pattern)s, %(flags)s)
    FROM unnest(%(texts)s::text[]) t"""
SIMILAR_QUERY = """
    SELECT t, t SIMILAR TO %(pattern)s ESCAPE '#', substring(t SIMILAR %(pattern)s ESCAPE '#')
    FROM unnest(%(texts)s::text[]) t"""
LIKE_QUERY = """
    SELECT t, t LIKE %(pattern)s, t ILIKE %(pattern)s FROM unnest(%(texts)s::text[]) t"""

QUANTIFIERS = "* * + + ? ? {2} {0} {1} {1,1} {0,2} {1,2} {2,} {2,3}".split()
PLAIN_ATOMS = "a a a b b c . [ab] [^a]".split()
RICH_ATOMS = r"a b A é É 日 . . \w \W \s \d \D \n [^a] [a-é] [[:upper:]] [^\w] _".split()
ANCHORS = r"^ $ \A \Z \m \M \y \Y".split()
SYNTAX_PIECES = [" ", "\n"] + r"""
    a a a b b A é 1 2 0 , - - # ( ( ) ) (?: (?= (?<! (?# (? [ [ [^ ] ] { } {1} {1, {,2} {256} | * *
    + ? ? . ^ $ \ \( \) \{ \} \{1,2\} \< \> \1 \2 \10 \141 \18 \400 \x61 \x \u0061 \u61 \U00000062
    \ca \b \B \e \d \W \y \Z \z \é \. \] [:alpha:] [:lower:] [:no:] [: :] [.a.] [.-.] [.hyphen.]
    [.ab.] [=a=] [= [[:<:]] [[:>:]] a-b b-a [a-b] (a) \(a\)""".split()
BRACKET_PIECES = r"""
    a b A é 1 - - - ] [ ^ \ \d \W \n \] \1 \141 \y [:alpha:] [:upper:] [:punct:] [.a.] [.-.] [.].]
    [.comma.] [=a=] [=b=] . : =""".split()
PREFIXES = "***: ***= ***? (?b) (?e) (?q) (?x) (?i) (?ex) (?bx) (?qx) (?n) (?z) ***:(?i)".split()
SIMILAR_PIECES = r"""
    a a b é % % _ _ #" #" | * + ? {2} ( ) (a|b) [ab] [^a] [ ] ^ [[:alpha:]_] []%] #% #d # . \ $
    """.split()


@dataclass
class Case:
    query: str
    pattern: str
    flags: str
    texts: list[str]


@dataclass
class PatternTally:
    cases: int = 0
    refused: int = 0
    matched: int = 0
    differences: list[str] = field(default_factory=list)


class PatternWriter:
    """Writes one valid pattern."""

    def __init__(self, dice: random.Random, atoms: list[str], constraints: float,
                 back_references: float) -> None:
        self._dice = dice
        self._atoms = atoms
        self._constraints = constraints
        self._back_references = back_references
        self._opened = 0
        self._closed: list[int] = []

    def alternation(self, depth: int, in_lookaround: bool = False) -> str:
        return "|".join(
            "".join(self._item(depth, in_lookaround)
                    for _ in range(self._dice.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4])))
            for _ in range(self._dice.choice([1, 1, 1, 2])))

    def _item(self, depth: int, in_lookaround: bool) -> str:
        dice = self._dice
        if dice.random() < self._constraints:
            if depth == 0 or dice.random() < 0.6:
                return dice.choice(ANCHORS)
            return f"(?{dice.choice(['=', '!', '<=', '<!'])}{self.alternation(depth - 1, True)})"
        atom = self._atom(depth, in_lookaround)
        if dice.random() < 0.5:
            return atom
        return atom + dice.choice(QUANTIFIERS) + dice.choice(["", "", "?"])

    def _atom(self, depth: int, in_lookaround: bool) -> str:
        dice = self._dice
        if self._closed and not in_lookaround and dice.random() < self._back_references:
            return f"\\{dice.choice(self._closed)}"
        if depth == 0 or dice.random() < 0.55:
            return dice.choice(self._atoms)
        if in_lookaround or dice.random() < 0.25:
            return f"(?:{self.alternation(depth - 1, in_lookaround)})"
        self._opened += 1
        number = self._opened
        body = self.alternation(depth - 1)
        self._closed.append(number)
        return f"({body})"


def _join(dice: random.Random, pieces: str | list[str], most: int) -> str:
    return "".join(dice.choices(pieces, k=dice.randint(0, most)))


def _texts(dice: random.Random, characters: str, longest: int = 7) -> list[str]:
    return [_join(dice, characters, longest) for _ in range(8)]


def submatch_case(dice: random.Random) -> Case:
    pattern = PatternWriter(dice, PLAIN_ATOMS, 0.03, 0).alternation(dice.randint(1, 3))
    return Case(REGEX_QUERY, pattern, "", _texts(dice, "aaabbc"))


def back_reference_case(dice: random.Random) -> Case:
    writer = PatternWriter(dice, PLAIN_ATOMS, 0.05, 0.35)
    pattern = writer.alternation(2) + writer.alternation(1)
    return Case(REGEX_QUERY, pattern, dice.choice(["", "i"]), _texts(dice, "aaaabbA", 6))


def constraint_case(dice: random.Random) -> Case:
    pattern = PatternWriter(dice, RICH_ATOMS, 0.3, 0).alternation(2)
    return Case(REGEX_QUERY, pattern, _join(dice, "icnmpsw", 2), _texts(dice, "aabAéÉ日_1 \n€"))


def long_text_case(dice: random.Random) -> Case:
    pattern = PatternWriter(dice, PLAIN_ATOMS + ["é"], 0.1, 0).alternation(1)
    texts = ["".join(_join(dice, "aabcé ", 3) * dice.randint(1, 90) for _ in range(4))]
    return Case(REGEX_QUERY, pattern, "", texts)


def syntax_case(dice: random.Random) -> Case:
    pattern = (dice.choice(PREFIXES) if dice.random() < 0.3 else "") + _join(dice, SYNTAX_PIECES, 5)
    texts = [pattern, *_texts(dice, "aaabA1 \n" + pattern)]
    return Case(REGEX_QUERY, pattern, _join(dice, "bbeqxxtin", 2), texts)


def bracket_case(dice: random.Random) -> Case:
    pattern = f"[{_join(dice, BRACKET_PIECES, 4)}]"
    return Case(REGEX_QUERY, pattern, _join(dice, "bin", 2), ["abcABéÉ1-][^\\\n,.:=d a]"])


def similar_case(dice: random.Random) -> Case:
    return Case(SIMILAR_QUERY, _join(dice, SIMILAR_PIECES, 6), "", _texts(dice, "aaabbé%_", 4))


def like_case(dice: random.Random) -> Case:
    return Case(LIKE_QUERY, _join(dice, "aabéÉ%%__\\", 5), "", _texts(dice, "aabé%\\", 4))


KINDS: list[Callable[[random.Random], Case]] = [
    submatch_case, back_reference_case, constraint_case, long_text_case, syntax_case, bracket_case,
    similar_case, like_case,
]


def _answer(connection: psycopg.Connection[Any], case: Case) -> list[Any] | str:
    """The rows, or the SQLSTATE."""
    parameters = {"pattern": case.pattern, "flags": case.flags, "texts": case.texts}
    try:
        return connection.execute(case.query, parameters).fetchall()
    except psycopg.DataError as error:
        return str(error.sqlstate)


def compare_case(case: Case, ours: psycopg.Connection[Any], theirs: psycopg.Connection[Any],
                 tally: PatternTally) -> None:
    expected, actual = _answer(theirs, case), _answer(ours, case)
    tally.cases += 1
    if isinstance(expected, str):
        tally.refused += 1
    elif any(row[1] for row in expected):
        tally.matched += 1
    if expected == actual:
        return
    if isinstance(expected, list) and isinstance(actual, list):
        expected, actual = next(pair for pair in zip(expected, actual) if pair[0] != pair[1])
    tally.differences.append(
        f"{case.pattern!r}, flags {case.flags!r}\n  postgres: {expected}\n  sapwood:  {actual}")


def main(first_seed: int, last_seed: int) -> int:
    tally = PatternTally()
    with Sapwood() as sapwood, Postgres() as postgres:
        with sapwood.connect() as ours, postgres.connect() as theirs:
            for seed in range(first_seed, last_seed + 1):
                for kind in KINDS:
                    compare_case(kind(random.Random(seed)), ours, theirs, tally)
    print(*tally.differences, f"{len(tally.differences)} of {tally.cases} differ", sep="\n")
    return 1 if tally.differences else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
