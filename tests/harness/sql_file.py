"""Reads the .test files that tests/sql/README.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HEADER = re.compile(
    r"""(?: (?:statement|query)[ ](?P<blocks>blocks)
          | disconnect
          | (?:resume[ ])? (?P<query>query) (?P<options>(?:[ ](?:sorted|named))*)
          | (?:statement|resume)[ ]
            (?: ok | count[ ](?P<count>\d+) | error[ ](?P<error>[0-9A-Z]{5}) ) )
        (?:[ ](?P<connection>[a-z_][a-z0-9_]*))?""",
    re.VERBOSE,
)
MARKER = re.compile(r"(?P<file>file )?only (?P<server>sapwood|postgres): \S.*")


@dataclass
class Record:
    line: int
    header: str
    connection: str
    # "run", "blocks", "resume" or "disconnect".
    action: str
    sql: str
    # What follows "----": rows, data for COPY, or parts of an error's text.
    body: list[str]
    is_query: bool
    options: list[str]
    count: int | None
    error: str | None
    only: str | None


@dataclass
class SqlFile:
    path: Path
    servers: list[str] = field(default_factory=lambda: ["sapwood", "postgres"])
    records: list[Record] = field(default_factory=list)


def read_sql_file(path: Path) -> SqlFile:
    result = SqlFile(path)
    for number, lines in _paragraphs(path.read_text()):
        marker = MARKER.fullmatch(lines[0])
        if marker and marker["file"] and len(lines) == 1:
            result.servers = [marker["server"]]
            continue
        try:
            if marker and not marker["file"] and len(lines) > 1:
                result.records.append(_record(number + 1, lines[1:], marker["server"]))
            else:
                result.records.append(_record(number, lines, None))
        except ValueError as problem:
            raise ValueError(f"{path}:{number}: {problem}") from None
    if not result.records:
        raise ValueError(f"{path}: the file has no records")
    return result


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yields runs of lines without their leading comments, each with its first line's number."""
    lines: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], start=1):
        if not line.strip():
            if lines:
                yield number - len(lines), lines
            lines = []
        elif lines or not line.startswith("#"):
            lines.append(line)


def _record(number: int, lines: list[str], only: str | None) -> Record:
    header = HEADER.fullmatch(lines[0].rstrip())
    if not header:
        raise ValueError(f"cannot understand {lines[0]!r}")
    action = "blocks" if header["blocks"] else lines[0].split()[0]
    if action in ("statement", "query"):
        action = "run"
    divider = lines.index("----") if "----" in lines else len(lines)
    sql = "\n".join(lines[1:divider])
    if bool(sql) != (action in ("run", "blocks")):
        raise ValueError(f"{lines[0]!r} {'takes no' if sql else 'needs'} SQL")
    return Record(
        line=number,
        header=lines[0],
        connection=header["connection"] or "default",
        action=action,
        sql=sql,
        body=lines[divider + 1:],
        is_query=bool(header["query"]),
        options=(header["options"] or "").split(),
        count=int(header["count"]) if header["count"] else None,
        error=header["error"],
        only=only,
    )
