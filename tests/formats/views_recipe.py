"""Makes the folder that the conversion of views is tested on. Only a binary that writes format 1
can do so:

    SAPWOOD_BINARY=... PYTHONPATH=tests /usr/bin/python3 -m formats.views_recipe
"""

from formats.recipe import HERE, pack
from harness.servers import Sapwood

ARCHIVE = HERE / "format_1_views.tar.xz"
SCRIPT = (HERE / "views.sql").read_text()


def write_archive() -> None:
    with Sapwood({"autovacuum": "off", "max_wal_size": "32MB"}) as server:
        with server.connect() as connection:
            connection.execute(SCRIPT)
        server.kill()
        pack(server, ARCHIVE)


if __name__ == "__main__":
    write_archive()
