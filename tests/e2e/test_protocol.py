"""The protocol, message by message. PostgreSQL must give the same replies."""

import struct

import pytest

from harness.servers import wait_until
from harness.wire_client import (
    FLUSH, SYNC, TLS_REQUEST, WireClient, bind, cancel, close, describe, execute, message, packet,
    parse, query, run, startup, string,
)

INT4, INT8, TEXT = 23, 20, 25


@pytest.fixture
def client(server):
    with WireClient(server) as connected:
        connected.start().talk(query("CREATE TABLE t (id int PRIMARY KEY, note text)"))
        yield connected


def ids(client):
    return client.talk(query("SELECT id FROM t ORDER BY id"))[1:-2]


def test_greeting_reports_what_drivers_read(server):
    with WireClient(server) as client:
        client.start(application_name="till", options="-c work_mem=2MB --lock-timeout=3s")
        greeting = [str(reply) for reply in client.greeting]
        assert (greeting[0], greeting[-2:]) == ("R", ["K", "Z I"])
        assert {
            "S application_name=till", "S client_encoding=UTF8", "S DateStyle=ISO, MDY",
            "S integer_datetimes=on", "S standard_conforming_strings=on", "S TimeZone=UTC",
        } <= set(greeting)
        assert "D 2MB" in client.talk(query("SET work_mem = '8MB'; RESET ALL; SHOW work_mem"))
        assert "D 3s" in client.talk(query("SHOW lock_timeout"))


def test_tls_is_declined_and_start_up_goes_on(server):
    with WireClient(server) as client:
        client.send(packet(struct.pack("!i", TLS_REQUEST)))
        assert client.input.read(1) == b"N"
        assert client.talk(startup())[-1] == "Z I"


def test_a_newer_minor_version_is_negotiated_down(server):
    with WireClient(server) as client:
        replies = client.replies_to(startup((3 << 16) + 2, **{"_pq_.future": "on"}))
        assert replies[0].kind == "v"
        assert replies[0].body[4:] == struct.pack("!i", 1) + string("_pq_.future")
        assert str(replies[-1]) == "Z I"


@pytest.mark.parametrize("parameters, state", [
    ({"user": "stranger"}, "28000"),
    ({"database": "nowhere"}, "3D000"),
    ({"no_such_setting": "1"}, "42704"),
    ({"shared_buffers": "1GB"}, "55P02"),
])
def test_bad_start_up_is_refused(server, parameters, state):
    with WireClient(server) as client:
        assert client.talk(startup(**parameters))[-1] == f"E {state}"


def test_changed_settings_are_reported_and_so_is_their_rollback(client):
    assert client.talk(query("BEGIN; SET application_name = 'a'")) == [
        "C BEGIN", "C SET", "S application_name=a", "Z T"]
    assert client.talk(query("ROLLBACK")) == ["C ROLLBACK", "S application_name=", "Z I"]


def test_simple_query_of_several_statements(client):
    assert client.talk(query("INSERT INTO t VALUES (1, NULL); SELECT * FROM t")) == [
        "C INSERT 0 1", "T", "D 1|NULL", "C SELECT 1", "Z I"]
    assert client.talk(query(" ; -- nothing")) == ["I", "Z I"]


def test_ready_tells_the_state_of_the_transaction(client):
    assert client.talk(query("BEGIN")) == ["C BEGIN", "Z T"]
    assert client.talk(query("SELECT nonsense")) == ["E 42703", "Z E"]
    assert client.talk(run("SELECT 1"), SYNC) == ["E 25P02", "Z E"]
    assert client.talk(run("COMMIT"), SYNC) == ["1", "2", "C ROLLBACK", "Z I"]


def test_error_position_counts_characters(client):
    error = client.replies_to(query("SELECT 'żółw', nonsense"))[0].fields()
    assert (error["S"], error["C"], error["P"]) == ("ERROR", "42703", "16")


