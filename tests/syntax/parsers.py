"""Asks a server, or libpg_query, whether a text is grammatical. Nothing of the text is run."""

import ctypes
import ctypes.util
import re
from dataclasses import dataclass
from typing import Any

from psycopg import Connection, pq


@dataclass(frozen=True)
class ParseError:
    # libpg_query does not tell it.
    sqlstate: str | None
    # In characters from 1, or 0 if there is none.
    position: int
    message: str


class ServerParser:
    """Uses an aborted transaction, where a server parses a whole text and then fails with 25P02."""

    # It comes first, so that a ROLLBACK in the text never gets its turn.
    GUARD = "SELECT; "

    def __init__(self, connection: Connection[Any]) -> None:
        self.link = connection.pgconn
        self.release = self.link.server_version // 10_000
        self.name = f"PostgreSQL {self.release}"
        self.link.exec_(b"BEGIN; SELECT 1 / 0")

    def can_judge(self, text: str) -> bool:
        return True

    def parse(self, text: str) -> ParseError | None:
        error = _error_of(self.link.exec_((self.GUARD + text).encode()), len(self.GUARD))
        if not error.sqlstate:
            raise ConnectionError(f"no answer to {text!r}")
        return None if error.sqlstate == "25P02" else error


def is_refused(connection: Connection[Any], text: str) -> bool:
    """Whether preparing the statement fails with 0A000."""
    return _error_of(connection.pgconn.prepare(b"", text.encode())).sqlstate == "0A000"


def _error_of(result: pq.abc.PGresult, prefix_length: int = 0) -> ParseError:
    field = pq.DiagnosticField
    sqlstate, position, message = (
        (result.error_field(each) or b"").decode(errors="replace")
        for each in (field.SQLSTATE, field.STATEMENT_POSITION, field.MESSAGE_PRIMARY)
    )
    return ParseError(sqlstate, int(position) - prefix_length if position else 0, message)


class _LibraryError(ctypes.Structure):
    _fields_ = [
        ("message", ctypes.c_char_p),
        ("function", ctypes.c_char_p),
        ("file", ctypes.c_char_p),
        ("line", ctypes.c_int),
        ("position", ctypes.c_int),
    ]


class _LibraryResult(ctypes.Structure):
    _fields_ = [
        ("tree", ctypes.c_char_p),
        ("stderr", ctypes.c_char_p),
        ("error", ctypes.POINTER(_LibraryError)),
    ]


class LibraryParser:
    """libpg_query, as Debian 12 has it."""

    name = "libpg_query"
    release = 15

    def __init__(self) -> None:
        path = ctypes.util.find_library("pg_query")
        if path is None:
            raise FileNotFoundError("libpg_query is not installed")
        self.library = ctypes.CDLL(path)
        self.library.pg_query_parse.restype = _LibraryResult

    def can_judge(self, text: str) -> bool:
        """Its grammar is patched to take parameters where PostgreSQL's does not."""
        return not re.search(r"\$\d", text)

    def parse(self, text: str) -> ParseError | None:
        result = self.library.pg_query_parse(text.encode())
        try:
            if not result.error:
                return None
            error = result.error.contents
            return ParseError(None, error.position, error.message.decode(errors="replace"))
        finally:
            self.library.pg_query_free_parse_result(result)


Oracle = ServerParser | LibraryParser
