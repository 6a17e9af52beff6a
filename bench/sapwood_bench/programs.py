"""Finds, builds or installs the programs that are measured, and runs helper commands."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
POSTGRES_MAJOR = 18


class BenchError(Exception):
    """A failure to report without a traceback."""


def say(message: str) -> None:
    """Reports progress. Standard output is kept for results."""
    print(message, file=sys.stderr, flush=True)


def run(command: Sequence[str | Path], **options: Any) -> str:
    """Returns what the command printed, or raises BenchError if it failed."""
    return run_with_stderr(command, **options)[0]


def run_with_stderr(command: Sequence[str | Path], **options: Any) -> tuple[str, str]:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode != 0:
        raise BenchError(f"{Path(command[0]).name} failed:\n{done.stdout}{done.stderr}")
    return done.stdout, done.stderr


def build_sapwood() -> Path:
    say("Building Sapwood")
    if subprocess.run([ROOT / "scripts/run", "--version"], stdout=sys.stderr).returncode != 0:
        raise BenchError("could not build Sapwood")
    return ROOT / "build/release/sapwood"


def install_postgres() -> Path:
    """Returns the bin folder of a cached PostgreSQL, which it installs on first use."""
    prefix = _cache_folder() / f"postgresql-{POSTGRES_MAJOR}"
    marker = prefix / "installed"
    if not marker.exists():
        micromamba = shutil.which("micromamba")
        if micromamba is None:
            raise BenchError(
                f"PostgreSQL {POSTGRES_MAJOR} is installed with micromamba, which is not on PATH.\n"
                "Install micromamba, or name any PostgreSQL's bin folder with --postgres-bin."
            )
        say(f"Installing PostgreSQL {POSTGRES_MAJOR} from conda-forge into {prefix}")
        shutil.rmtree(prefix, ignore_errors=True)
        source = ["--override-channels", "--channel", "conda-forge"]
        package = f"postgresql={POSTGRES_MAJOR}"
        run([micromamba, "create", "--yes", "--prefix", prefix, *source, package], umask=0o022)
        marker.touch()
    return prefix / "bin"


def _cache_folder() -> Path:
    # Under root, PostgreSQL runs as another user, who cannot enter root's home.
    if os.geteuid() == 0:
        return Path("/var/cache/sapwood")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sapwood"
