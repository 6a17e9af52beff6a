"""The package that CPack makes. It is unpacked here, and never installed."""

import configparser
import re
import shlex
from pathlib import Path

import pytest

from harness.installation import BUILD, run
from harness.servers import ROOT, Sapwood


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (package,) = folder.glob("sapwood_*.deb")
    run("dpkg-deb", "--raw-extract", package, folder / "root")
    return folder / "root"


def files_of(packages):
    """The names of the files of those that are installed, or that an installed one provides."""
    known = run("dpkg-query", "--show", "--showformat=${binary:Package} ${Package} ${Provides}\n")
    entries = [line.replace(",", "").split() for line in known.splitlines()]
    providers = [names[0] for names in entries if packages.intersection(names)]
    return {Path(line).name for line in run("dpkg-query", "--listfiles", *providers).splitlines()}


def test_it_depends_on_every_library_that_it_loads(unpacked):
    depends = re.search(r"^Depends: (.*)", (unpacked / "DEBIAN/control").read_text(), re.M)[1]
    packages = {entry.split()[0] for entry in depends.split(", ")}
    files = [unpacked / "usr/bin/sapwood", *unpacked.rglob("libsapwood.so")]
    needed = set(re.findall(r"NEEDED +(\S+)", run("objdump", "--private-headers", *files)))

    assert len(files) == 2
    assert needed - files_of(packages) == set()
    assert "tzdata" in packages
    assert [name for name in packages if name.endswith("-dev")] == []


def test_it_carries_the_licence(unpacked):
    licence = (unpacked / "usr/share/doc/sapwood/copyright").read_text()
    assert licence == (ROOT / "LICENSE").read_text() and "Apache License" in licence


class Service(Sapwood):
    """The unit's command, with its state in a folder of the test's."""

    def __init__(self, unpacked, service):
        super().__init__(password="secret")
        self.programs = unpacked / "usr/bin"
        self.service = service

    def _command(self):
        line = self.service["ExecStart"].replace("$SAPWOOD_FLAGS", f"--port {self.port}")
        line = line.replace(f"/var/lib/{self.service['StateDirectory']}", str(self.folder))
        program, *arguments = shlex.split(line)
        return [self.programs / program, *arguments]


def test_its_unit_starts_a_server_as_the_user_that_it_makes(unpacked):
    unit = configparser.ConfigParser()
    unit.read(unpacked / "usr/lib/systemd/system/sapwood.service")
    service = unit["Service"]
    users = (unpacked / "usr/lib/sysusers.d/sapwood.conf").read_text()
    assert users.split()[:2] == ["u", service["User"]]
    assert "systemd-sysusers sapwood.conf" in (unpacked / "DEBIAN/postinst").read_text()

    with Service(unpacked, service) as server, server.connect() as connection:
        assert connection.execute("SELECT 1").fetchone() == (1,)
        assert server.data.is_dir()
