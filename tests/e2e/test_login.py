"""Who gets in: passwords, the Unix socket, and what a role's attributes say."""

import os
import struct
import subprocess

import psycopg
import pytest

from harness.servers import PATIENCE_S, POSTGRES_BIN, Sapwood
from harness.wire_client import WireClient, message, query, startup, string


@pytest.fixture
def guarded():
    with Sapwood(password="sesame") as server:
        yield server


@pytest.fixture
def admin(guarded):
    with guarded.connect() as connection:
        yield connection


def user_of(server, **options):
    with server.connect(**options) as connection:
        return connection.execute("SELECT current_user").fetchone()[0]


def refusal(server, **options):
    with pytest.raises(psycopg.OperationalError) as failure:
        server.connect(**options)
    return str(failure.value).split("FATAL:")[-1].strip()


def sasl_start(mechanism="SCRAM-SHA-256", first=b"n,,n=,r=abc"):
    return message("p", string(mechanism) + struct.pack("!i", len(first)) + first)


def salt_of(server, user):
    with WireClient(server) as client:
        client.talk(startup(user=user), until="R")
        (challenge,) = client.replies_to(sasl_start(), until="R")
        return challenge.body.split(b",", 1)[1]


def test_every_kind_of_failure_looks_like_a_wrong_password(guarded, admin):
    admin.execute("CREATE USER ana PASSWORD 'pw'; CREATE USER bare")
    admin.execute("CREATE USER late PASSWORD 'pw' VALID UNTIL '2001-01-01'")
    assert user_of(guarded, user="ana", password="pw") == "ana"
    for user, password in ("ana", "wrong"), ("nobody", "pw"), ("bare", "pw"), ("late", "pw"):
        assert refusal(guarded, user=user, password=password) == (
            f'password authentication failed for user "{user}"')
    assert "The role does not exist." in guarded.log()


def test_an_unknown_user_has_a_salt_like_any_other_even_across_a_restart(guarded):
    salts = [salt_of(guarded, user) for user in ("postgres", "nobody", "someone")]
    assert len(set(salts)) == 3 and len({len(salt) for salt in salts}) == 1
    guarded.stop()
    guarded.start()
    assert salt_of(guarded, "nobody") == salts[1]


@pytest.mark.parametrize("stored, typed", [
    ("\u2168", "IX"),
    ("I\u00adX", "\u2168"),
    ("e\u0301 \u00a0", "\u00e9  "),
    # libpq judges a password before it normalizes it, and takes a bad one as it is.
    ("e\u0341", "e\u0341"),
    ("\u2168\u0340", "\u2168\u0340"),
    ("\u2168\U0001f600", "\u2168\U0001f600"),
    ("\ufb1d", "\ufb1d"),
    ("\u05d0\u2122\u05d0", "\u05d0\u2122\u05d0"),
    ("\u05d0\u2800\u00a0\u05d0", "\u05d0\u2800 \u05d0"),
    ("\U0002f868", "\u36fc"),
    ("a\u200bb", "a b"),
    ("\u00ad", "\u00ad"),
    ("bell\u0007\u00e9", "bell\u0007\u00e9"),
], ids=ascii)
def test_passwords_are_normalized_as_clients_do(guarded, admin, stored, typed):
    admin.execute(f"CREATE USER ana PASSWORD '{stored}'")
    assert user_of(guarded, user="ana", password=typed) == "ana"


def test_a_verifier_made_by_the_client_is_stored_as_it_is(guarded, admin):
    verifier = admin.pgconn.encrypt_password(b"pw", b"ana").decode()
    admin.execute(f"CREATE USER ana PASSWORD '{verifier}'")
    assert user_of(guarded, user="ana", password="pw") == "ana"
    assert "authentication failed" in refusal(guarded, user="ana", password=verifier)


@pytest.mark.parametrize("answer", [
    query("SELECT 1"),
    message("p", string("sesame")),
    sasl_start("SCRAM-SHA-256-PLUS", b"p=tls-server-end-point,,n=,r=abc"),
    sasl_start(first=b""),
    b"p" + struct.pack("!i", 1_000_000),
    b"Q" + struct.pack("!i", 1_000_000),
], ids=["query", "plain", "unoffered", "empty", "long", "long-query"])
def test_nothing_but_the_exchange_is_heard_before_login(guarded, answer):
    with WireClient(guarded) as client:
        assert client.talk(startup(), answer) == ["R", "E 08P01"]


def test_the_socket_admits_the_owner_of_the_folder_as_any_role(guarded, admin):
    admin.execute("CREATE USER ana")
    assert user_of(guarded, host=str(guarded.data), user="ana", password=None) == "ana"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_the_socket_asks_anyone_else_for_a_password(guarded):
    for path in guarded.folder, guarded.data, guarded.data / f".s.PGSQL.{guarded.port}":
        path.chmod(0o777)

    def psql_as_another_user(password):
        command = [POSTGRES_BIN / "psql", "-XAt", "-h", guarded.data, "-p", str(guarded.port),
                   "-U", "postgres", "-c", "SELECT user"]
        return subprocess.run(command, user=12345, cwd="/", env={"PGPASSWORD": password},
                              capture_output=True, text=True, timeout=PATIENCE_S)

    assert "authentication failed" in psql_as_another_user("wrong").stderr
    assert psql_as_another_user("sesame").stdout == "postgres\n"


