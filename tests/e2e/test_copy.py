"""COPY at the level of bytes: line endings, encodings, chunks and the binary format."""

import psycopg
import pytest

AWKWARD_TEXTS = [None, "", "\\N", "\\.", 'a,"b"', "tab\tnew\nline\r\n", "\\", "é€😀", "x" * 20_000]


@pytest.fixture(params=["sapwood", "postgres"])
def connection(request):
    with request.getfixturevalue(request.param).connect() as opened:
        opened.execute("CREATE TABLE t (id int, body text)")
        yield opened


def load(connection, options, data, chunk_size=8192):
    connection.execute("TRUNCATE t")
    with connection.cursor().copy(f"COPY t FROM STDIN ({options})") as copy:
        for start in range(0, len(data), chunk_size):
            copy.write(data[start:start + chunk_size])
    return connection.execute("SELECT * FROM t ORDER BY id").fetchall()


def dump(connection, options):
    with connection.cursor().copy(f"COPY t TO STDOUT ({options})") as copy:
        return b"".join(bytes(chunk) for chunk in copy)


def test_round_trips_in_chunks_of_any_size(connection):
    rows = list(enumerate(AWKWARD_TEXTS))
    connection.cursor().executemany("INSERT INTO t VALUES (%s, %s)", rows)
    for options in ["FORMAT text", "FORMAT binary", "FORMAT csv", "FORMAT csv, ESCAPE '\\'"]:
        data = dump(connection, options)
        for chunk_size in (1, 7, 8192):
            assert load(connection, options, data, chunk_size) == rows, (options, chunk_size)


def test_reads_every_line_ending(connection):
    for ending in (b"\n", b"\r\n", b"\r"):
        for last in (ending, b""):
            data = b'1,"a' + ending + b'b"' + ending + b"2,c" + last
            expected = [(1, f"a{ending.decode()}b"), (2, "c")]
            assert load(connection, "FORMAT csv", data, chunk_size=1) == expected
    with pytest.raises(psycopg.errors.BadCopyFileFormat):
        load(connection, "FORMAT text", b"1\ta\n2\tb\r\n")


def test_converts_encodings(connection):
    assert load(connection, "ENCODING 'LATIN1'", b"1\t\xe9\n") == [(1, "é")]
    assert load(connection, "ENCODING 'WIN1252'", b"1\t\x80\xe9\n") == [(1, "€é")]
    assert dump(connection, "ENCODING 'WIN1252'") == b"1\t\x80\xe9\n"
    with pytest.raises(psycopg.errors.UntranslatableCharacter):
        dump(connection, "ENCODING 'LATIN1'")
    with pytest.raises(psycopg.errors.CharacterNotInRepertoire):
        load(connection, "FORMAT text", b"1\t\xe9\n")


def test_error_names_line_and_column(connection):
    with pytest.raises(psycopg.errors.InvalidTextRepresentation) as error:
        load(connection, "FORMAT csv, HEADER", b"id,body\n1,a\ntwo,b\n")
    assert error.value.diag.context == 'COPY t, line 3, column id: "two"'
    assert connection.execute("SELECT count(*) FROM t").fetchone() == (0,)


def test_refuses_malformed_binary(connection):
    header = b"PGCOPY\n\xff\r\n\0" + bytes(8)
    one_field = header + b"\0\1"
    short_value = header + b"\0\2\0\0\0\4\0"
    negative_size = header + b"\0\2\xff\xff\xff\xfe"
    for data in (b"1\ta\n", one_field, short_value, negative_size, header + b"\xff\xffmore"):
        with pytest.raises(psycopg.errors.BadCopyFileFormat):
            load(connection, "FORMAT binary", data)


def test_skips_byte_order_mark(sapwood):
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE t (id int, body text)")
        assert load(connection, "FORMAT csv", b"\xef\xbb\xbf1,a\n", chunk_size=1) == [(1, "a")]


def test_duplicate_key_names_its_line(connection):
    connection.execute("ALTER TABLE t ADD PRIMARY KEY (id)")
    ids = [*range(5000), 17, *range(5000, 6000)]
    with pytest.raises(psycopg.errors.UniqueViolation) as caught:
        load(connection, "FORMAT csv, HEADER", "".join(f"{n},x\n" for n in ["id", *ids]))
    assert caught.value.diag.context == "COPY t, line 5002"
