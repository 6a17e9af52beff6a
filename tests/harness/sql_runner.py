"""Runs a .test file against one server."""

import difflib

import psycopg

from harness.servers import Server, wait_until
from harness.sql_file import Record, SqlFile
from harness.sql_session import Outcome, SqlSession


class Mismatch(Exception):
    """The server did not do what the file says."""


def run_sql_file(file: SqlFile, server: Server) -> None:
    """Raises Mismatch, listing each wrong query up to the first wrong statement."""
    runner = _Runner(server)
    problems = []
    try:
        for record in file.records:
            if record.only not in (None, server.name):
                continue
            try:
                runner.run(record)
            except (Mismatch, OSError, psycopg.Error) as problem:
                place = f"{file.path}:{record.line}"
                problems.append(f"{place}: {record.header}\n{record.sql}\n=> {problem}")
                # After a wrong answer the story can go on; after anything else it makes no sense.
                if not (record.is_query and isinstance(problem, Mismatch)):
                    break
        if runner.blocked and not problems:
            problems.append(f"{file.path}: never resumed: {', '.join(sorted(runner.blocked))}")
    finally:
        runner.close()
    if problems:
        raise Mismatch("\n\n".join(problems))


class _Runner:
    # No file can use this name.
    OBSERVER = "(observer)"

    def __init__(self, server: Server) -> None:
        self.blocked: set[str] = set()
        self._server = server
        self._sessions: dict[str, SqlSession] = {}

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()

    def run(self, record: Record) -> None:
        name = record.connection
        if (name in self.blocked) != (record.action == "resume"):
            raise Mismatch(f"{name} is {'still' if name in self.blocked else 'not'} blocked")
        session = self._session(name)
        if record.sql:
            session.send(record.sql)
        if record.action == "disconnect":
            self._sessions.pop(name).close()
        elif record.action == "blocks":
            wait_until(lambda: self._is_blocked(session), "the statement to block")
            self.blocked.add(name)
        else:
            self.blocked.discard(name)
            _check(record, session.receive(record.body))

    def _session(self, name: str) -> SqlSession:
        if name not in self._sessions:
            self._sessions[name] = SqlSession(self._server.conninfo)
        return self._sessions[name]

    def _is_blocked(self, session: SqlSession) -> bool:
        if session.has_answer():
            raise Mismatch(f"did not block: {session.receive()}")
        observer = self._session(self.OBSERVER)
        observer.send(f"SELECT pg_blocking_pids({session.pid})")
        outcome = observer.receive()
        if outcome.sqlstate:
            raise Mismatch(f"cannot see who blocks: {outcome.error_text}")
        return outcome.rows != ["{}"]


def _check(record: Record, outcome: Outcome) -> None:
    if outcome.sqlstate != record.error:
        got = f"{outcome.sqlstate}: {outcome.error_text}" if outcome.sqlstate else "success"
        raise Mismatch(f"expected {record.error or 'success'}, got {got}")
    if record.count is not None and outcome.count != record.count:
        raise Mismatch(f"expected a count of {record.count}, got {outcome.count}")
    if record.is_query:
        _check_rows(record, outcome)
    elif outcome.copied_in:
        return
    elif record.error:
        for part in record.body:
            if part not in outcome.error_text:
                raise Mismatch(f"expected {part!r} in the error, got: {outcome.error_text}")
    elif record.body:
        raise Mismatch("the lines after ---- would go unchecked; use `query`")


def _check_rows(record: Record, outcome: Outcome) -> None:
    if outcome.rows is None:
        raise Mismatch("the statement returns no rows; use `statement`")
    # Editors strip trailing blanks, so the file cannot be trusted to keep them.
    expected = [row.rstrip(" ") for row in record.body]
    actual = [row.rstrip(" ") for row in outcome.rows]
    if "named" in record.options:
        actual.insert(0, " | ".join(outcome.names))
    if "sorted" in record.options:
        first = record.options.count("named")
        expected[first:], actual[first:] = sorted(expected[first:]), sorted(actual[first:])
    if actual != expected:
        difference = difflib.unified_diff(expected, actual, "expected", "actual", lineterm="")
        raise Mismatch("wrong rows\n" + "\n".join(difference))
