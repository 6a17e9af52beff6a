"""Checks that what a SQL file leaves in Sapwood survives a restart, `check`, and pg_dump."""

import contextlib
import difflib
from collections.abc import Iterator

from harness.client_programs import run_psql, run_tool
from harness.command_line import run_sapwood
from harness.servers import Sapwood
from harness.sql_runner import Mismatch
from harness.sql_session import Outcome, SqlSession

# A file may have given the role or a database other defaults.
SETTINGS = {
    "role": "none",
    "search_path": "pg_catalog",
    "timezone": "UTC",
    "extra_float_digits": "1",
    "statement_timeout": "0",
    "lock_timeout": "0",
    "default_transaction_read_only": "off",
}
# A sound view can find too many rows, divide by zero, call nextval or currval, or have an owner
# without rights.
ERRORS_OF_SOUND_VIEWS = ("21", "22", "25006", "55000", "42501")

DATABASES = "SELECT datname FROM pg_database WHERE datallowconn AND datname <> 'template1'"
# Temporary relations are left out, because the file's sessions may not have ended yet.
RELATIONS = """
    SELECT oid, oid::regclass::text AS name, relkind FROM pg_class
    WHERE oid >= 16384 AND relpersistence <> 't' AND relkind IN ('r', 'v', 'S')"""
DEFINITIONS = f"""
    WITH r AS ({RELATIONS})
    SELECT name, concat_ws(' ', 'column', row_number() OVER (PARTITION BY name ORDER BY attnum),
        attname, format_type(atttypid, atttypmod), attnotnull, attidentity, attgenerated)
    FROM r JOIN pg_attribute ON attrelid = r.oid WHERE attnum > 0 AND NOT attisdropped
    UNION ALL SELECT name, 'default ' || pg_get_expr(adbin, adrelid)
    FROM r JOIN pg_attrdef ON adrelid = r.oid
    UNION ALL SELECT name, format('constraint %s %s', conname, pg_get_constraintdef(c.oid))
    FROM r JOIN pg_constraint c ON conrelid = r.oid
    UNION ALL SELECT name, pg_get_triggerdef(t.oid) || ' ' || tgenabled::text
    FROM r JOIN pg_trigger t ON tgrelid = r.oid
    UNION ALL SELECT name, pg_get_indexdef(indexrelid) FROM r JOIN pg_index ON indrelid = r.oid
    UNION ALL SELECT enumtypid::regtype::text, array_agg(enumlabel ORDER BY enumsortorder)::text
    FROM pg_enum GROUP BY enumtypid"""


def check_aftermath(server: Sapwood) -> None:
    """Raises Mismatch."""
    with _session(server, "template1") as session:
        databases = _rows(session, DATABASES)
    before = {name: _contents(server, name) for name in databases}

    server.stop()
    check = run_sapwood("check", server.data)
    if check.returncode != 0:
        raise Mismatch(f"`sapwood check` fails:\n{check.stdout}{check.stderr}")
    server.start()

    for number, name in enumerate(databases):
        _compare(before[name], _contents(server, name), f"{name} after a restart")
        if before[name]:
            copy = f"restored_{number}"
            _dump_and_restore(server, name, copy)
            _compare(before[name], _contents(server, copy), f"{name} restored from a dump")


def _conninfo(database: str) -> str:
    """The part that follows the server's own."""
    options = " ".join(f"-c {name}={value}" for name, value in SETTINGS.items())
    quoted = database.replace("\\", "\\\\").replace("'", "\\'")
    return f"dbname='{quoted}' options='{options}'"


@contextlib.contextmanager
def _session(server: Sapwood, database: str) -> Iterator[SqlSession]:
    session = SqlSession(f"{server.conninfo} {_conninfo(database)}")
    with contextlib.closing(session):
        yield session


def _run(session: SqlSession, sql: str, may_fail_with: tuple[str, ...] = ()) -> Outcome:
    session.send(sql)
    outcome = session.receive()
    if outcome.sqlstate and not outcome.sqlstate.startswith(may_fail_with):
        raise Mismatch(f"after the file, {sql}\n=> {outcome.sqlstate}: {outcome.error_text}")
    return outcome


def _rows(session: SqlSession, sql: str) -> list[str]:
    return _run(session, sql).rows or []


def _contents(server: Sapwood, database: str) -> list[str]:
    """Sorted lines, each of which starts with an object's name."""
    with _session(server, database) as session:
        # No view may advance a sequence that is compared.
        _run(session, "SET default_transaction_read_only = on")
        lines = _rows(session, DEFINITIONS)
        for relation in _rows(session, f"SELECT name, relkind FROM ({RELATIONS}) r"):
            name, kind = relation.rsplit(" | ", 1)
            lines += [f"{name} | row {row}" for row in _read(session, name, kind)]
    return sorted(lines)


def _read(session: SqlSession, name: str, kind: str) -> list[str]:
    if kind == "S":
        return _rows(session, f"SELECT last_value, is_called FROM {name}")
    if kind == "r":
        return _rows(session, f"TABLE {name}")
    first, second = (_run(session, f"TABLE {name}", ERRORS_OF_SOUND_VIEWS) for _ in range(2))
    if first != second:
        return ["(volatile)"]
    return [f"(error {first.sqlstate})"] if first.rows is None else first.rows


def _dump_and_restore(server: Sapwood, source: str, copy: str) -> None:
    try:
        script = run_tool(server, "pg_dump", _conninfo(source))
        with _session(server, "template1") as session:
            _run(session, f"CREATE DATABASE {copy} TEMPLATE template0")
        run_psql(server, script, "--single-transaction", "--file=-", _conninfo(copy))
    except RuntimeError as failure:
        raise Mismatch(f"{source} cannot be dumped and restored: {failure}") from None


def _compare(expected: list[str], actual: list[str], what: str) -> None:
    if actual != expected:
        lines = difflib.unified_diff(expected, actual, "after the file", what, n=0, lineterm="")
        raise Mismatch("\n".join(line[:300] for line in lines))
