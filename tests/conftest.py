"""Fixtures for every test, and the collection of .test files."""

import contextlib
import functools
import os

import pytest

from harness.aftermath import check_aftermath
from harness.servers import Postgres, Sapwood
from harness.sql_file import read_sql_file
from harness.sql_runner import Mismatch, run_sql_file

# libpq would take these as defaults for the tests' connections.
for variable in [name for name in os.environ if name.startswith("PG")]:
    del os.environ[variable]
os.environ.pop("SAPWOOD_PASSWORD", None)


@pytest.fixture
def start_sapwood():
    """Starts servers with the given settings. The test fails if one crashes."""
    with contextlib.ExitStack() as servers:
        yield lambda **settings: servers.enter_context(Sapwood(settings))


@pytest.fixture
def sapwood(start_sapwood):
    """A new server with default settings."""
    return start_sapwood()


@pytest.fixture(scope="session")
def postgres_cluster():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres(postgres_cluster):
    """PostgreSQL 15, with an empty database."""
    postgres_cluster.reset()
    return postgres_cluster


@pytest.fixture(params=["sapwood", "postgres"])
def server(request):
    """Each of the two in turn, for behaviour that they must share."""
    return request.getfixturevalue(request.param)


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".test":
        return SqlTestFile.from_parent(parent, path=file_path)
    return None


class SqlTestFile(pytest.Module):
    """Presents a .test file as a module with one test for each server."""

    def _getobj(self):
        return self

    def collect(self):
        file = read_sql_file(self.path)
        for server in file.servers:
            test = functools.partial(_run_on, file=file, server=server)
            yield pytest.Function.from_parent(self, name=f"on_{server}", callobj=test)


def _run_on(request, file, server):
    try:
        run_sql_file(file, request.getfixturevalue(server))
        if server == "sapwood":
            check_aftermath(request.getfixturevalue(server))
    except Mismatch as mismatch:
        raise pytest.fail.Exception(str(mismatch), pytrace=False) from None
