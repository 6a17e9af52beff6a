"""Makes the data folder that is kept for a format. To write the archive anew:

    PYTHONPATH=tests /usr/bin/python3 -m formats.recipe

Once a format has been released, its archive must never be made again.
"""

import tarfile
from pathlib import Path
from typing import Any

import psycopg

from harness.servers import Sapwood, Server

HERE = Path(__file__).parent
ARCHIVE = HERE / "format_1.tar.xz"

INDEX_METHODS = ["btree", "hash", "gist", "brin"]


def index_every_sample(connection: psycopg.Connection[Any]) -> None:
    columns = connection.execute("SELECT * FROM samples").description or []
    for column in columns:
        for method in INDEX_METHODS:
            try:
                connection.execute(f"CREATE INDEX ON samples USING {method} ({column.name})")
            except (psycopg.errors.UndefinedObject, psycopg.errors.FeatureNotSupported):
                pass  # The method does not take this type.


def fill(server: Server) -> None:
    """Runs all that the folder has committed."""
    with server.connect() as connection:
        connection.execute((HERE / "checkpointed.sql").read_text())
        index_every_sample(connection)
        connection.execute("CHECKPOINT")
        for paragraph in (HERE / "logged.sql").read_text().split("\n\n"):
            connection.execute(paragraph)


def pack(server: Server, path: Path) -> None:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = member.mtime = 0
        member.uname = member.gname = ""
        return member

    with tarfile.open(path, "w:xz") as archive:
        archive.add(server.data, "data", filter=anonymous)


def write_archive() -> None:
    with Sapwood({"autovacuum": "off", "max_wal_size": "32MB"}) as server:
        fill(server)
        with server.connect() as unfinished, server.connect() as other:
            unfinished.execute("BEGIN; DELETE FROM shop.loans; CREATE TABLE unfinished ()")
            # A commit, so that the unfinished work reaches the disk.
            other.execute("CREATE ROLE passer_by; DROP ROLE passer_by")
            server.kill()
            unfinished.close()
        pack(server, ARCHIVE)


if __name__ == "__main__":
    write_archive()
