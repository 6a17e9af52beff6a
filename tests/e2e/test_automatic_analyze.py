"""Statistics follow a table's contents without being asked for."""

from harness.servers import wait_until


def distinct_kinds(connection):
    query = "SELECT n_distinct FROM pg_stats WHERE tablename = 'events' AND attname = 'kind'"
    return [count for (count,) in connection.execute(query)]


def test_analyzes_a_table_whenever_it_has_grown(sapwood):
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE events AS SELECT generate_series(1, 2000) % 3 AS kind")
        wait_until(lambda: distinct_kinds(connection) == [3], "the first analysis")
        connection.execute("INSERT INTO events SELECT generate_series(1, 2000) % 5")
        wait_until(lambda: distinct_kinds(connection) == [5], "the second analysis")


def test_catches_up_after_a_restart(start_sapwood):
    sapwood = start_sapwood(autovacuum="off")
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE events AS SELECT generate_series(1, 5000) % 3 AS kind")
    sapwood.stop()
    sapwood.settings.clear()
    sapwood.start()
    with sapwood.connect() as connection:
        wait_until(lambda: distinct_kinds(connection) == [3], "the analysis")
