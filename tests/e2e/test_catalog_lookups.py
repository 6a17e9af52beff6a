"""Whatever column a system relation is searched by, it gives the rows that a scan has."""

from psycopg import sql

SCHEMA = """
    CREATE SCHEMA other;
    CREATE ROLE reader;
    CREATE EXTENSION pg_trgm;
    CREATE TYPE mood AS ENUM ('calm');
    CREATE DOMAIN positive AS int DEFAULT 1 CHECK (VALUE > 0);
    CREATE TABLE t (id serial PRIMARY KEY, m mood DEFAULT 'calm', p positive CHECK (p < 9));
    CREATE TABLE other.t (id int GENERATED ALWAYS AS IDENTITY UNIQUE REFERENCES t);
    CREATE TEMP TABLE t (id int PRIMARY KEY);
    CREATE VIEW v AS SELECT * FROM public.t GROUP BY id;
    CREATE MATERIALIZED VIEW kept AS SELECT 1;
    CREATE FUNCTION plus(a int, b int) RETURNS int RETURN a + b;
    CREATE AGGREGATE total(int) (sfunc = plus, stype = int);
    CREATE STATISTICS related ON m, p FROM public.t;
    CREATE TRIGGER lazy BEFORE UPDATE ON public.t FOR EACH ROW
      EXECUTE FUNCTION suppress_redundant_updates_trigger();
    COMMENT ON CONSTRAINT t_pkey ON public.t IS 'The key';
    COMMENT ON CONSTRAINT positive_check ON DOMAIN positive IS 'The rule';
    COMMENT ON COLUMN public.t.m IS 'The mood';
    COMMENT ON ROLE reader IS 'Reads';
    ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reader;
    INSERT INTO public.t DEFAULT VALUES;
    ANALYZE public.t"""
COLUMNS = """
    SELECT attrelid::regclass::text, attname FROM pg_attribute
    WHERE attrelid < 16384 AND atttypid IN ('oid'::regtype, 'name'::regtype)"""


def test_lookups_agree_with_scans(start_sapwood):
    with start_sapwood(autovacuum="off").connect() as connection:
        connection.execute(SCHEMA)
        keys = set()
        for relation, column in connection.execute(COLUMNS).fetchall():
            names = {"relation": sql.SQL(relation), "column": sql.Identifier(column)}
            lookup = sql.SQL("""
                SELECT r::text FROM {relation} r
                WHERE {column} = ANY (ARRAY(SELECT {column} FROM {relation}))""").format(**names)
            if "Index Scan" not in str(connection.execute(sql.SQL("EXPLAIN ") + lookup).fetchall()):
                continue
            keys.add((relation, column))
            scan = sql.SQL("SELECT r::text FROM {relation} r").format(**names)
            scanned = sorted(connection.execute(scan))
            assert sorted(connection.execute(lookup)) == scanned != [], (relation, column)
        assert {("pg_class", "relname"), ("information_schema.columns", "table_name")} <= keys