def test_error_position_is_that_of_the_current_text_not_the_cached_one(client):
    client.talk(query("SELECT 'a' FROM t WHERE id = '1'"))
    error = client.replies_to(query("SELECT 'abc' FROM t WHERE id = 'x'"))[0].fields()
    assert (error["C"], error["P"]) == ("22P02", "32")


def test_error_names_the_constraint(client):
    error = client.replies_to(query("INSERT INTO t VALUES (1), (1)"))[0].fields()
    assert (error["C"], error["s"], error["t"], error["n"]) == ("23505", "public", "t", "t_pkey")
    assert error["D"] == "Key (id)=(1) already exists."


def test_describe_gives_inferred_parameters_and_columns(client):
    replies = client.replies_to(
        parse("SELECT note FROM t WHERE id = $1 AND note <> $2", "s", [INT8]),
        describe("S", "s"), SYNC)
    assert [reply.kind for reply in replies] == ["1", "t", "T", "Z"]
    assert struct.unpack("!hII", replies[1].body) == (2, INT8, TEXT)
    assert replies[2].body[2:7] == string("note")
    assert struct.unpack("!hIhih", replies[2].body[11:]) == (2, TEXT, -1, -1, 0)


def test_binary_and_text_values_mix(client):
    replies = client.replies_to(
        parse("SELECT $1 + 1, $2, $3", types=[INT4, TEXT, INT4]),
        bind([struct.pack("!i", -8), "é".encode(), None], formats=[1, 0, 0],
             result_formats=[1, 0, 1]),
        execute(), SYNC)
    assert replies[2].values() == [struct.pack("!i", -7), "é".encode(), None]


def test_empty_statement(client):
    assert client.talk(parse(""), bind(), describe("P"), execute(), SYNC) == [
        "1", "2", "n", "I", "Z I"]


def test_flush_sends_replies_without_committing(client):
    assert client.talk(run("INSERT INTO t VALUES (1)"), FLUSH, until="C")[-1] == "C INSERT 0 1"
    assert client.talk(parse("SELECT nonsense"), FLUSH, until="E") == ["E 42703"]
    assert client.talk(SYNC) == ["Z I"]
    assert ids(client) == []


def test_an_error_undoes_its_pipeline_and_skips_to_sync(client):
    inserts = [run(f"INSERT INTO t VALUES ({key})") for key in (1, 1, 2)]
    assert client.talk(*inserts, SYNC, run("INSERT INTO t VALUES (3)"), SYNC) == [
        "1", "2", "C INSERT 0 1", "1", "2", "E 23505", "Z I"]
    assert client.talk() == ["1", "2", "C INSERT 0 1", "Z I"]
    assert ids(client) == ["D 3"]


def test_a_suspended_portal_keeps_its_snapshot(client):
    client.talk(query("INSERT INTO t VALUES (1), (2), (3); COMMIT; BEGIN"))
    assert client.talk(parse("SELECT id FROM t"), bind(portal="p"), execute("p", 2), SYNC) == [
        "1", "2", "D 1", "D 2", "s", "Z T"]
    client.talk(query("DELETE FROM t; INSERT INTO t VALUES (4)"))
    assert client.talk(execute("p", 2), execute("p"), SYNC) == [
        "D 3", "C SELECT 1", "C SELECT 0", "Z T"]
    client.talk(query("COMMIT"))
    assert client.talk(execute("p"), SYNC) == ["E 34000", "Z I"]


def test_a_row_limit_does_not_limit_writing(client):
    insert = parse("INSERT INTO t VALUES (1), (2), (3) RETURNING id")
    assert client.talk(insert, bind(), execute("", 1), SYNC) == ["1", "2", "D 1", "s", "Z I"]
    assert ids(client) == ["D 1", "D 2", "D 3"]


