"""Loads and drives a server with pgbench."""

import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from . import processes
from .programs import BenchError, run, run_with_stderr, say
from .results import CPU_PER_TRANSACTION, P99, PEAK_MEMORY, TPS, Sample
from .servers import Server

# Logging every transaction would take CPU from the server.
LATENCY_SAMPLING_RATE = 0.1
A_DAY_S = 86_400


@dataclass(frozen=True)
class Load:
    """What pgbench's clients do: a built-in script, unless `script` gives the text of another."""

    clients: int
    mode: str = "simple"
    builtin: str = "tpcb-like"
    script: str | None = None
    session: Mapping[str, str] = field(default_factory=dict)
    # Transactions a second, where they are not to run as fast as they can.
    rate: int | None = None


@dataclass(frozen=True)
class Transaction:
    ended_at: float
    latency_ms: float


def initialize(server: Server, scale: int) -> None:
    say(f"Loading scale {scale} into {server.name}")
    flags = ["--initialize", "--quiet", f"--scale={scale}", "--fillfactor=95"]
    run([server.clients / "pgbench", *flags], env=server.environment())


def builtin_script(server: Server, name: str, scale: int) -> str:
    """Run as a file, it needs no answer from the server about its tables."""
    text = run_with_stderr([server.clients / "pgbench", f"--show-script={name}"])[1]
    return text.replace(":scale", str(scale))


def measure(server: Server, load: Load, seconds: int) -> Sample:
    with tempfile.TemporaryDirectory() as folder:
        command = _command(server, load, seconds, Path(folder))
        command.append(f"--sampling-rate={LATENCY_SAMPLING_RATE}")
        cpu_before = processes.cpu_seconds(server.pid)
        with processes.watching_memory(server.pid) as megabytes:
            output = run(command, env=server.environment(load.session))
        cpu_seconds = processes.cpu_seconds(server.pid) - cpu_before
        latencies = sorted(each.latency_ms for each in _read_log(Path(folder)))

    _require_no_failures(output)
    count = int(re.findall(r"actually processed: (\d+)", output)[0])
    if not latencies:
        raise BenchError(f"{server.name} ran only {count} transactions; raise --seconds")
    return {
        TPS: float(re.findall(r"^tps = ([\d.]+)", output, re.MULTILINE)[-1]),
        P99: latencies[int(len(latencies) * 0.99)],
        CPU_PER_TRANSACTION: cpu_seconds / count * 1e6,
        PEAK_MEMORY: max(megabytes),
    }


@contextmanager
def background(server: Server, load: Load, warm_up_s: float) -> Iterator[list[Transaction]]:
    """Keeps the load running for the block. The list is filled when the block ends."""
    transactions: list[Transaction] = []
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(
            _command(server, load, A_DAY_S, Path(folder)),
            env=server.environment(load.session),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        try:
            # It opens its log once it is done preparing.
            while process.poll() is None and not any(Path(folder).glob("log.*")):
                time.sleep(0.01)
            time.sleep(warm_up_s)
            yield transactions
        finally:
            process.send_signal(signal.SIGALRM)  # Tells pgbench that its time is up.
            output = process.communicate()[0]
        if process.returncode != 0:
            raise BenchError(f"pgbench failed:\n{output}")
        _require_no_failures(output)
        transactions += _read_log(Path(folder))


def _command(server: Server, load: Load, seconds: int, folder: Path) -> list[str | Path]:
    if load.script is None:
        work = [f"--builtin={load.builtin}"]
    else:
        (folder / "script").write_text(load.script)
        work = [f"--file={folder / 'script'}", "--no-vacuum"]
    if load.rate:
        work.append(f"--rate={load.rate}")
    return [
        server.clients / "pgbench",
        *work,
        f"--client={load.clients}",
        f"--jobs={min(load.clients, len(os.sched_getaffinity(0)))}",
        f"--protocol={load.mode}",
        f"--time={seconds}",
        "--log",
        f"--log-prefix={folder / 'log'}",
    ]


def _require_no_failures(output: str) -> None:
    if re.search(r"failed transactions: [1-9]", output):
        raise BenchError(f"transactions failed:\n{output}")


def _read_log(folder: Path) -> Iterator[Transaction]:
    for path in folder.glob("log.*"):
        for line in path.read_text().splitlines():
            _, _, latency_us, _, seconds, microseconds = line.split()[:6]
            yield Transaction(int(seconds) + int(microseconds) / 1e6, int(latency_us) / 1000)
