"""Clients that speak LATIN1 or WIN1252, as psql does when it loads a dump in one of them."""

import psycopg
import pytest


@pytest.fixture
def latin1(server):
    with server.connect(client_encoding="LATIN1") as connection:
        yield connection


@pytest.mark.parametrize("binary", [False, True])
def test_converts_queries_arguments_and_results(latin1, binary):
    placeholder = "%b" if binary else "%t"
    cursor = latin1.execute(
        f"SELECT 'é' AS \"ü\", convert_to({placeholder}, 'UTF8'), {placeholder}::bytea",
        ["ñ", b"\xe9"],
        binary=binary,
    )
    assert cursor.description[0].name == "ü"
    assert cursor.pgresult.get_value(0, 0) == b"\xe9"
    assert cursor.fetchone() == ("é", "ñ".encode(), b"\xe9")


def test_converts_error_messages(latin1):
    with pytest.raises(psycopg.errors.UndefinedTable, match="café"):
        latin1.execute("TABLE café")


def test_refuses_a_value_that_the_client_cannot_spell(latin1):
    with pytest.raises(psycopg.errors.UntranslatableCharacter):
        latin1.execute("SELECT chr(8364)")
    latin1.execute("SET client_encoding = WIN1252")
    assert latin1.execute("SELECT chr(8364)").pgresult.get_value(0, 0) == b"\x80"


def test_copy_follows_it(latin1):
    latin1.execute("CREATE TABLE words (word text)")
    with latin1.cursor().copy("COPY words FROM STDIN") as copy:
        copy.write(b"caf\xe9\n")
    assert latin1.execute("SELECT octet_length(word) FROM words").fetchone() == (5,)
    with latin1.cursor().copy("COPY words TO STDOUT") as copy:
        assert b"".join(bytes(chunk) for chunk in copy) == b"caf\xe9\n"


def test_refuses_binary_forms_that_mix_text_with_lengths(sapwood):
    with sapwood.connect(client_encoding="LATIN1") as connection:
        with pytest.raises(psycopg.errors.FeatureNotSupported):
            connection.execute("SELECT ARRAY['é']", binary=True)
        with pytest.raises(psycopg.errors.FeatureNotSupported):
            with connection.cursor().copy("COPY (SELECT 'é') TO STDOUT (FORMAT binary)"):
                pass
