"""Runs the unmodified pgbench against a server."""

import contextlib
import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg

from harness.servers import PATIENCE_S, POSTGRES_BIN, Server

# Each unit is 100,000 accounts.
SCALE = int(os.environ.get("SAPWOOD_TEST_SCALE", "1"))


@dataclass
class Report:
    """What pgbench printed at its end."""

    processed: int
    failed: int


def initialize(server: Server) -> None:
    _run_to_end(server, ["--initialize", "--quiet", f"--scale={SCALE}", "--fillfactor=95"])


def run(server: Server, *options: str) -> Report:
    return _read_report(_run_to_end(server, list(options)))


class BackgroundLoad:
    """A pgbench that runs until its server goes away."""

    def __init__(self, process: "subprocess.Popen[bytes]", output: Path) -> None:
        self._process = process
        self._output = output

    def check_healthy(self) -> None:
        text = self._output.read_text()
        if self._process.poll() is not None or "error" in text.lower():
            raise RuntimeError(f"pgbench failed:\n{text}")

    def wait(self) -> Report:
        self._process.wait(PATIENCE_S)
        return _read_report(self._output.read_text())


@contextlib.contextmanager
def background_load(server: Server, *options: str) -> Iterator[BackgroundLoad]:
    path = server.folder / "pgbench.out"
    command = _command(server, ["--no-vacuum", "--time=3600", *options])
    with open(path, "wb") as output:
        with subprocess.Popen(command, stdout=output, stderr=output) as process:
            try:
                yield BackgroundLoad(process, path)
            finally:
                process.kill()


def balance_sums(connection: psycopg.Connection[Any]) -> tuple[int, ...]:
    """Of accounts, tellers, branches and history, under one snapshot. TPC-B keeps them equal."""
    row = connection.execute(
        """SELECT (SELECT sum(abalance) FROM pgbench_accounts),
                  (SELECT sum(tbalance) FROM pgbench_tellers),
                  (SELECT sum(bbalance) FROM pgbench_branches),
                  (SELECT coalesce(sum(delta), 0) FROM pgbench_history)"""
    ).fetchone()
    assert row is not None
    return tuple(row)


def _command(server: Server, options: list[str]) -> list[str]:
    return [str(POSTGRES_BIN / "pgbench"), *options, server.conninfo]


def _run_to_end(server: Server, options: list[str]) -> str:
    result = subprocess.run(
        _command(server, options), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
        timeout=PATIENCE_S * SCALE,
    )
    # Some errors, such as a failed VACUUM, are printed and then ignored.
    if result.returncode != 0 or "error" in result.stdout.lower():
        raise RuntimeError(f"pgbench {' '.join(options)} failed:\n{result.stdout}")
    return result.stdout


def _read_report(text: str) -> Report:
    processed = re.search(r"transactions actually processed: (\d+)", text)
    failed = re.search(r"number of failed transactions: (\d+)", text)
    if not processed or not failed:
        raise RuntimeError(f"pgbench gave no report:\n{text}")
    return Report(int(processed[1]), int(failed[1]))
