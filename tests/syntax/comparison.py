"""Compares what Sapwood's parser and an oracle's say of the same texts."""

import enum
import re
from collections import Counter
from dataclasses import dataclass, field

from harness.servers import Server
from syntax.parsers import Oracle, ParseError, ServerParser, is_refused


class Verdict(enum.Enum):
    BOTH_ACCEPT = "both accept"
    SAME_ERROR = "same error"
    NO_OPINION = "the oracle cannot judge"
    NEWER_SYNTAX = "syntax newer than the oracle"
    UNREAD = "a mistake within a feature that is refused unread"
    UNCHECKED = "a broken rule of a feature that is read and refused"
    ACCEPTANCE = "DIFFERENT acceptance"
    SQLSTATE = "DIFFERENT SQLSTATE"
    POSITION = "DIFFERENT position"
    MESSAGE = "DIFFERENT message"


DIFFERENCES = (Verdict.ACCEPTANCE, Verdict.SQLSTATE, Verdict.POSITION, Verdict.MESSAGE)

# Where release 15 stops and Sapwood reads on. The mark stands at the position of 15's error.
MARK = "\0"
NEWER_FORMS = re.compile(
    r"""\bmerge\b.*\0(returning|by)\b | \breturning\s*\0with\b
      | \bjson(_object|_array|_objectagg|_arrayagg|_scalar|_serialize)?\s*\(.*\0
      | \bis\s*(not\s*)?\0json\b | \bdo\s*\0select\b | \bat\s*\0local\b
      | \bgenerated\s+always\s+as\s*\(.*\)\s*\0 | \0not\b | \0(virtual|enforced)\b
      | \bcreate\s+statistics\s*\0 | \b(vacuum|analyze)\b.*\0(\*|only) | \bgrant\b.*\bwith\s*\0""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
NEWER_MESSAGES = re.compile("in FROM must have an alias|trailing junk after")


@dataclass
class Tally:
    oracle: Oracle
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    differences: list[str] = field(default_factory=list)


class Comparison:
    def __init__(self, sapwood: Server) -> None:
        self.parsing, self.preparing = sapwood.connect(), sapwood.connect()
        self.sapwood = ServerParser(self.parsing)

    def __enter__(self) -> "Comparison":
        return self

    def __exit__(self, *exception: object) -> None:
        self.parsing.close()
        self.preparing.close()

    def add(self, text: str, tallies: list[Tally]) -> None:
        ours = self.sapwood.parse(text)
        for tally in tallies:
            if not tally.oracle.can_judge(text):
                tally.verdicts[Verdict.NO_OPINION] += 1
                continue
            theirs = tally.oracle.parse(text)
            verdict = self.judge(text, ours, theirs, tally.oracle.release)
            tally.verdicts[verdict] += 1
            if verdict in DIFFERENCES:
                tally.differences.append(
                    f"{text}\n  Sapwood: {ours or 'accepts'}\n"
                    f"  {tally.oracle.name}: {theirs or 'accepts'}"
                )

    def judge(
        self, text: str, ours: ParseError | None, theirs: ParseError | None, release: int
    ) -> Verdict:
        verdict = _plain_verdict(ours, theirs)
        if verdict not in DIFFERENCES or theirs is None:
            return verdict
        if release == 15 and _is_newer(text, ours, theirs):
            return Verdict.NEWER_SYNTAX
        if ours is not None and ours.position <= theirs.position:
            return verdict
        if self._is_unread(text, theirs):
            return Verdict.UNREAD
        breaks_rule = not theirs.message.startswith("syntax error")
        if ours is None and breaks_rule and is_refused(self.preparing, text):
            return Verdict.UNCHECKED
        return verdict

    def _is_unread(self, text: str, theirs: ParseError) -> bool:
        """Whether Sapwood refuses the statement whatever stands at the oracle's error."""
        start = text[:theirs.position - 1] if theirs.position else text
        nonsense = start + " ] ] " + ")" * (start.count("(") - start.count(")"))
        return is_refused(self.preparing, nonsense.rpartition(" ; ")[2])


def _plain_verdict(ours: ParseError | None, theirs: ParseError | None) -> Verdict:
    if ours is None or theirs is None:
        return Verdict.BOTH_ACCEPT if ours == theirs else Verdict.ACCEPTANCE
    if theirs.sqlstate not in (None, ours.sqlstate):
        return Verdict.SQLSTATE
    # For this one PostgreSQL may point at the start of the text, wherever the list is.
    if ours.position != theirs.position and "publication object list" not in ours.message:
        return Verdict.POSITION
    # Only a syntax error has to be worded alike.
    is_reworded = ours.sqlstate == "42601" and ours.message != theirs.message
    return Verdict.MESSAGE if is_reworded else Verdict.SAME_ERROR


def _is_newer(text: str, ours: ParseError | None, theirs: ParseError) -> bool:
    if NEWER_MESSAGES.search(theirs.message):
        return True
    if ours is not None and ours.position < theirs.position:
        return False
    place = theirs.position - 1
    return place >= 0 and bool(NEWER_FORMS.search(text[:place] + MARK + text[place:]))
