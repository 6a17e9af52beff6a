"""Finds the statements of a folder of SQL scripts, and damages them."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.sql_file import read_sql_file

TOKEN = re.compile(
    r"""  (?P<comment> --.* | /\*(?s:.*?)\*/ )
        | (?P<psql> \\.* )
        | [eE]'(?s: \\. | '' | [^'\\] )*'
        | (?: [bBnNxX] | [uU]& )? '(?: '' | [^'] )*'
        | (?: [uU]& )? "(?: "" | [^"] )*"
        | (?P<tag> \$(?: [^\W\d]\w* )?\$ ) (?s:.*?) (?P=tag)
        | \d*\.\d+ | [\w$]+ | :: | := | [<>=!~@\#%^&|?]+ | \S""",
    re.VERBOSE,
)
COPIED_ROWS = re.compile(r"(?<=from stdin;\n)(?:(?!--|.*;$).*\n)*?\\\.$", re.I | re.M)
INTRUDERS = "( ) [ ] , . * - = :: $1 1 1.5 'a' x not null as and in select with nulls".split()


def read_scripts(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """The name and the statements of each psql script and .test file, at any depth."""
    for path in sorted(folder.rglob("*")):
        if path.suffix == ".sql":
            yield path.name, list(split(path.read_text(errors="replace")))
        elif path.suffix == ".test":
            records = read_sql_file(path).records
            yield path.name, [text for record in records for text in split(record.sql)]


def split(script: str) -> Iterator[str]:
    """A statement ends at a semicolon outside parentheses and routines, or at a psql command."""
    script = COPIED_ROWS.sub("", script) + "\n\\q"
    start, depth, in_routine, previous = None, 0, False, ""
    for token in TOKEN.finditer(script):
        word = token[0].lower()
        if token["psql"] or (word == ";" and depth <= 0 and not in_routine):
            if start is not None:
                yield script[start:token.start()]
            start, depth, in_routine = None, 0, False
        elif not token["comment"]:
            start = token.start() if start is None else start
            depth += (word == "(") - (word == ")")
            if (previous, word) == ("begin", "atomic"):
                in_routine = True
            elif word == "end" and previous in (";", "atomic"):
                in_routine = False
            previous = word


def mutants(statements: Sequence[str], count: int, seed: str) -> Iterator[str]:
    """`count` of each statement, made with the tokens of the others."""
    dice = random.Random(seed)
    token_lists = [
        [token[0] for token in TOKEN.finditer(text) if not token["comment"]] for text in statements
    ]
    for tokens in token_lists:
        for _ in range(count):
            yield " ".join(_damaged(tokens, dice.choice(token_lists), dice))


def _damaged(tokens: list[str], donor: list[str], dice: random.Random) -> list[str]:
    place = dice.randrange(len(tokens))
    before, here, after = tokens[:place], tokens[place], tokens[place + 1:]
    intruder = dice.choice(dice.choice([INTRUDERS, donor]))
    return dice.choice([
        [*before, *after],
        [*before, intruder, *after],
        [*before, here, intruder, *after],
        [*before, *after[:1], here, *after[1:]],
        [*before, here],
        [*before, here, *donor[dice.randrange(len(donor)):]],
    ])
