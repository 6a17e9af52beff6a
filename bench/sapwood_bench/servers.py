"""Runs each engine on a free loopback port, in a folder that is removed afterwards."""

import os
import pwd
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .programs import BenchError, run, run_with_stderr

HOST = "127.0.0.1"
START_TIMEOUT_S = 60


class Server:
    """An engine, and how PostgreSQL's client programs in `clients` reach it."""

    def __init__(self, name: str, clients: Path, settings: Mapping[str, str]) -> None:
        self.name = name
        self.clients = clients
        self.settings = dict(settings)
        self._port = 0
        self._pid = 0

    @contextmanager
    def running(self, parent: Path) -> Iterator[None]:
        """Serves a new, empty database from a folder under `parent`."""
        with tempfile.TemporaryDirectory(prefix="sapwood-bench-", dir=parent) as name:
            folder = Path(name)
            self._port = _free_port()
            command = self._prepare(folder)
            for setting, value in self.settings.items():
                command += ["-c", f"{setting}={value}"]
            with open(folder / "log", "wb") as log:
                process = subprocess.Popen(
                    command, stdout=log, stderr=log, cwd=folder, **self._identity()
                )
            self._pid = process.pid
            try:
                self._wait_until_ready(process)
                yield
            except BenchError as error:
                tail = (folder / "log").read_text(errors="replace").splitlines()[-10:]
                raise BenchError("\n".join([str(error), f"Log of {self.name}:", *tail])) from None
            finally:
                process.send_signal(self._quickest_stop())
                process.wait()

    def environment(self, session: Mapping[str, str] | None = None) -> dict[str, str]:
        """Points a client at this server, whatever the caller's own environment says."""
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("PG")}
        options = " ".join(f"-c {name}={value}" for name, value in (session or {}).items())
        return inherited | {
            "PGHOST": HOST,
            "PGPORT": str(self._port),
            "PGUSER": "postgres",
            "PGDATABASE": "postgres",
            "PGSSLMODE": "disable",
            "PGGSSENCMODE": "disable",
            "PGOPTIONS": options,
            "LC_ALL": "C",
        }

    def sql(self, *statements: str, session: Mapping[str, str] | None = None) -> str:
        """Runs the statements on one connection, and returns their bare output."""
        return run(self._psql(*statements), env=self.environment(session))

    def seconds_for(self, statement: str, session: Mapping[str, str] | None = None) -> float:
        """How long the statement takes, as its client sees it."""
        return self.seconds_and_notices(statement, session)[0]

    def seconds_and_notices(
        self, statement: str, session: Mapping[str, str] | None = None
    ) -> tuple[float, str]:
        command = self._psql(r"\timing on", statement)
        output, notices = run_with_stderr(command, env=self.environment(session))
        return float(re.findall(r"^Time: ([\d.]+) ms", output, re.MULTILINE)[-1]) / 1000, notices

    @contextmanager
    def watching(self, expression: str, every_s: float) -> Iterator[list[tuple[float, str]]]:
        """Evaluates it again and again. When the block ends, the list has the times and values."""
        readings: list[tuple[float, str]] = []
        with tempfile.TemporaryDirectory() as folder:
            script, output = Path(folder, "script"), Path(folder, "output")
            script.write_text(
                f"PREPARE probe AS SELECT extract(epoch FROM clock_timestamp()), ({expression});\n"
                f"EXECUTE probe \\watch {every_s}\n"
            )
            command = [*self._psql(), f"--file={script}", f"--output={output}"]
            process = subprocess.Popen(command, env=self.environment(), stderr=subprocess.PIPE)
            try:
                yield readings
            finally:
                has_failed = process.poll() is not None
                process.terminate()
                complaint = process.communicate()[1].decode()
            if has_failed:
                raise BenchError(f"psql failed:\n{complaint}")
            for moment, value in re.findall(r"^([\d.]+)\|(.*)\n", output.read_text(), re.MULTILINE):
                readings.append((float(moment), value))

    def peak_memory_mb(self) -> float:
        """The most that the first process has had resident, since the last call."""
        status = Path(f"/proc/{self._pid}/status").read_text()
        Path(f"/proc/{self._pid}/clear_refs").write_text("5")
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def cpu_seconds(self) -> float:
        """User and system time so far, of the server and its children, living or ended."""
        ticks = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            try:
                fields = path.read_text().rpartition(")")[2].split()
            except OSError:
                continue  # The process has ended.
            if self._pid in (int(path.parent.name), int(fields[1])):
                ticks += sum(int(field) for field in fields[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    def _psql(self, *statements: str) -> list[str | Path]:
        flags = ["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"]
        return [self.clients / "psql", *flags, *(f"--command={each}" for each in statements)]

    def _prepare(self, folder: Path) -> list[str | Path]:
        """Makes whatever the server needs in `folder`, and returns the command that starts it."""
        raise NotImplementedError

    def _identity(self) -> dict[str, Any]:
        return {}

    def _quickest_stop(self) -> signal.Signals:
        return signal.SIGKILL

    def _wait_until_ready(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + START_TIMEOUT_S
        while process.poll() is None and time.monotonic() < deadline:
            try:
                self.sql("SELECT 1")
                return
            except BenchError:
                time.sleep(0.05)
        raise BenchError(f"{self.name} did not start")


class Sapwood(Server):
    def __init__(self, binary: Path, clients: Path, settings: Mapping[str, str]) -> None:
        super().__init__("Sapwood", clients, settings)
        self._binary = binary

    def _prepare(self, folder: Path) -> list[str | Path]:
        options = ["--port", str(self._port), "--auth", "trust"]
        return [self._binary, "serve", folder / "data", *options]


class Postgres(Server):
    # None of this weakens durability.
    TUNING = {
        "listen_addresses": HOST,
        "unix_socket_directories": "",
        "wal_buffers": "64MB",
        "random_page_cost": "1.1",
        "jit": "off",
    }

    def __init__(self, bin_folder: Path, settings: Mapping[str, str]) -> None:
        version = re.findall(r"\d[\w.]*", run([bin_folder / "postgres", "--version"]))[0]
        super().__init__(f"PostgreSQL {version}", bin_folder, self.TUNING | dict(settings))

    def _prepare(self, folder: Path) -> list[str | Path]:
        identity = self._identity()
        if identity:
            shutil.chown(folder, identity["user"], identity["group"])
        # Like Sapwood, it checksums its pages and sorts text by code point.
        flags = ["--data-checksums", "--encoding=UTF8", "--locale=C"]
        access = ["--username=postgres", "--auth=trust"]
        run([self.clients / "initdb", *flags, *access, folder / "data"], cwd=folder, **identity)
        return [self.clients / "postgres", "-D", folder / "data", "-p", str(self._port)]

    def _identity(self) -> dict[str, Any]:
        if os.geteuid() != 0:
            return {}
        account = pwd.getpwnam("nobody")  # PostgreSQL refuses to run as root.
        return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

    def _quickest_stop(self) -> signal.Signals:
        return signal.SIGQUIT


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])
