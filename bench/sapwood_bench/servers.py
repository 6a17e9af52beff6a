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
START_TIMEOUT_S = 300


class Server:
    """An engine, and how PostgreSQL's client programs in `clients` reach it."""

    def __init__(self, name: str, clients: Path, settings: Mapping[str, str]) -> None:
        self.name = name
        self.clients = clients
        self.settings = dict(settings)
        self.port = 0
        self._process: subprocess.Popen[bytes]

    @property
    def pid(self) -> int:
        return self._process.pid

    @contextmanager
    def running(self, parent: Path) -> Iterator[None]:
        """Serves a new, empty database from a folder under `parent`."""
        with tempfile.TemporaryDirectory(prefix="sapwood-bench-", dir=parent) as name:
            self._folder = Path(name)
            self.port = _free_port()
            self._command = self._prepare(self._folder)
            for setting, value in self.settings.items():
                self._command += ["-c", f"{setting}={value}"]
            self._start()
            try:
                self._wait_until_ready()
                yield
            except BenchError as error:
                tail = (self._folder / "log").read_text(errors="replace").splitlines()[-10:]
                raise BenchError("\n".join([str(error), f"Log of {self.name}:", *tail])) from None
            finally:
                self._stop(self._quickest_stop())

    def restart(self, crash: bool) -> float:
        """Returns the seconds from the new start to the first answer that psql has."""
        self._stop(self._quickest_stop() if crash else signal.SIGINT)
        started = time.monotonic()
        self._start()
        self._wait_until_ready()
        return time.monotonic() - started

    def environment(self, session: Mapping[str, str] | None = None) -> dict[str, str]:
        """Points a client at this server, whatever the caller's own environment says."""
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("PG")}
        options = " ".join(f"-c {name}={value}" for name, value in (session or {}).items())
        return inherited | {
            "PGHOST": HOST,
            "PGPORT": str(self.port),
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

    def log_bytes(self) -> int:
        """Rises by what is written to make changes durable, beside the pages themselves."""
        raise NotImplementedError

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

    def _start(self) -> None:
        with open(self._folder / "log", "ab") as log:
            self._process = subprocess.Popen(
                self._command, stdout=log, stderr=log, cwd=self._folder, **self._identity()
            )

    def _stop(self, how: signal.Signals) -> None:
        self._process.send_signal(how)
        self._process.wait()

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_TIMEOUT_S
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.sql("SELECT 1")
                return
            except BenchError:
                time.sleep(0.005)
        raise BenchError(f"{self.name} did not start")


class Sapwood(Server):
    def __init__(self, binary: Path, clients: Path, settings: Mapping[str, str]) -> None:
        super().__init__("Sapwood", clients, settings)
        self.binary = binary

    def log_bytes(self) -> int:
        return int(self.sql("SELECT sapwood_wal_bytes() + sapwood_double_write_bytes()"))

    def _prepare(self, folder: Path) -> list[str | Path]:
        options = ["--port", str(self.port), "--auth", "trust"]
        return [self.binary, "serve", folder / "data", *options]


class DoNothing(Server):
    """The server of bench/limit, which is built beside Sapwood's binary."""

    def __init__(self, sapwood: Sapwood) -> None:
        super().__init__("do-nothing server", sapwood.clients, {})
        self._binary = sapwood.binary.with_name("do_nothing_server")

    def _prepare(self, folder: Path) -> list[str | Path]:
        return [self._binary, str(self.port)]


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

    def log_bytes(self) -> int:
        return int(self.sql("SELECT pg_current_wal_insert_lsn() - '0/0'"))

    def _prepare(self, folder: Path) -> list[str | Path]:
        identity = self._identity()
        if identity:
            shutil.chown(folder, identity["user"], identity["group"])
        # Like Sapwood, it checksums its pages and sorts text by code point.
        flags = ["--data-checksums", "--encoding=UTF8", "--locale=C"]
        access = ["--username=postgres", "--auth=trust"]
        run([self.clients / "initdb", *flags, *access, folder / "data"], cwd=folder, **identity)
        return [self.clients / "postgres", "-D", folder / "data", "-p", str(self.port)]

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
