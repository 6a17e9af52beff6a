"""Runs clang-tidy on each unit of a unity build, two at a time.

A unit that passed is remembered by the contents of all that it includes, with no absolute path of
the checkout, so a fresh clone repeats only the units that changed.
"""

import argparse
import hashlib
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CLANG_TIDY = "clang-tidy-19"
JOBS = 2
GCC_ONLY = ("-W", "--param")


@dataclass
class Unit:
    source: str
    compiler: str
    # Warnings are the compiler's business, so these are only what decides the code's meaning.
    flags: list[str]


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiler, *words = shlex.split(entry["command"])
        flags = [word for word in words[:words.index("-o")] if not word.startswith(GCC_ONLY)]
        units.append(Unit(entry["file"], compiler, flags))
    return units


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def fingerprint(unit: Unit, tool_version: str) -> str:
    rule = output_of([unit.compiler, *unit.flags, "-M", unit.source])
    inputs = [*shlex.split(rule.replace("\\\n", " "))[1:], str(ROOT / ".clang-tidy"), __file__]
    digest = hashlib.sha256()
    for text in (tool_version, *unit.flags, *inputs):
        digest.update(text.replace(str(ROOT), "").encode() + b"\0")
    for path in inputs:
        digest.update(Path(path).read_bytes().replace(bytes(ROOT), b"") + b"\0")
    return digest.hexdigest()


def passes(unit: Unit, cache: Path, tool_version: str) -> bool:
    stamp = cache / fingerprint(unit, tool_version)
    if stamp.exists():
        return True
    config = f"--config-file={ROOT / '.clang-tidy'}"
    result = subprocess.run(
        [CLANG_TIDY, "--quiet", config, unit.source, "--", *unit.flags],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
    )
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a configured build folder")
    parser.add_argument("cache", type=Path, help="where to remember the units that passed")
    arguments = parser.parse_args()

    arguments.cache.mkdir(parents=True, exist_ok=True)
    tool_version = output_of([CLANG_TIDY, "--version"])
    units = read_units(arguments.build)
    with ThreadPoolExecutor(JOBS) as pool:
        results = list(pool.map(lambda unit: passes(unit, arguments.cache, tool_version), units))
    print(f"{sum(results)} of {len(units)} units are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
