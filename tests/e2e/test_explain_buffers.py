"""EXPLAIN (ANALYZE, BUFFERS) counts the pages that each node asks for."""

EXPLAIN = "EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT count(*) FROM wide"


def pages_of_scan(connection):
    top = connection.execute(EXPLAIN).fetchone()[0][0]["Plan"]
    (scan,) = top["Plans"]
    assert top["Shared Hit Blocks"] == scan["Shared Hit Blocks"]
    return scan["Shared Hit Blocks"], scan["Shared Read Blocks"]


def test_tells_cached_pages_from_those_read(start_sapwood):
    sapwood = start_sapwood(autovacuum="off")
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE wide AS SELECT generate_series(1, 5000)")
        (pages,) = connection.execute("SELECT pg_relation_size('wide') / 8192").fetchone()
        assert pages_of_scan(connection) == (pages, 0)
    sapwood.stop()
    sapwood.start()
    with sapwood.connect() as connection:
        assert pages_of_scan(connection)[1] == pages
        text = connection.execute("EXPLAIN (ANALYZE, BUFFERS) TABLE wide").fetchall()
        assert (f"  Buffers: shared hit={pages}",) in text
