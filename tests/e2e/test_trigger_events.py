"""The events of triggers wait on disk, however many they are."""

import psycopg

SCHEMA = """
    CREATE TABLE t (id int, note text);
    CREATE TABLE fired (id int);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO fired VALUES (NEW.id); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER noted AFTER INSERT ON t INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION note()"""


def test_a_million_events_spill_and_go_with_their_savepoint(start_sapwood):
    server = start_sapwood(shared_buffers="2MB", work_mem="1MB")
    with psycopg.connect(server.conninfo) as session:
        session.execute(SCHEMA)
        before = server.peak_memory_bytes()
        session.execute("INSERT INTO t VALUES (-1); SAVEPOINT s")
        session.execute(
            "INSERT INTO t SELECT n, repeat('x', 60) FROM generate_series(1, 1000000) n"
        )
        assert server.peak_memory_bytes() - before < 40_000_000
        session.execute("ROLLBACK TO s; INSERT INTO t VALUES (-2)")
        session.commit()
        assert session.execute("SELECT id FROM fired ORDER BY id").fetchall() == [(-2,), (-1,)]
