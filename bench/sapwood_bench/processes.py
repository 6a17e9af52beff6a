"""What a process and its children use, as /proc tells it."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

MEMORY_EVERY_S = 0.5


def cpu_seconds(pid: int) -> float:
    """User and system time so far, of children that have ended too."""
    while True:
        # A child that ends during the walk would be missed, or counted twice.
        of_ended_children = _stat(pid)[13:15]
        ticks = sum(int(field) for _, fields in _family(pid) for field in fields[11:15])
        if _stat(pid)[13:15] == of_ended_children:
            return ticks / os.sysconf("SC_CLK_TCK")


def resident_mb(pid: int) -> float:
    """What they have to themselves, and the most that any one of them has of what they share."""
    private_kb, shared_kb = 0, 0
    for member, _ in _family(pid):
        status = _status_kb(member)
        private_kb += status.get("RssAnon", 0)
        shared_kb = max(shared_kb, status.get("RssShmem", 0) + status.get("RssFile", 0))
    return (private_kb + shared_kb) / 1024


def peak_mb(pid: int) -> float:
    """The most that this one process has had resident, since the last call."""
    peak_kb = _status_kb(pid)["VmHWM"]
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return peak_kb / 1024


@contextmanager
def watching_memory(pid: int) -> Iterator[list[float]]:
    """Adds resident_mb() to the list twice a second, during the block."""
    readings = [resident_mb(pid)]
    has_ended = threading.Event()

    def watch() -> None:
        while not has_ended.wait(MEMORY_EVERY_S):
            readings.append(resident_mb(pid))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield readings
    finally:
        has_ended.set()
        watcher.join()


def _family(pid: int) -> Iterator[tuple[int, list[str]]]:
    """Each member, with its _stat()."""
    for member in map(int, filter(str.isdigit, os.listdir("/proc"))):
        fields = _stat(member)
        if fields and pid in (member, int(fields[1])):
            yield member, fields


def _stat(pid: int) -> list[str]:
    """The fields that follow the name."""
    return _read(f"/proc/{pid}/stat").rpartition(")")[2].split()


def _status_kb(pid: int) -> dict[str, int]:
    lines = re.findall(r"(\w+):\s*(\d+) kB", _read(f"/proc/{pid}/status"))
    return {name: int(value) for name, value in lines}


def _read(path: str) -> str:
    try:
        return Path(path).read_text()
    except OSError:
        return ""  # The process has ended.
