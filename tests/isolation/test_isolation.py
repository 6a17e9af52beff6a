"""Runs each spec under PostgreSQL's isolationtester, at both levels and on both servers.

expected/ holds what PostgreSQL 15 prints. With SAPWOOD_RECORD_EXPECTED=1, the runs on PostgreSQL
write it anew.
"""

import os
import subprocess
from pathlib import Path

import pytest

from harness.servers import PATIENCE_S, POSTGRES_BIN

HERE = Path(__file__).parent
ISOLATION_TESTER = POSTGRES_BIN.parent / "lib/pgxs/src/test/isolation/isolationtester"
LEVELS = ["read committed", "repeatable read"]


def transcript(server, spec, level):
    options = "-c default_transaction_isolation=" + level.replace(" ", "\\ ")
    output = subprocess.run(
        [ISOLATION_TESTER, server.conninfo], input=spec.read_text(), text=True, check=True,
        env={**os.environ, "PGOPTIONS": options}, timeout=PATIENCE_S,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    ).stdout
    return f"==== {level.upper()}\n{output}"


@pytest.mark.parametrize("spec", sorted(HERE.glob("*.spec")), ids=lambda spec: spec.stem)
def test_spec(server, spec):
    actual = "\n".join(transcript(server, spec, level) for level in LEVELS)
    expected = HERE / "expected" / f"{spec.stem}.out"
    if server.name == "postgres" and os.environ.get("SAPWOOD_RECORD_EXPECTED"):
        expected.write_text(actual)
    assert actual == expected.read_text()
