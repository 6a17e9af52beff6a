"""What `cmake --install` lays out works by itself."""

import re
import subprocess

import pytest

from harness import pgbench
from harness.installation import BUILD, WARNINGS, run
from harness.servers import ROOT, Sapwood

IN_NEW_MOUNTS = ["unshare", "--user", "--map-root-user", "--mount"]


class ServerWithoutCheckout(Sapwood):
    """For this process alone, empty folders cover the build and the sources."""

    def __init__(self, binary):
        super().__init__()
        self.binary = binary

    def _command(self):
        script = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
        serve = [self.binary, *super()._command()[1:]]
        return [*IN_NEW_MOUNTS, "sh", "-c", script, "sh", BUILD, ROOT, *serve]


def test_the_binary_serves_pgbench_with_the_checkout_gone(installed):
    if subprocess.run([*IN_NEW_MOUNTS, "true"]).returncode != 0:
        pytest.skip("this system does not let a process have mounts of its own")
    with ServerWithoutCheckout(installed.binary) as server:
        assert run("ls", "-A", f"/proc/{server.process.pid}/root{ROOT}") == ""
        pgbench.initialize(server)
        assert pgbench.run(server, "--client=4", "--transactions=25") == pgbench.Report(100, 0)


def test_the_examples_build_and_run(installed, tmp_path):
    warnings = " ".join(WARNINGS)
    run("cmake", "-S", ROOT / "examples", "-B", tmp_path, "-G", "Ninja",
        f"-DCMAKE_PREFIX_PATH={installed.prefix}",
        f"-DCMAKE_C_FLAGS={warnings}", f"-DCMAKE_CXX_FLAGS={warnings}")
    run("cmake", "--build", tmp_path)

    assert run(tmp_path / "tour").splitlines() == [
        "appended 998 rows", "oak, 31.5 m", "yew", "23505: Key (id)=(1) already exists."
    ]
    assert run(tmp_path / "from_c") == "a second oak: 23505\n1 oak\n"
    report = run(tmp_path / "online_build")
    assert re.fullmatch(r"(\d+) upserts, and the new index finds \1\n", report)


def test_pkg_config_has_the_version(installed):
    assert installed.pkg_config("--modversion") == run(installed.binary, "--version").split()[1:]


def test_the_headers_need_only_the_standard_library(installed):
    headers = {f"sapwood/{path.name}": path for path in installed.prefix.glob("include/sapwood/*")}
    text = "".join(path.read_text() for path in headers.values())
    included = set(re.findall(r"#include .(.*).", text))
    assert {name for name in included - set(headers) if not name.isidentifier()} == {
        "stddef.h", "stdint.h"
    }


def test_the_library_exports_only_its_api(installed):
    symbols = run("nm", "--dynamic", "--defined-only", "--just-symbols", installed.library).split()
    assert "sapwood_open" in symbols
    assert [name for name in symbols if not re.match(r"sapwood_|_Z(T.)?NK?7sapwood", name)] == []
