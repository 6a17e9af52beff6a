"""The C API of the installed library, from C and through ctypes."""

import ctypes
from concurrent.futures import ThreadPoolExecutor
from ctypes import POINTER, byref, c_char_p, c_size_t, c_void_p
from pathlib import Path

import psycopg
import pytest

from harness.command_line import rows_of
from harness.installation import run
from harness.servers import HOST, wait_until

INTEGER, TEXT = 2, 5


def test_from_c(installed, tmp_path):
    program = installed.compile(Path(__file__).with_name("c_api_test.c"), tmp_path / "program")
    assert run(program) == "passed\n"


class Value(ctypes.Structure):
    _fields_ = [
        ("kind", ctypes.c_int32), ("integer", ctypes.c_int64), ("real", ctypes.c_double),
        ("data", c_char_p), ("size", c_size_t),
    ]


class Failure(Exception):
    """Its arguments are the SQLSTATE, the message, the detail and the hint."""


class Library:
    """Calls sapwood_NAME for an attribute NAME, and raises the error that it returns."""

    def __init__(self, path):
        self.raw = ctypes.CDLL(str(path))

    def __getattr__(self, name):
        return lambda *arguments: self._check(self._call(name, c_void_p, *arguments))

    def make(self, name, *arguments):
        """For a function whose last argument receives a handle."""
        handle = c_void_p()
        getattr(self, name)(*arguments, byref(handle))
        return handle

    def _call(self, name, result_type, *arguments):
        function = self.raw[f"sapwood_{name}"]
        function.restype = result_type
        return function(*arguments)

    def _check(self, address):
        if address is None:
            return
        error = c_void_p(address)
        parts = "sqlstate", "message", "detail", "hint"
        texts = [self._call(f"error_{part}", c_char_p, error).decode() for part in parts]
        self.raw.sapwood_error_free(error)
        raise Failure(*texts)


@pytest.fixture
def library(installed):
    return Library(installed.library)


def options(*words):
    return (c_char_p * (len(words) + 1))(*words, None)


def test_python_writes_a_folder_that_the_binary_reads(library, tmp_path):
    database = library.make("open", bytes(tmp_path / "data"), None)
    connection = library.make("connect", database, None)
    library.execute(connection, b"CREATE TABLE t (id int PRIMARY KEY, name text)", None)
    insert = library.make("prepare", connection, b"INSERT INTO t VALUES ($1, $2) RETURNING id + 1")
    name = "żółw".encode()
    arguments = (Value * 2)(Value(INTEGER, integer=7), Value(TEXT, data=name, size=len(name)))

    rows = library.make("query", insert, arguments, c_size_t(2))
    row = POINTER(Value)()
    library.next(rows, byref(row))
    assert (row[0].kind, row[0].integer) == (INTEGER, 8)
    library.next(rows, byref(row))
    assert not row

    with pytest.raises(Failure) as caught:
        library.run(insert, arguments, c_size_t(2), None)
    assert caught.value.args[::2] == ("23505", "Key (id)=(7) already exists.")

    library.raw.sapwood_rows_free(rows)
    library.raw.sapwood_statement_free(insert)
    library.raw.sapwood_connection_free(connection)
    library.close(database)
    assert rows_of(tmp_path / "data", "TABLE t") == [(7, "żółw")]


def test_an_open_database_is_served_and_its_statement_cancelled(library):
    database = library.make("open", None, None)
    connection = library.make("connect", database, options(b"application_name", b"inside"))
    port = ctypes.c_uint16()
    library.serve(database, ctypes.c_uint16(0), options(b"password", b"secret"), byref(port))
    address = {"host": HOST, "port": port.value, "user": "postgres", "autocommit": True}
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(**address, password="wrong")

    with psycopg.connect(**address, password="secret") as client, ThreadPoolExecutor() as pool:
        sleep = pool.submit(library.execute, connection, b"SELECT pg_sleep(600)", None)
        asleep = """SELECT FROM pg_stat_activity
                    WHERE application_name = 'inside' AND state = 'active'"""
        wait_until(lambda: client.execute(asleep).rowcount, "the statement to start")
        library.raw.sapwood_cancel(connection)
        assert sleep.exception().args[0] == "57014"

        library.close(database)
        with pytest.raises(psycopg.OperationalError):
            client.execute("SELECT 1")
    library.raw.sapwood_connection_free(connection)
