"""`sapwood sql`, with scripts and on a terminal."""

import json
import subprocess

import pytest

from harness.command_line import Terminal, complaint_of, output_of, rows_of, run_sapwood
from harness.servers import PATIENCE_S, SAPWOOD_BINARY

PROMPT = "sapwood=> "
CTRL_A, CTRL_C, CTRL_D, UP = "\x01", "\x03", "\x04", "\x1b[A"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def test_aligned_output(data):
    query = r"SELECT * FROM (VALUES (1, '樹'), (100, E'two\nlines'), (NULL, E'\033')) v (n, word)"
    assert output_of("sql", data, "-c", "CREATE TABLE t ()", "-c", query).splitlines() == [
        "CREATE TABLE",
        "  n  | word",
        "-----+-------",
        "   1 | 樹",
        " 100 | two  +",
        "     | lines",
        r"     | \x1B",
        "(3 rows)",
        "",
    ]


def test_csv_output_tells_null_from_empty(data):
    query = """CREATE TABLE t (); SELECT NULL AS a, '' AS b, 'x,"y"' AS "c,d", ' z' AS e"""
    assert output_of("sql", data, "--format", "csv", "-c", query) == (
        'a,b,"c,d",e\n,"","x,""y"""," z"\n'
    )


def test_json_output_keeps_kinds(data):
    query = """SELECT 1 AS a, 1.5 AS b, true AS c, NULL AS d, '007' AS e, 'NaN'::float8 AS f,
               '{"k": [1]}'::jsonb AS g"""
    assert json.loads(output_of("sql", data, "--format", "json", "-c", query)) == [
        {"a": 1, "b": 1.5, "c": True, "d": None, "e": "007", "f": "NaN", "g": {"k": [1]}}
    ]
    assert rows_of(data, "SELECT 1 WHERE false") == []


def test_only_a_bare_semicolon_ends_a_statement(data):
    script = r"""
        CREATE TABLE "a;b" (word text); -- a comment; and more
        /* nested /* comment; */ still; */
        INSERT INTO "a;b" VALUES ('x;''y'), (E'\';'), ($q$ $$; $q$), ('two
\q lines');
        COPY "a;b" FROM STDIN;
copied;
\.
        INSERT INTO "a;b" VALUES ('no semicolon')"""
    output_of("sql", data, input="\ufeff" + script)
    assert [word for (word,) in rows_of(data, 'TABLE "a;b"')] == [
        "x;'y", "';", " $$; ", "two\n\\q lines", "copied;", "no semicolon"
    ]
    assert output_of("sql", data, "-c", "COPY (SELECT 1, 'a') TO STDOUT") == "1\ta\n"


def test_a_script_stops_at_its_first_error(data, tmp_path):
    script = tmp_path / "load.sql"
    script.write_text("CREATE TABLE t (n int);\n\nSELECT n,\n  m FROM t;\nDROP TABLE t;\n")
    assert complaint_of("sql", data, "-f", script).splitlines()[:3] == [
        f'{script}:3: ERROR:  column "m" does not exist (42703)',
        "LINE 2:   m FROM t;",
        "          ^",
    ]
    assert rows_of(data, "SELECT count(*) FROM t") == [(0,)]


@pytest.mark.parametrize("text, complaint", [
    ("SELECT 'open", "unterminated quoted string"),
    ("/* open", "unterminated /* comment"),
    (r"\nonsense", r"\? lists the commands"),
    (r"\d missing", 'relation "missing" does not exist'),
    ("LISTEN news", "0A000"),
    (b"SELECT '\xff'", "22021"),
])
def test_bad_input_fails(data, text, complaint):
    assert complaint in complaint_of("sql", data, "-c", text, errors="replace")


def test_an_open_transaction_is_rolled_back_with_a_warning(data):
    result = run_sapwood("sql", data, "-c", "BEGIN; CREATE TABLE t ()")
    assert "rolled back" in result.stderr
    assert "42P01" in complaint_of("sql", data, "-c", "TABLE t")


def test_connecting_to_another_database(data):
    script = 'CREATE DATABASE "Old Shop";\n\\connect "Old Shop"\nCREATE TABLE t ();'
    output_of("sql", data, input=script)
    assert "(0 rows)" in output_of("sql", data, "-d", "Old Shop", "-c", "TABLE t")
    assert "42P01" in complaint_of("sql", data, "-c", "TABLE t")
    assert "3D000" in complaint_of("sql", data, "-c", r"\c missing")


