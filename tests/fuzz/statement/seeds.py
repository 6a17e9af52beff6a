"""Writes the SQL of each file in tests/sql as an input of the statement fuzzer: seeds.py FOLDER."""

import sys
from pathlib import Path

from harness.sql_file import read_sql_file

STORIES = Path(__file__).resolve().parents[2] / "sql"


def write_seeds(folder: Path) -> None:
    for path in STORIES.rglob("*.test"):
        records = read_sql_file(path).records
        script = "".join(f"{record.sql}\n;\n" for record in records if record.sql)
        (folder / "-".join(path.relative_to(STORIES).parts)).write_text(script)


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
