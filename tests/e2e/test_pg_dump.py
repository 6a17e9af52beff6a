"""pg_dump moves a database between Sapwood and PostgreSQL, in both directions."""

import subprocess

from harness.servers import POSTGRES_BIN

SCHEMA = """
CREATE SCHEMA shop;
CREATE TABLE shop.makers (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text UNIQUE);
CREATE TABLE parts (
  id serial PRIMARY KEY,
  maker int REFERENCES shop.makers ON DELETE CASCADE,
  code varchar(8) NOT NULL DEFAULT 'none',
  weight int CHECK (weight > 0)
) WITH (fillfactor = 90);
CREATE UNIQUE INDEX by_code ON parts (lower(code) DESC) INCLUDE (id) WHERE weight > 1;
COMMENT ON TABLE parts IS 'spares';
INSERT INTO shop.makers (name) VALUES ('acme');
INSERT INTO parts (maker, code, weight) VALUES (1, 'bolt', 9), (NULL, E'a\\tb', NULL)
"""


def run_client(program, server, *options, script=None):
    command = [str(POSTGRES_BIN / program), "-d", server.conninfo, *options]
    result = subprocess.run(command, input=script, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def dump(server):
    """The statements and data, without comments and the key that differs with every run."""
    lines = run_client("pg_dump", server, "--no-acl", "--no-owner").splitlines()
    noise = ("--", "\\restrict", "\\unrestrict")
    return [line for line in lines if line and not line.startswith(noise)]


def restore(server, lines):
    run_client("psql", server, "-X", "-v", "ON_ERROR_STOP=1", script="\n".join(lines) + "\n")


def test_restores_and_dumps_what_postgres_dumped(sapwood, postgres):
    with postgres.connect() as connection:
        connection.execute(SCHEMA)
    original = dump(postgres)
    restore(sapwood, original)
    assert dump(sapwood) == original


def test_postgres_restores_a_view(sapwood, postgres):
    with sapwood.connect() as connection:
        connection.execute(SCHEMA)
        connection.execute("CREATE VIEW heavy AS SELECT code FROM parts WHERE weight > 5")
    restore(postgres, dump(sapwood))
    with postgres.connect() as connection:
        assert connection.execute("SELECT * FROM heavy").fetchall() == [("bolt",)]
