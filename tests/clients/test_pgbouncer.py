"""PgBouncer in transaction mode, with more clients than connections to the server."""

import os

import psycopg
import pytest

from harness import pgbench
from harness.client_programs import run_psql
from harness.servers import HOST, Server

POOL_SIZE = 2


class PgBouncer(Server):
    name = "pgbouncer"

    def __init__(self, server):
        super().__init__()
        self._server = server

    def _command(self):
        (self.folder / "users").write_text('"postgres" ""\n')
        (self.folder / "pgbouncer.ini").write_text("\n".join([
            "[databases]",
            f"* = host={HOST} port={self._server.port}",
            "[pgbouncer]",
            f"listen_addr = {HOST}",
            f"listen_port = {self.port}",
            "unix_socket_dir =",
            "auth_type = trust",
            "auth_file = users",
            "pool_mode = transaction",
            f"default_pool_size = {POOL_SIZE}",
        ]) + "\n")
        if os.geteuid() != 0:
            return ["/usr/sbin/pgbouncer", "pgbouncer.ini"]
        self.folder.chmod(0o755)  # It refuses to run as root.
        return ["/usr/sbin/pgbouncer", "--user=nobody", "pgbouncer.ini"]


@pytest.fixture
def pooler(sapwood):
    with PgBouncer(sapwood) as pooler:
        yield pooler


def test_many_clients_share_few_connections(sapwood, pooler):
    pgbench.initialize(pooler)
    report = pgbench.run(pooler, "--client=8", "--transactions=25", "--protocol=extended")
    assert (report.processed, report.failed) == (200, 0)
    with pooler.connect() as connection:
        assert len(set(pgbench.balance_sums(connection))) == 1
    others = "SELECT count(*) FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
    assert run_psql(sapwood, others, "-At") == f"{POOL_SIZE}\n"


def test_each_client_keeps_its_settings(pooler):
    zones = ["Asia/Tokyo", "Europe/Prague", "UTC"]
    clients = [pooler.connect(application_name=zone) for zone in zones]
    for client, zone in zip(clients, zones):
        client.execute(f"SET TimeZone = '{zone}'")
    for client, zone in zip(clients, zones):
        query = "SELECT current_setting('TimeZone'), current_setting('application_name')"
        with client:
            assert client.execute(query).fetchone() == (zone, zone)


def test_failed_transaction_stays_with_its_client(pooler):
    with pooler.connect() as ana, pooler.connect() as ben:
        with pytest.raises(psycopg.errors.DivisionByZero):
            ana.execute("BEGIN; SELECT 1 / 0")
        assert ben.execute("SELECT 1").fetchone() == (1,)
        with pytest.raises(psycopg.errors.InFailedSqlTransaction):
            ana.execute("SELECT 1")
        ana.execute("ROLLBACK")
