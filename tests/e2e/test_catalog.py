"""The catalog survives restarts and crashes."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from harness.client_programs import run_psql

SCHEMA = """
CREATE SCHEMA shop;
CREATE TABLE shop.makers (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text UNIQUE);
CREATE TABLE parts (
  id serial PRIMARY KEY,
  gone int,
  maker int REFERENCES shop.makers ON DELETE CASCADE,
  code varchar(8) NOT NULL DEFAULT 'none',
  weight int CHECK (weight > 0)
) WITH (fillfactor = 90);
CREATE UNIQUE INDEX by_code ON parts (lower(code) DESC) INCLUDE (id) WHERE weight > 1;
CREATE VIEW heavy AS SELECT id FROM parts WHERE weight > 5;
INSERT INTO shop.makers (name) VALUES ('acme');
INSERT INTO parts (maker, code, weight) VALUES (1, 'bolt', 9);
ALTER TABLE parts DROP gone, ADD colour text DEFAULT 'grey';
COMMENT ON TABLE parts IS 'spares';
ANALYZE parts
"""
DESCRIPTIONS = [
    r"\dn", r"\dt", r"\dt shop.*", r"\di", r"\ds", r"\dv", r"\du", r"\d parts", r"\d shop.makers",
    r"\d by_code", r"\d parts_id_seq", r"\d heavy",
]


def value_of(connection, query):
    return connection.execute(query).fetchone()[0]


def restart(server, how):
    getattr(server, how)()
    server.start()


def file_count(server):
    return len(list((server.data / "data").iterdir()))


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_objects_survive_restart(sapwood, how):
    with sapwood.connect() as connection:
        connection.execute(SCHEMA)
    before = [run_psql(sapwood, command) for command in DESCRIPTIONS]
    restart(sapwood, how)

    assert [run_psql(sapwood, command) for command in DESCRIPTIONS] == before
    with sapwood.connect() as connection:
        assert value_of(connection, "SELECT colour FROM parts JOIN heavy USING (id)") == "grey"
        assert value_of(connection, "SELECT count(*) FROM pg_stats WHERE tablename = 'parts'") == 5
        with pytest.raises(psycopg.errors.UniqueViolation, match="by_code"):
            connection.execute("INSERT INTO parts (code, weight) VALUES ('BOLT', 2)")
        connection.execute("CREATE TABLE later (a int)")
        newest = "SELECT relname FROM pg_class ORDER BY oid DESC LIMIT 1"
        assert value_of(connection, newest) == "later"


def test_crash_leaves_nothing_of_unfinished_ddl(sapwood):
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE kept (a int PRIMARY KEY); INSERT INTO kept VALUES (1)")
    restart(sapwood, "kill")
    files_before = file_count(sapwood)

    connection = sapwood.connect()
    connection.execute("CREATE TEMPORARY TABLE scratch (a serial PRIMARY KEY)")
    connection.execute("BEGIN; CREATE TABLE lost (a serial PRIMARY KEY); DROP TABLE kept")
    connection.execute("CHECKPOINT")
    restart(sapwood, "kill")
    connection.close()

    assert file_count(sapwood) == files_before
    with sapwood.connect() as connection:
        names = connection.execute("SELECT relname FROM pg_class WHERE oid >= 16384 ORDER BY 1")
        assert names.fetchall() == [("kept",), ("kept_pkey",)]
        assert value_of(connection, "SELECT a FROM kept WHERE a = 1") == 1


def test_sequence_skips_only_after_a_crash(sapwood):
    def draw(setup="SELECT"):
        with sapwood.connect() as connection:
            connection.execute(setup)
            return value_of(connection, "SELECT max(nextval('s')) FROM generate_series(1, 40)")

    assert draw("CREATE SEQUENCE s") == 40
    restart(sapwood, "stop")
    assert draw() == 80
    assert draw("CHECKPOINT") == 120
    restart(sapwood, "kill")
    assert draw() >= 160


def test_concurrent_ddl_merges(sapwood):
    def work(worker):
        with sapwood.connect() as connection:
            for round_number in range(5):
                name = f"t_{worker}_{round_number}"
                connection.execute(f"CREATE TABLE {name} (a serial PRIMARY KEY)")
                connection.execute("CREATE TABLE IF NOT EXISTS shared (a int)")
                connection.execute(f"ALTER TABLE shared ADD {name} int")
                if round_number % 2 == 1:
                    connection.execute(f"DROP TABLE {name}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    for _ in range(2):
        with sapwood.connect() as connection:
            assert value_of(connection, "SELECT count(*) FROM pg_class WHERE oid >= 16384") == 37
            assert len(connection.execute("SELECT * FROM shared").description) == 21
        restart(sapwood, "kill")


def test_constants_of_a_clone_name_its_own_objects(sapwood):
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE t (); CREATE VIEW v AS SELECT '{t,NULL}'::regclass[] AS a")
        connection.execute("CREATE DATABASE clone TEMPLATE postgres")
    with sapwood.connect(dbname="clone") as connection:
        assert value_of(connection, "SELECT a::text FROM v") == "{t,NULL}"


def test_database_is_cloned_from_its_template(sapwood):
    with sapwood.connect() as admin:
        admin.execute("CREATE DATABASE original")
        with sapwood.connect(dbname="original") as connection:
            connection.execute(SCHEMA)
        admin.execute("CREATE DATABASE clone TEMPLATE original")
        admin.execute("DROP DATABASE original")
        with pytest.raises(psycopg.errors.DuplicateDatabase):
            admin.execute("CREATE DATABASE clone")
        assert value_of(admin, "SELECT to_regclass('parts')") is None
    restart(sapwood, "kill")

    with sapwood.connect(dbname="clone") as connection, sapwood.connect() as admin:
        assert value_of(connection, "INSERT INTO parts (maker) VALUES (1) RETURNING id") >= 2
        assert value_of(connection, "SELECT count(*) FROM heavy") == 1
        connection.execute("DELETE FROM shop.makers")
        assert value_of(connection, "SELECT count(*) FROM parts") == 0
        admin.execute("DROP DATABASE clone WITH (FORCE)")
        with pytest.raises(psycopg.OperationalError):
            connection.execute("SELECT 1")
    with pytest.raises(psycopg.OperationalError, match="does not exist"):
        sapwood.connect(dbname="clone")
