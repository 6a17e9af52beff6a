"""psql and pg_dump show materialized views, writable views and idle knobs as on PostgreSQL."""

import re

import pytest

from harness.client_programs import run_psql, run_tool

SCHEMA = """
CREATE TABLE sales (id int PRIMARY KEY, region text COMPRESSION lz4, amount int)
    WITH (autovacuum_enabled = false, toast.vacuum_truncate = off);
INSERT INTO sales VALUES (1, 'north', 2), (2, 'north', 3), (3, 'south', 7);
CREATE INDEX doubled ON sales ((amount * 2));
ALTER INDEX doubled ALTER 1 SET STATISTICS 30;
ALTER TABLE sales ALTER region SET STORAGE main, ALTER amount SET (n_distinct = 5),
    CLUSTER ON doubled, REPLICA IDENTITY USING INDEX sales_pkey;
CREATE STATISTICS pairs (mcv) ON amount, lower(region) FROM sales;
ALTER STATISTICS pairs SET STATISTICS 20;
COMMENT ON STATISTICS pairs IS 'Related';
CREATE VIEW large AS SELECT id, amount FROM sales WHERE amount > 5 WITH LOCAL CHECK OPTION;
ALTER VIEW large ALTER amount SET DEFAULT 10;
CREATE MATERIALIZED VIEW totals WITH (fillfactor = 80) AS
    SELECT region, sum(amount) AS total FROM sales GROUP BY region;
CREATE UNIQUE INDEX ON totals (region);
GRANT SELECT ON totals TO PUBLIC;
CREATE VIEW between_them AS SELECT total FROM totals;
CREATE MATERIALIZED VIEW a_sum AS SELECT sum(total) AS total FROM between_them;
CREATE MATERIALIZED VIEW later AS SELECT 1 AS one WITH NO DATA;
"""
# Each server lays a view's query out in its own way.
QUERY = re.compile(r"^ SELECT .*?(;$|^  WITH )", re.DOTALL | re.MULTILINE)
DESCRIBE = "\\dm\n\\dX\n\\d+ sales\n\\d+ large\n\\d+ totals\n\\d+ doubled\n"


def dump(server, database="postgres"):
    script = QUERY.sub(r"\1", run_tool(server, "pg_dump", database))
    noise = ("--", "\\restrict", "\\unrestrict")
    return [line for line in script.splitlines() if line and not line.startswith(noise)]


def test_both_servers_describe_and_dump_alike(sapwood, postgres):
    def show(server):
        run_psql(server, SCHEMA)
        return QUERY.sub("", run_psql(server, DESCRIBE)).splitlines() + dump(server)

    assert show(sapwood) == show(postgres)


@pytest.mark.parametrize(
    "source_name, target_name", [("postgres", "sapwood"), ("sapwood", "postgres")]
)
def test_parallel_dump_restores_on_the_other(request, tmp_path, source_name, target_name):
    source, target = map(request.getfixturevalue, (source_name, target_name))
    run_psql(source, SCHEMA)
    run_tool(source, "pg_dump", "--format=directory", "--jobs=2", "--file", tmp_path / "dump")
    run_tool(target, "pg_restore", "--dbname=postgres", "--jobs=2", tmp_path / "dump")

    assert dump(target) == dump(source)
    assert run_psql(target, "TABLE a_sum", "-At") == "12\n"


def test_template_carries_them(sapwood):
    run_tool(sapwood, "createdb", "model")
    run_psql(sapwood, SCHEMA, "model")
    run_tool(sapwood, "createdb", "--template=model", "copy")

    assert dump(sapwood, "copy") == dump(sapwood, "model")
    change = """TABLE a_sum; INSERT INTO large VALUES (4);
        REFRESH MATERIALIZED VIEW totals; REFRESH MATERIALIZED VIEW a_sum; TABLE a_sum"""
    assert run_psql(sapwood, change, "-Atq", "copy") == "12\n22\n"