def test_a_bound_write_follows_a_later_truncate(client):
    client.talk(query("BEGIN"))
    client.talk(parse("INSERT INTO t VALUES (1)"), bind(portal="p"), SYNC)
    client.talk(query("TRUNCATE t"))
    assert client.talk(execute("p"), SYNC) == ["C INSERT 0 1", "Z T"]
    assert ids(client) == ["D 1"]


def test_a_portal_ends_with_the_table_that_it_was_bound_to_again(sapwood):
    with WireClient(sapwood) as client:
        client.start().talk(query("CREATE TABLE t (id int); COMMIT; BEGIN"))
        client.talk(parse("SELECT id FROM t FOR UPDATE"), bind(portal="p"), SYNC)
        client.talk(query("SAVEPOINT s; TRUNCATE t; INSERT INTO t VALUES (1), (2)"))
        assert client.talk(execute("p", 1), SYNC) == ["D 1", "s", "Z T"]
        client.talk(query("ROLLBACK TO s"))
        assert client.talk(execute("p"), SYNC) == ["E 34000", "Z E"]


def test_a_writing_portal_runs_once(client):
    assert client.talk(run("DELETE FROM t"), execute(), SYNC)[-2:] == ["E 55000", "Z I"]


def test_statement_names(client):
    assert client.talk(parse("SELECT 1", "s"), parse("SELECT 2", "s"), SYNC) == [
        "1", "E 42P05", "Z I"]
    assert client.talk(query("EXECUTE s")) == ["T", "D 1", "C SELECT 1", "Z I"]
    assert client.talk(close("S", "s"), close("S", "s"), bind(statement="s"), SYNC) == [
        "3", "3", "E 26000", "Z I"]


def test_a_prepared_statement_follows_ddl_unless_its_columns_change(client):
    client.talk(parse("SELECT * FROM t", "s"), SYNC)
    client.talk(query("DROP TABLE t; CREATE TABLE t (id int, note text); INSERT INTO t VALUES (7)"))
    assert client.talk(bind(statement="s"), execute(), SYNC) == [
        "2", "D 7|NULL", "C SELECT 1", "Z I"]
    client.talk(query("DROP TABLE t; CREATE TABLE t (id bigint, note text)"))
    assert client.talk(bind(statement="s"), execute(), SYNC) == ["E 0A000", "Z I"]


def test_a_cursor_takes_parameters_and_is_a_portal(client):
    client.talk(query("BEGIN"))
    declare = parse("DECLARE c CURSOR FOR SELECT generate_series($1::int, 3)")
    assert client.talk(declare, bind([b"2"]), execute(), describe("P", "c"), SYNC) == [
        "1", "2", "C DECLARE CURSOR", "T", "Z T"]
    assert client.talk(query("FETCH ALL c")) == ["T", "D 2", "D 3", "C FETCH 2", "Z T"]


@pytest.mark.parametrize("messages, state", [
    (parse("SELECT 1; SELECT 2"), "42601"),
    (parse("SELECT $1::int") + bind(), "08P01"),
    (parse("SELECT $1::int") + bind([b"one"]), "22P02"),
    (parse("SELECT $1::int") + bind([b"\0\0\0\0\1"], formats=[1]), "22P03"),
    (parse("SELECT $1::text") + bind([b"\xff"]), "22021"),
    (parse("SELECT $1::text") + bind([b"\xff"], formats=[1]), "22021"),
    (parse("SELECT 1") + bind(result_formats=[0, 0]), "08P01"),
    (message("P", b"no terminator"), "08P01"),
    (parse("SELECT 1") + message("B", b"\0\0\0"), "08P01"),
    (describe("?"), "08P01"),
])
def test_a_bad_step_leaves_the_connection_usable(client, messages, state):
    assert client.talk(messages, SYNC)[-2:] == [f"E {state}", "Z I"]
    assert "D 1" in client.talk(query("SELECT 1"))


def test_a_query_must_be_utf8(client):
    assert client.talk(query(b"SELECT '\xc3\x28'")) == ["E 22021", "Z I"]


def test_an_unknown_message_ends_the_connection(client):
    assert client.talk(message("?")) == ["E 08P01"]


