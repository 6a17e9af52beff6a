"""transaction_timeout, which PostgreSQL 15 lacks."""

import pytest

from harness.wire_client import WireClient, query

# Long enough for the statements that come before the wait, even on a busy machine. A test that
# expects the timeout waits for it without end, and one that does not outsleeps it.
LIMIT = "SET transaction_timeout = '500ms'"
OUTSLEEP = "SELECT pg_sleep(0.6)"


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT pg_sleep(1000)",
        "SELECT count(*) FROM generate_series(1, 1e6::int) a, generate_series(1, 1e6::int) b",
        "SELECT pg_advisory_lock(1)",
        "BEGIN; SET transaction_timeout = '1h'; SELECT pg_sleep(1000)",
    ],
)
def test_it_ends_a_busy_session(sapwood, statement):
    with sapwood.connect() as holder, WireClient(sapwood) as client:
        holder.execute("SELECT pg_advisory_lock(1)")
        client.start().talk(query(LIMIT))
        assert client.talk(query(statement))[-1] == "E 25P04"


def test_it_ends_an_idle_session_and_undoes_its_work(sapwood):
    with sapwood.connect() as other, WireClient(sapwood) as idler:
        other.execute("CREATE TABLE notes (id int)")
        idler.start().talk(query(f"BEGIN; INSERT INTO notes VALUES (1); {LIMIT}"))
        other.execute("BEGIN; LOCK TABLE notes")
        assert other.execute("SELECT count(*) FROM notes").fetchone() == (0,)
        assert idler.talk() == ["E 25P04"]


@pytest.mark.parametrize(
    "ending", ["COMMIT", "ROLLBACK", "SET transaction_timeout = 0", "RESET ALL", "ROLLBACK TO a"]
)
def test_the_limit_is_lifted(sapwood, ending):
    with sapwood.connect() as connection:
        connection.execute(f"BEGIN; SAVEPOINT a; SET LOCAL transaction_timeout = 500; {ending}")
        assert connection.execute(f"{OUTSLEEP} IS NULL").fetchone() == (False,)


def test_time_between_transactions_does_not_count(sapwood):
    with sapwood.connect() as connection, sapwood.connect() as other:
        connection.execute(LIMIT)
        other.execute(OUTSLEEP)
        assert connection.execute("SHOW transaction_timeout").fetchone() == ("500ms",)
