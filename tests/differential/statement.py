"""A generated statement, and what is to be done with its outcome."""

from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    # It must succeed everywhere.
    SETUP = auto()
    # It changes or shows how a result is found, and is run only where plans are varied.
    TUNING = auto()
    COMPARED = auto()
    COMPARED_IN_ORDER = auto()


@dataclass(frozen=True)
class Statement:
    sql: str
    role: Role = Role.COMPARED


def statements_of(*texts: str, role: Role = Role.COMPARED) -> list[Statement]:
    return [Statement(sql, role) for sql in texts]
