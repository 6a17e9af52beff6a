"""Runs the binary's subcommands, through pipes or on a terminal."""

import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import termios
from pathlib import Path
from typing import Any

from harness.servers import PATIENCE_S, SAPWOOD_BINARY, wait_until


def run_sapwood(*arguments: str | Path, **options: Any) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        [SAPWOOD_BINARY, *arguments], capture_output=True, text=True, timeout=PATIENCE_S, **options
    )


def output_of(*arguments: str | Path, **options: Any) -> str:
    """It must succeed."""
    result = run_sapwood(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def complaint_of(*arguments: str | Path, **options: Any) -> str:
    """It must fail, and not for its usage."""
    result = run_sapwood(*arguments, **options)
    assert result.returncode == 1, result.stdout + result.stderr
    return result.stderr


def rows_of(folder: Path, query: str) -> list[tuple[Any, ...]]:
    rows = json.loads(output_of("sql", folder, "--format", "json", "-c", query))
    return [tuple(row.values()) for row in rows]


class Terminal:
    """The binary, with a pseudo-terminal for all three of its streams."""

    def __init__(self, *arguments: str | Path, **environment: str) -> None:
        self._screen, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 200, 0, 0))
        # Only a controlling terminal turns Ctrl-C into a signal.
        self._process = subprocess.Popen(
            ["setsid", "--ctty", SAPWOOD_BINARY, *arguments],
            stdin=device, stdout=device, stderr=device,
            env={"PATH": os.defpath, "TERM": "xterm", **environment},
        )
        os.close(device)
        self._unread = b""

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._screen)

    def type(self, keys: str) -> None:
        """Waits until it is asleep, since a prompt appears just before the editor reads."""
        status = Path(f"/proc/{self._process.pid}/status")
        wait_until(lambda: "(sleeping)" in status.read_text(), "it to wait for keys")
        os.write(self._screen, keys.encode())

    def interrupt(self) -> None:
        """Presses Ctrl-C while it works."""
        os.write(self._screen, b"\x03")

    def expect(self, text: str) -> str:
        """Waits until `text` appears, and returns what came before it."""
        while text.encode() not in self._unread:
            assert self._read(), f"it ended without {text!r}: {self._unread[-1000:]!r}"
        before, self._unread = self._unread.split(text.encode(), 1)
        return before.decode(errors="replace")

    def wait(self) -> int:
        """Returns the exit status."""
        while self._read():
            pass
        return self._process.wait(PATIENCE_S)

    def _read(self) -> bool:
        """Returns False at the end."""
        if not select.select([self._screen], [], [], PATIENCE_S)[0]:
            raise TimeoutError(f"nothing came after {self._unread[-1000:]!r}")
        try:
            self._unread += os.read(self._screen, 65536)
        except OSError:  # This is how Linux says that the other side has closed.
            return False
        return True