def test_messages_may_arrive_in_pieces_and_be_large(client):
    for byte in query("SELECT 1"):
        client.send(bytes([byte]))
    assert "D 1" in client.talk()
    value = b"0123456789" * 100_000
    replies = client.replies_to(parse("SELECT $1::text"), bind([value]), execute(), SYNC)
    assert replies[2].values() == [value]


def test_copy_in_and_out(client):
    assert client.talk(query("COPY t FROM STDIN"), until="G") == ["G"]
    chunks = [message("d", chunk) for chunk in (b"1\to", b"ne\n2", b"\t\\N\n")]
    assert client.talk(*chunks, message("c")) == ["C COPY 2", "Z I"]
    replies = client.replies_to(query("COPY t TO STDOUT"))
    assert [reply.kind for reply in replies] == ["H", "d", "d", "c", "C", "Z"]
    assert replies[1].body + replies[2].body == b"1\tone\n2\t\\N\n"


def test_copy_by_the_extended_protocol_ignores_the_early_sync(client):
    assert client.talk(run("COPY t FROM STDIN"), SYNC, until="G") == ["1", "2", "G"]
    assert client.talk(message("d", b"1\ta\n"), message("c"), SYNC) == ["C COPY 1", "Z I"]


def test_a_failed_copy_loads_nothing_and_its_remaining_data_is_discarded(client):
    copy = query("COPY t FROM STDIN") + message("d", b"1\ta\n")
    assert client.talk(copy, message("f", string("never mind"))) == ["G", "E 57014", "Z I"]
    assert client.talk(copy, message("d", b"x\ty\n"), message("d", b"2\tb\n"), message("c")) == [
        "G", "E 22P02", "Z I"]
    assert ids(client) == []


def test_a_disconnect_during_copy_rolls_back(server, client):
    with WireClient(server) as loader:
        loader.start().talk(query("COPY t FROM STDIN"), message("d", b"1\ta\n"), until="G")
    client.talk(query("BEGIN; LOCK TABLE t"))
    assert ids(client) == []


def test_cancel_interrupts_a_lock_wait_but_only_with_the_secret(server, client):
    key = client.cancel_key()
    pid = client.pid()
    with server.connect() as holder:
        def blockers():
            return holder.execute("SELECT pg_blocking_pids(%s)", [pid]).fetchone()[0]

        holder.execute("BEGIN; INSERT INTO t VALUES (1)")
        client.send(query("INSERT INTO t VALUES (1)"))
        wait_until(blockers, "the insert to block")
        cancel(server, key[:7] + bytes([key[7] ^ 1]))
        holder.execute("ROLLBACK")
        assert client.talk() == ["C INSERT 0 1", "Z I"]

        holder.execute("BEGIN; DELETE FROM t")
        client.send(query("DELETE FROM t"))
        wait_until(blockers, "the delete to block")
        cancel(server, key)
        assert client.talk() == ["E 57014", "Z I"]


def test_an_endless_result_streams_and_can_be_cancelled(server, client):
    endless = query("SELECT generate_series(1, 1000000000000)")
    assert client.talk(endless, until="D") == ["T", "D 1"]
    cancel(server, client.cancel_key())
    assert client.talk()[-2:] == ["E 57014", "Z I"]


def test_a_cancel_between_statements_is_forgotten(server, client):
    cancel(server, client.cancel_key())
    assert "D 1" in client.talk(query("SELECT 1"))


def test_terminate_reaches_an_idle_session(server, client):
    pid = client.pid()
    with server.connect() as admin:
        assert admin.execute("SELECT pg_terminate_backend(%s)", [pid]).fetchone() == (True,)
    assert client.talk() == ["E 57P01"]


def test_idling_in_a_transaction_ends_the_session(client):
    client.talk(query("SET idle_in_transaction_session_timeout = 1; BEGIN"))
    assert client.talk() == ["E 25P03"]
