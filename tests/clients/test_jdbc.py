"""The JDBC driver. What jdbc/Transcript.java sees of Sapwood must be what it sees of PostgreSQL."""

from pathlib import Path

from harness.client_programs import run_program

DRIVER = "/usr/share/java/postgresql.jar"
PROGRAM = Path(__file__).parent / "jdbc" / "Transcript.java"


def test_transcripts_agree(sapwood, postgres, create_shop):
    def transcript(server):
        create_shop(server)
        java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", DRIVER]
        return run_program(server, [*java, PROGRAM]).splitlines()

    seen = transcript(sapwood)
    assert seen == transcript(postgres)
    assert "generated keys: id=1" in seen
    assert "failed batch: 23505" in seen
    assert "after a migration: a=1 b=2" in seen
