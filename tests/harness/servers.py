"""Starts Sapwood and PostgreSQL 15 on free loopback ports, each in a folder of its own."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql

ROOT = Path(__file__).resolve().parents[2]
SAPWOOD_BINARY = Path(os.environ.get("SAPWOOD_BINARY", ROOT / "build/test/sapwood")).resolve()
POSTGRES_BIN = Path(os.environ.get("POSTGRES_BIN", "/usr/lib/postgresql/15/bin"))
HOST = "127.0.0.1"

# No test depends on this: it only turns a hang into a failure.
PATIENCE_S = float(os.environ.get("SAPWOOD_TEST_PATIENCE_S", "120"))


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.005)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


class Server:
    """A server process. It can be stopped or killed, and started again on the same data."""

    name = ""

    def __init__(self, settings: Mapping[str, str] | None = None) -> None:
        self.settings = dict(settings or {})
        self.folder = Path(tempfile.mkdtemp(prefix=f"{self.name}-test-"))
        self.data = self.folder / "data"
        self.port = 0
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def conninfo(self) -> str:
        return f"host={HOST} port={self.port} user=postgres dbname=postgres sslmode=disable"

    def connect(self, **options: Any) -> psycopg.Connection[Any]:
        """A connection in autocommit mode."""
        options = {"autocommit": True, "connect_timeout": int(PATIENCE_S), **options}
        return psycopg.connect(self.conninfo, **options)

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def peak_memory_bytes(self) -> int:
        """The most that the process has had resident."""
        assert self.process is not None
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(status.split("VmHWM:")[1].split()[0])

    def start(self) -> None:
        """Returns once the server accepts connections."""
        self.port = free_port()
        command = self._command()
        for name, value in self.settings.items():
            command += ["-c", f"{name}={value}"]
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self._run_options()
            )
        wait_until(self._is_ready, f"{self.name} to start")

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        """Shuts down cleanly. Fails if the server has crashed, now or earlier."""
        status = self._end(how)
        if status != 0:
            raise RuntimeError(f"{self.name} exited with status {status}:\n{self.log()}")

    def kill(self) -> None:
        status = self._end(signal.SIGKILL)
        if status != -signal.SIGKILL:
            raise RuntimeError(f"{self.name} had already exited with {status}:\n{self.log()}")

    def __enter__(self) -> "Server":
        try:
            self.start()
        except BaseException:
            self._remove()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            if self.process is not None:
                self.stop()
        finally:
            self._remove()

    def _command(self) -> list[str]:
        raise NotImplementedError

    def _run_options(self) -> dict[str, Any]:
        return {"cwd": self.folder}

    def _is_ready(self) -> bool:
        assert self.process is not None
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.name} did not start:\n{self.log()}")
        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def _end(self, how: signal.Signals) -> int:
        assert self.process is not None
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE_S)
        self.process = None
        return status

    def _remove(self) -> None:
        if self.process is not None:
            self._end(signal.SIGKILL)
        shutil.rmtree(self.folder)


class Sapwood(Server):
    """It trusts every client, unless it is given a password for postgres."""

    name = "sapwood"

    def __init__(
        self,
        settings: Mapping[str, str] | None = None,
        *,
        password: str | None = None,
        flags: Sequence[str] = (),
    ) -> None:
        super().__init__(settings)
        self.password = password
        self.flags = [*flags, "--auth", "trust"] if password is None else [*flags]

    def connect(self, **options: Any) -> psycopg.Connection[Any]:
        return super().connect(**{"password": self.password, **options})

    def _command(self) -> list[str]:
        return [str(SAPWOOD_BINARY), "serve", str(self.data), "--port", str(self.port), *self.flags]

    def _run_options(self) -> dict[str, Any]:
        environment = {**os.environ, "SAPWOOD_PASSWORD": self.password or ""}
        return {**super()._run_options(), "env": environment}


class Postgres(Server):
    """The oracle. It sorts text by code point and keeps UTC, as Sapwood does."""

    name = "postgres"

    def __init__(self) -> None:
        super().__init__({
            "listen_addresses": HOST,
            "unix_socket_directories": "",
            "timezone": "UTC",
            "fsync": "off",
            "jit": "off",
        })
        options = self._run_options()
        if "user" in options:
            os.chown(self.folder, options["user"], options["group"])
        initdb = [str(POSTGRES_BIN / "initdb"), "--username=postgres", "--auth=trust", "--no-sync"]
        locale = ["--encoding=UTF8", "--locale=C", "--lc-ctype=C.UTF-8"]
        subprocess.run(
            [*initdb, *locale, str(self.data)], check=True, stdout=subprocess.DEVNULL, **options
        )

    def reset(self) -> None:
        """Leaves only an empty database `postgres`, which is quicker than a new cluster."""
        with self.connect(dbname="template1") as admin:
            databases = admin.execute("SELECT datname FROM pg_database WHERE NOT datistemplate")
            for (name,) in databases.fetchall():
                admin.execute(sql.SQL("DROP DATABASE {} (FORCE)").format(sql.Identifier(name)))
            roles = admin.execute("SELECT rolname FROM pg_roles WHERE oid >= 16384")
            for (name,) in roles.fetchall():
                admin.execute(sql.SQL("DROP ROLE {}").format(sql.Identifier(name)))
            admin.execute("CREATE DATABASE postgres TEMPLATE template0")

    def _command(self) -> list[str]:
        return [str(POSTGRES_BIN / "postgres"), "-D", str(self.data), "-p", str(self.port)]

    def _run_options(self) -> dict[str, Any]:
        options = super()._run_options()
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            account = pwd.getpwnam("nobody")
            options.update(user=account.pw_uid, group=account.pw_gid, extra_groups=[])
        return options