@pytest.mark.parametrize("text", [
    "CREATE USER ana PASSWORD 'hunter2'",
    "alter role postgres encrypted password/**/$$hunter2$$",
    "SELECT 1; ALTER ROLE nobody PASSWORD E'hunter2'",
    "ALTER USER postgres PASSWORD hunter2",
    "ALTR USER postgres PASSWORD 'hunter2'",
])
def test_a_password_reaches_neither_the_log_nor_the_list_of_sessions(start_sapwood, text):
    server = start_sapwood(log_min_duration_statement="0")
    with WireClient(server) as client, server.connect() as observer:
        client.start().talk(query(text))
        listed = observer.execute(
            "SELECT query FROM pg_stat_activity WHERE pid = %s", [client.pid()]).fetchone()[0]
    assert listed.lower().endswith("password <redacted>")
    assert "hunter2" not in listed + server.log()


def test_login_and_connection_limits_bind_all_but_superusers(server):
    with server.connect() as admin:
        admin.execute("CREATE ROLE team; CREATE USER ana CONNECTION LIMIT 1; CREATE USER ben")
        admin.execute("CREATE DATABASE full_house CONNECTION LIMIT 0")
    assert refusal(server, user="team") == 'role "team" is not permitted to log in'
    with server.connect(user="ana"):
        assert refusal(server, user="ana") == 'too many connections for role "ana"'
    assert refusal(server, user="ben", dbname="full_house") == (
        'too many connections for database "full_house"')
    assert user_of(server, dbname="full_house") == "postgres"


def test_the_settings_of_a_database_a_role_and_a_client_apply_in_that_order(server):
    with server.connect() as admin:
        admin.execute("CREATE ROLE team; CREATE USER ana IN ROLE team")
        for name in "work_mem", "maintenance_work_mem":
            admin.execute(f"ALTER DATABASE postgres SET {name} = '5MB'")
        admin.execute("ALTER ROLE ana SET work_mem = '6MB'; ALTER ROLE ana SET role = team")
        admin.execute("ALTER ROLE ana SET lock_timeout = '7s'")
    with server.connect(user="ana", options="-c lock_timeout=8s") as ana:
        ana.execute("SET work_mem = '9MB'; RESET ALL")
        assert ana.execute(
            "SELECT current_setting('maintenance_work_mem'), current_setting('work_mem'),"
            " current_setting('lock_timeout'), current_user, session_user"
        ).fetchone() == ("5MB", "6MB", "8s", "team", "ana")


@pytest.mark.parametrize("option", ["role=postgres", "log_min_duration_statement=0"])
def test_start_up_options_give_no_more_rights_than_set(server, option):
    with server.connect() as admin:
        admin.execute("CREATE USER ana")
    assert "permission denied" in refusal(server, user="ana", options=f"-c {option}")


def test_a_user_cannot_become_another(server):
    with server.connect() as admin, WireClient(server) as ana:
        admin.execute("CREATE USER ana")
        ana.start(user="ana", database="postgres")
        assert "S is_superuser=off" in map(str, ana.greeting)
        for statement in "SET ROLE postgres", "SET SESSION AUTHORIZATION postgres":
            assert ana.talk(query(statement)) == ["E 42501", "Z I"]


@pytest.mark.parametrize("function", ["pg_cancel_backend", "pg_terminate_backend"])
def test_who_may_signal_whom(server, function):
    def may_signal(user, target):
        with server.connect(user=user) as one, server.connect(user=target) as other:
            try:
                return one.execute(f"SELECT {function}({other.info.backend_pid})").fetchone()[0]
            except psycopg.errors.InsufficientPrivilege:
                return False

    with server.connect() as admin:
        admin.execute("CREATE USER ana; CREATE USER boss IN ROLE ana")
        admin.execute("CREATE USER warden IN ROLE pg_signal_backend")
    users = ["ana", "boss", "warden", "postgres"]
    assert {user: [target for target in users if may_signal(user, target)] for user in users} == {
        "ana": ["ana"],
        "boss": ["ana", "boss"],
        "warden": ["ana", "boss", "warden"],
        "postgres": users,
    }


@pytest.mark.parametrize("prepare", [False, True])
@pytest.mark.parametrize("statement", [
    "UPDATE vault SET uses = -1",
    "UPDATE vault SET uses = NULL",
    "UPDATE vault SET uses = 1",
    "UPDATE vault SET hours = '[1,9)'",
    "UPDATE vault SET door = 2",
    "DELETE FROM vault",
])
def test_a_violation_shows_stored_values_only_to_those_who_may_read(server, statement, prepare):
    with server.connect() as admin:
        admin.execute("""
            CREATE TABLE doors (door int, code int, PRIMARY KEY (door, code));
            CREATE TABLE vault (
                code int, door int, uses int NOT NULL CHECK (uses > 0), hours int4range,
                id int UNIQUE, UNIQUE (code, uses),
                EXCLUDE USING gist (int4range(code, code + 1) WITH &&, hours WITH &&),
                FOREIGN KEY (door, code) REFERENCES doors INITIALLY DEFERRED);
            CREATE TABLE keys (id int REFERENCES vault (id));
            INSERT INTO doors VALUES (1, 4711);
            INSERT INTO vault VALUES (4711, 1, 1, '[1,2)', 4711), (4711, 1, 2, '[2,3)', 0);
            INSERT INTO keys VALUES (4711);
            CREATE USER ana;
            GRANT UPDATE, DELETE ON vault TO ana""")
        with server.connect(user="ana") as ana:
            for may_read in False, True:
                with pytest.raises(psycopg.IntegrityError) as caught:
                    ana.execute(statement, prepare=prepare)
                assert ("4711" in str(caught.value)) == may_read
                admin.execute("GRANT SELECT ON vault, keys TO ana")
