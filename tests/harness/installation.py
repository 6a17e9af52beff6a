"""An installed copy of the build that SAPWOOD_BINARY belongs to."""

import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

from harness.servers import PATIENCE_S, SAPWOOD_BINARY

BUILD = SAPWOOD_BINARY.parent
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wno-sign-conversion", "-Wpedantic", "-Werror"]


def run(*command: str | Path, **options: Any) -> str:
    """It must succeed. Returns its output."""
    options = {"timeout": 5 * PATIENCE_S, **options}
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return str(result.stdout)


class Installation:
    def __init__(self, parent: Path) -> None:
        # It is moved, so that no path chosen at install time can be relied on.
        run("cmake", "--install", BUILD, "--prefix", parent / "staged")
        self.prefix = (parent / "staged").rename(parent / "prefix")
        self.binary = self.prefix / "bin/sapwood"
        (self.library,) = self.prefix.rglob("libsapwood.so")

    def pkg_config(self, *flags: str) -> list[str]:
        environment = {**os.environ, "PKG_CONFIG_PATH": f"{self.library.parent}/pkgconfig"}
        return shlex.split(run("pkg-config", *flags, "sapwood", env=environment))

    def compile(self, source: Path, program: Path) -> Path:
        """Builds one file of C or C++, with the flags that pkg-config gives."""
        compiler = ["cc", "-std=c99"] if source.suffix == ".c" else ["c++", "-std=c++20"]
        flags = [*self.pkg_config("--cflags", "--libs"), f"-Wl,-rpath,{self.library.parent}"]
        run(*compiler, *WARNINGS, source, "-o", program, *flags)
        return program
