"""One transaction hands its snapshot to others, as pg_dump --jobs does."""

import psycopg
import pytest


def adopt(connection, name):
    connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")
    connection.execute(f"SET TRANSACTION SNAPSHOT '{name}'")


def test_importer_keeps_the_rows_after_the_exporter_has_ended(server):
    with server.connect() as writer, server.connect() as exporter, server.connect() as importer:
        writer.execute("CREATE TABLE seats AS SELECT generate_series(1, 500) AS n")
        exporter.execute("BEGIN")
        exporter.execute("INSERT INTO seats VALUES (1000)")
        (name,) = exporter.execute("SELECT pg_export_snapshot()").fetchone()
        writer.execute("UPDATE seats SET n = -n")
        writer.execute("VACUUM seats")

        adopt(importer, name)
        exporter.execute("COMMIT")
        writer.execute("VACUUM seats")
        seen = importer.execute("SELECT count(*), min(n), max(n) FROM seats").fetchone()
        assert seen == (500, 1, 500)
        with pytest.raises(psycopg.errors.SerializationFailure):
            importer.execute("DELETE FROM seats")

        with pytest.raises(psycopg.errors.InvalidParameterValue):
            adopt(writer, name)


def test_snapshot_stays_within_its_database(server):
    with server.connect() as exporter:
        exporter.execute("CREATE DATABASE other")
        exporter.execute("BEGIN")
        (name,) = exporter.execute("SELECT pg_export_snapshot()").fetchone()
        with server.connect(dbname="other") as importer:
            with pytest.raises(psycopg.errors.FeatureNotSupported):
                adopt(importer, name)