def test_describe_and_timing(data):
    result = run_sapwood("sql", data, "--format", "csv", input=r"""
        CREATE TABLE t (id int PRIMARY KEY, name varchar(9) DEFAULT 'x');
        CREATE INDEX by_name ON t (name);
        \d
        \di
        \timing on
        \d t
    """)
    assert result.stdout.splitlines() == [
        "schema,name,kind", "public,t,table",
        "schema,name,kind", "public,by_name,index", "public,t_pkey,index",
        "column,type,nullable,default",
        "id,integer,not null,",
        "name,character varying(9),,'x'::character varying",
        "index or constraint,definition",
        "by_name,CREATE INDEX by_name ON public.t USING btree (name)",
        "t_pkey,PRIMARY KEY (id)",
    ]
    assert "Time: " in result.stderr


def test_lost_output_is_a_failure(data):
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [SAPWOOD_BINARY, "sql", data, "-c", "SELECT 1"],
            stdout=full, stderr=subprocess.PIPE, text=True, timeout=PATIENCE_S,
        )
    assert result.returncode == 1 and "could not write the output" in result.stderr


def test_it_shares_a_folder_with_the_server_but_not_at_once(sapwood):
    with sapwood.connect() as connection:
        connection.execute("CREATE TABLE t AS SELECT 7 AS n")
    assert "connect with psql" in complaint_of("sql", sapwood.data, "-c", "TABLE t")
    sapwood.stop()
    assert rows_of(sapwood.data, "TABLE t") == [(7,)]


@pytest.mark.parametrize("subcommand", ["serve", "sql", "import", "check", "backup", "demo"])
def test_help_has_examples(subcommand):
    assert f"\n  {subcommand} " in output_of("--help")
    assert f"Examples:\n  sapwood {subcommand}" in output_of(subcommand, "--help")


@pytest.mark.parametrize("arguments, complaint", [
    ([], "Subcommands:"),
    (["shell"], "shell"),
    (["sql"], "DIR is required"),
    (["sql", "data", "--format", "xml"], "aligned,csv,json"),
])
def test_wrong_usage(arguments, complaint, tmp_path):
    result = run_sapwood(*arguments, cwd=tmp_path)
    assert result.returncode == 2 and complaint in result.stderr
    assert not any(tmp_path.iterdir())


@pytest.fixture
def terminal(data, tmp_path):
    with Terminal("sql", data, HOME=str(tmp_path)) as opened:
        opened.expect(PROMPT)
        yield opened


def answer_to(terminal, keys, prompt=PROMPT):
    terminal.type(keys)
    return terminal.expect(prompt)


def test_lines_can_be_edited_and_recalled_in_a_later_run(terminal, data, tmp_path):
    answer_to(terminal, f"upper('żółw'){CTRL_A}SELECT \r", "sapwood-> ")
    assert "ŻÓŁW" in answer_to(terminal, ";\r")
    terminal.type(CTRL_D)
    assert terminal.wait() == 0

    with Terminal("sql", data, HOME=str(tmp_path)) as later:
        later.expect(PROMPT)
        assert "ŻÓŁW" in answer_to(later, UP + "\r")


def test_errors_do_not_end_the_conversation(terminal):
    answer_to(terminal, "BEGIN;\r", "sapwood=*> ")
    assert "invalid command" in answer_to(terminal, "\\oops\r", "sapwood=*> ")
    assert "22012" in answer_to(terminal, "SELECT 1 / 0;\r", "sapwood=!> ")
    assert "3D000" in answer_to(terminal, "\\c missing\r", "sapwood=!> ")
    assert "rolled back" in answer_to(terminal, "\\c postgres\r")
    terminal.type("\\q\r")
    assert terminal.wait() == 0


def test_ctrl_c_drops_an_unfinished_statement(terminal):
    answer_to(terminal, "SELECT 'open\r", "sapwood-> ")
    terminal.type("and more")
    terminal.expect("and more")
    answer_to(terminal, CTRL_C)
    assert " 42" in answer_to(terminal, "SELECT 6 * 7;\r")


@pytest.mark.parametrize("format, last", [("csv", 10**12), ("aligned", 50_000)])
def test_ctrl_c_stops_a_flood_of_rows(terminal, format, last):
    answer_to(terminal, f"\\format {format}\r")
    answer_to(terminal, f"SELECT generate_series(1, {last});\r", "11\r\n")
    terminal.interrupt()
    assert "(57014)" in terminal.expect(PROMPT)
    assert "42" in answer_to(terminal, "SELECT 6 * 7;\r")


def test_a_build_shows_its_progress_and_can_be_cancelled(terminal):
    answer_to(terminal, "CREATE TABLE t AS SELECT generate_series(1, 50000)::text AS word;\r")
    terminal.type("CREATE INDEX ON t (md5(repeat(word, 100000)));\r")
    terminal.expect("% building index: scanning table")
    terminal.interrupt()
    assert "(57014)" in terminal.expect(PROMPT)
    assert "(0 rows)" in answer_to(terminal, "\\di\r")
