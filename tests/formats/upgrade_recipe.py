"""Makes the folder that the upgrade from format 1 is tested on. Only a binary that writes format 1
can do so:

    SAPWOOD_BINARY=... PYTHONPATH=tests /usr/bin/python3 -m formats.upgrade_recipe
"""

from formats.recipe import HERE, pack
from harness.servers import Sapwood

ARCHIVE = HERE / "format_1_upgrade.tar.xz"


def write_archive() -> None:
    with Sapwood({"autovacuum": "off", "max_wal_size": "32MB"}) as server:
        with server.connect() as connection:
            for paragraph in (HERE / "upgrade.sql").read_text().split("\n\n"):
                connection.execute(paragraph)
            with server.connect(dbname="other") as other:
                other.execute("CREATE TABLE words AS SELECT 'crème' AS word")
                other.execute("CREATE INDEX words_stem ON words (substring(word FROM '[a-z]+'))")
            server.kill()
            connection.close()
        pack(server, ARCHIVE)


if __name__ == "__main__":
    write_archive()
