"""Runs unmodified client programs against a server."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from harness.servers import HOST, PATIENCE_S, POSTGRES_BIN, Server


def run_program(
    server: Server, command: Sequence[str | Path], script: str | None = None,
    folder: Path | None = None, may_warn: bool = False,
) -> str:
    """Returns its output. libpq's environment variables tell it where the server is.

    Unless it may warn, anything on standard error is a failure: many clients do no more than warn
    of what went wrong.
    """
    environment = {
        **os.environ,
        "PGHOST": HOST,
        "PGPORT": str(server.port),
        "PGUSER": "postgres",
        "PGDATABASE": "postgres",
    }
    result = subprocess.run(
        command, input=script, cwd=folder, env=environment, capture_output=True, text=True,
        timeout=PATIENCE_S,
    )
    if result.returncode != 0 or (result.stderr and not may_warn):
        raise RuntimeError(
            f"{' '.join(map(str, command))} exited with {result.returncode}:\n"
            f"{result.stdout[-2000:]}\n{result.stderr}"
        )
    return result.stdout


def run_tool(server: Server, name: str, *arguments: str | Path) -> str:
    """Runs one of PostgreSQL's own programs."""
    return run_program(server, [POSTGRES_BIN / name, *arguments])


def run_psql(server: Server, script: str, *arguments: str) -> str:
    options = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", *arguments]
    return run_program(server, [POSTGRES_BIN / "psql", *options], script)
