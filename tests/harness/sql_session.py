"""A connection that sends a simple query and collects its outcome later, as the server's text."""

import select
from dataclasses import dataclass, field

from psycopg import pq

from harness.servers import PATIENCE_S

ERROR_FIELDS = (
    pq.DiagnosticField.MESSAGE_PRIMARY,
    pq.DiagnosticField.MESSAGE_DETAIL,
    pq.DiagnosticField.MESSAGE_HINT,
    pq.DiagnosticField.CONTEXT,
)


@dataclass
class Outcome:
    """Of the last statement in the text, or of the one that failed."""

    sqlstate: str | None = None
    error_text: str = ""
    count: int | None = None
    # None if the statement is not of a kind that returns rows.
    rows: list[str] | None = None
    names: list[str] = field(default_factory=list)
    types: list[int] = field(default_factory=list)
    copied_in: bool = False


class SqlSession:
    def __init__(self, conninfo: str) -> None:
        self._connection = pq.PGconn.connect(f"{conninfo} client_encoding=UTF8".encode())
        if self._connection.status != pq.ConnStatus.OK:
            raise ConnectionError(self._connection.error_message.decode())
        self.pid = self._connection.backend_pid

    def close(self) -> None:
        self._connection.finish()

    def send(self, sql: str) -> None:
        self._connection.send_query(sql.encode())

    def has_answer(self) -> bool:
        self._connection.consume_input()
        return not self._connection.is_busy()

    def receive(self, copy_lines: list[str] | None = None) -> Outcome:
        outcome = Outcome()
        copied_out: list[str] | None = None
        copied_in = False
        while (result := self._next_result()) is not None:
            if result.status == pq.ExecStatus.COPY_IN:
                self._copy_in(copy_lines or [])
                copied_in = True
            elif result.status == pq.ExecStatus.COPY_OUT:
                copied_out = self._copy_out()
            elif outcome.sqlstate is None:
                outcome = _outcome_of(result)
                if copied_out is not None:
                    outcome.rows, copied_out = copied_out, None
        outcome.copied_in = copied_in
        return outcome

    def _next_result(self) -> pq.abc.PGresult | None:
        while self._connection.is_busy():
            self._read_more()
        return self._connection.get_result()

    def _read_more(self) -> None:
        if not select.select([self._connection.socket], [], [], PATIENCE_S)[0]:
            raise TimeoutError("the server did not answer")
        self._connection.consume_input()

    def _copy_in(self, lines: list[str]) -> None:
        for line in lines:
            self._connection.put_copy_data(f"{line}\n".encode())
        self._connection.put_copy_end()

    def _copy_out(self) -> list[str]:
        data = b""
        while True:
            size, chunk = self._connection.get_copy_data(1)
            if size < 0:
                return [line or "(empty)" for line in data.decode().split("\n")[:-1]]
            if size == 0:
                self._read_more()
            data += bytes(chunk)


def _outcome_of(result: pq.abc.PGresult) -> Outcome:
    if result.status == pq.ExecStatus.FATAL_ERROR:
        sqlstate = result.error_field(pq.DiagnosticField.SQLSTATE) or b"connection lost"
        parts = filter(None, map(result.error_field, ERROR_FIELDS))
        return Outcome(sqlstate.decode(), b"\n".join(parts).decode(errors="replace"))
    outcome = Outcome(count=result.command_tuples)
    if result.status == pq.ExecStatus.TUPLES_OK:
        columns = range(result.nfields)
        outcome.names = [_show(result.fname(column)) for column in columns]
        outcome.types = [result.ftype(column) for column in columns]
        outcome.rows = [
            " | ".join(_show(result.get_value(row, column)) for column in columns) or "(empty)"
            for row in range(result.ntuples)
        ]
    return outcome


def _show(value: bytes | None) -> str:
    if value is None:
        return "NULL"
    return value.decode().replace("\n", "\\n") or "(empty)"
