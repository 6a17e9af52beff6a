"""`sapwood import`: files as people save them."""

import unicodedata

import pytest

from harness.command_line import Terminal, complaint_of, output_of, rows_of

PLAIN = "id,name,zip,height\n1,Oak,01234,31.5\n2,Érable,98765,7.25\n3,Yew,00501,\n"
HEADER, BODY = PLAIN.split("\n", 1)
ROWS = [(1, "Oak", "01234", 31.5), (2, "Érable", "98765", 7.25), (3, "Yew", "00501", None)]


class Folder:
    """A data folder, and the one table `t` that files go to."""

    def __init__(self, parent):
        self.data = parent / "data"
        self.file = parent / "file.csv"

    def command(self, content, *flags):
        self.file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return ["import", self.data, "t", self.file, *flags]

    def load(self, content, *flags):
        return output_of(*self.command(content, *flags))

    def refusal(self, content, *flags):
        return complaint_of(*self.command(content, *flags))

    def run(self, sql):
        output_of("sql", self.data, "-c", sql)

    def rows(self):
        return rows_of(self.data, "SELECT * FROM t ORDER BY 1")

    def has_table(self):
        return bool(rows_of(self.data, "SELECT 1 FROM pg_tables WHERE tablename = 't'"))


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


SAME_TABLE = {
    "plain": PLAIN,
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r").rstrip(),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "utf-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "utf-32": PLAIN.encode("utf-32"),
    "padded in quotes": PLAIN.replace("31.5", '" 31.5  "').replace("\n2,", '\n"2 ",'),
    "decimal comma": PLAIN.replace(",", ";").replace(".", ","),
    "declared delimiter": "sep=|\n" + PLAIN.replace(",", "|"),
    "blank rows": f"\n{HEADER}\n  \n{BODY},,,\n\n",
    "title": "Trees, by height\n\n" + PLAIN,
    "padded title": "Trees,,,\n,,,\n" + PLAIN,
    "header case": " ID , Name,ZIP,Height \n" + BODY,
    "repeated header": PLAIN.replace("\n3,", f"\n{HEADER}\n3,"),
    "unused column": PLAIN.replace("\n", ",\n"),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in PLAIN.splitlines()),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_the_form_of_the_file_does_not_matter(folder, form):
    report = folder.load(SAME_TABLE[form])
    assert "Created t (id bigint, name text, zip text, height numeric)." in report
    assert folder.rows() == ROWS


def test_quoting(folder):
    folder.load('n,word\n1,"a, ""b""\r\nc"\n2,""\n3,\n4," x "\n5,5" nail\n')
    assert folder.rows() == [(1, 'a, "b"\r\nc'), (2, ""), (3, None), (4, " x "), (5, '5" nail')]


def test_types_are_inferred(folder):
    columns = [
        ("bigint", "-1", "1,234,567", 1234567),
        ("bigint", "12,345", "1,000,000", 1000000),
        ("numeric", "$5.00", "($1,200.50)", -1200.5),
        ("numeric", "-5,25 €", "1.200,5\u00a0€", 1200.5),
        ("numeric", "0.25-", "(0.50)", -0.5),
        ("text", "$5", "€5", "€5"),
        ("text", "1", "(2)", "(2)"),
        ("date", "1/11/99", "8/15/14", "2014-08-15"),
        ("date", "01-Feb-24", "05-Mar-70", "1970-03-05"),
        ("time", "13:08", "9:05", "09:05:00"),
        ("time", "1:08 am", "9:05 PM", "21:05:00"),
        ("text", "3:45", "2:10", "2:10"),
        ("text", "12:30", "45:10", "45:10"),
        ("numeric", "1", "99999999999999999999", 99999999999999999999),
        ("boolean", "true", "FALSE", False),
        ("date", "1/2/2024", "25/12/2024", "2024-12-25"),
        ("date", "2024-01-02", "5 Mar 2024", "2024-03-05"),
        ("timestamp", "2024-01-02", "2024-01-02T03:04:05", "2024-01-02 03:04:05"),
        ("timestamptz", "2024-01-02 00:00Z", "2024-01-02 03:00+02", "2024-01-02 01:00:00+00"),
        ("time", "01:02:03", "23:59:59", "23:59:59"),
        ("text", "1", "007", "007"),
        ("text", "1", "+4930123456", "+4930123456"),
        ("text", "1", "12E4", "12E4"),
        ("text", "1.2.10", "10.100.200.250", "10.100.200.250"),
    ]
    types, first, second, expected = zip(*columns)
    names = [f"c{i}" for i in range(len(columns))]
    report = folder.load("\n".join(map("\t".join, [names, first, second])))
    assert ", ".join(map(" ".join, zip(names, types))) in report
    assert expected in folder.rows()


def test_a_file_without_a_header(folder):
    assert "(column1 bigint, column2 text," in folder.load(BODY)
    assert folder.rows() == ROWS


def test_a_value_that_makes_a_column_text_is_named(folder):
    content = "id,height\n1,2\n2,n/a\n3,4\n"
    assert 'Column height is text because of "n/a" on line 3.' in folder.load(content)
    folder.run("DROP TABLE t")
    folder.load(content, "--null", "n/a")
    assert folder.rows() == [(1, 2), (2, None), (3, 4)]


# The file, the cause, the flags that settle it, and the rows that it then gives.
DOUBTS = {
    "day first": ("day\n01/02/2024\n", "day or the month", "--date-order dmy", [("2024-02-01",)]),
    "month first": ("day\n01/02/2024\n", "line 2", "--date-order mdy", [("2024-01-02",)]),
    "decimal comma": ("a;b\nx;1,234\n", "decimal mark", "--decimal comma", [("x", 1.234)]),
    "thousands": ("a;b\nx;1,234\n", '"1,234"', "--decimal point", [("x", 1234)]),
    "header": ("name,2023,2024\nx,1,2\n", "header or a row", "--header yes", [("x", 1, 2)]),
    "delimiter": ("a,b;c\nd,e;f\n", "delimiter", "--delimiter ;", [("d,e", "f")]),
    "encoding": ("name\nБерёза\n".encode("cp1251"), "line 2 is not UTF-8",
                 "--encoding windows-1251", [("Берёза",)]),
    "western": (PLAIN.encode("cp1252"), "line 3 is not UTF-8", "--encoding windows-1252", ROWS),
    "central european": ("a\rb\rŁódź\r".encode("cp1250"), "line 3 is not UTF-8",
                         "--encoding cp1250", [("b",), ("Łódź",)]),
    "first byte": ("Été\n1\n".encode("cp1252"), "line 1 is not UTF-8", "--encoding latin1", [(1,)]),
    "last letter": ("a\nשלום".encode("cp1255"), "line 2", "--encoding cp1255", [("שלום",)]),
    "utf-16 unmarked": (PLAIN.encode("utf-16-be"), "zero byte", "--encoding utf-16be", ROWS),
    "list": ('seats,fare\n"211,212",9.50\n"301,302,303",8.25\n', "or a list", "--text seats",
             [("211,212", 9.5), ("301,302,303", 8.25)]),
    "not a list": ('n,fare\n"211,212",9.50\n', "or a list", "--decimal point", [(211212, 9.5)]),
    "list beside decimal commas": ("seats;fare\n211,212;9,50\n", "or a list", "--text seats",
                                   [("211,212", 9.5)]),
    "year first": ("day\n24-03-25\n", "the year", "--date-order ymd", [("2024-03-25",)]),
    "year last": ("day\n24/03/25\n", "the year", "--date-order dmy", [("2025-03-24",)]),
    "short first row": ("a,b\nc,d,e,f\ng,h,i,j\nk,l,m,n\n", "a title", "--skip 1",
                        [("g", "h", "i", "j"), ("k", "l", "m", "n")]),
    "sparse first row": ("a,\nb,c\nd,e\n", "a title", "--skip 0", [("b", "c"), ("d", "e")]),
    "one column": ("who\nKay, A\nLee, B\n", "a title", "--delimiter none",
                   [("Kay, A",), ("Lee, B",)]),
    "row of words": ("elm,tree\noak,tree\n", "header or a row", "--header no",
                     [("elm", "tree"), ("oak", "tree")]),
    "dates as headings": ("x,2024-01-01\na,5\n", "header or a row", "--header yes", [("a", 5)]),
    "year as a heading": ("x,2024\na,5\n", "header or a row", "--header yes", [("a", 5)]),
    "stray quotes": ('n\tsize\n1\t"big\n2\t7"\n', "a row each", "--quotes none",
                     [(1, '"big'), (2, '7"')]),
    "true quotes": ('n\tsize\n1\t"big\n2\t7"\n', "a row each", "--quotes double",
                    [(1, "big\n2\t7")]),
    "stray quote in the first row": ('1\t"a" b\n2\tc\n', "line 1", "--quotes none",
                                     [(1, '"a" b'), (2, "c")]),
    "backslashes": ('n,s\n1,"\\"a\\", b\\\\"\n2,"c\\d"\n', "line 2", "--quotes backslash",
                    [(1, '"a", b\\'), (2, "c\\d")]),
    "json lines": ('{"a":1}\n{"a":2}\n', "this is JSON",
                   "--delimiter none --quotes none --header no", [('{"a":1}',), ('{"a":2}',)]),
    "last null": ("n\n1\n\n", "line 3", "--all-rows", [(1,), (None,)]),
    "last blank": ("n\n1\n\n", "line 3", "--omit-line 3", [(1,)]),
    "long note": ("a,n\nx,1\ny,2\nSome were counted twice and,\nso on,\n", "a note",
                  "--omit-line 4 --omit-line 5", [("x", 1), ("y", 2)]),
    "totals above a note": (PLAIN + "Total,,,38.75\nIn May,,,\n", "totals",
                            "--omit-line 5 --omit-line 6", ROWS),
    "units": (f"{HEADER}\n,,,m\n{BODY}", "units", "--omit-line 2", ROWS),
    "totals": (PLAIN + "Total:,,,38.75\n", "totals", "--omit-line 5", ROWS),
    "note": (PLAIN + "Measured in May,,,\n", "a note", "--omit-line 5", ROWS),
    "note below names": ("a,b,c\nx,1,2\ny,3,4\nz,5,6\nSource: us,,\n", "a note", "--omit-line 5",
                         [("x", 1, 2), ("y", 3, 4), ("z", 5, 6)]),
    "short note": (PLAIN + "The end\n", "but found 1", "--omit-line 5", ROWS),
    "not totals": ("firm,n\nAgip,1\nTotal,2\n", "totals", "--all-rows",
                   [("Agip", 1), ("Total", 2)]),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_an_ambiguous_file_loads_nothing_until_a_flag_settles_it(folder, doubt):
    content, cause, flags, rows = DOUBTS[doubt]
    refusal = folder.refusal(content)
    assert cause in refusal and flags.split()[0] in refusal
    assert not folder.has_table()
    folder.load(content, *flags.split())
    assert folder.rows() == rows


@pytest.mark.parametrize("content, complaint", [
    ("", "no rows"),
    ('a,b\n1,"open\n2,x\n', "line 2: a quote is never closed"),
    ('[\n  {"a": 1, "b": 2}\n]\n', "line 1: this is JSON"),
    (b"a\n" + b"x\n" * 200_000 + b"\xff\n", "line 200002 is not UTF-8"),
    (b"PK\x03\x04\x14\x00\x00\x00\x08\x00" * 9, "not text"),
], ids=["empty", "open quote", "json", "late bad byte", "zip"])
def test_a_broken_file_is_refused(folder, content, complaint):
    assert complaint in folder.refusal(content)


def test_a_byte_order_mark_overrules_the_flag(folder):
    assert "Read as UTF-8" in folder.load(PLAIN.encode("utf-8-sig"), "--encoding", "windows-1252")
    assert folder.rows() == ROWS


def test_every_skipped_line_is_reported(folder):
    content = 'Trees\n\nname,n\noak,1\n\n,\nname,n\n"bad\nrow"\nyew,2\n\n'
    report = folder.load(content, "--omit-line", "8").splitlines()
    assert [line for line in report if line.startswith("Skipped")] == [
        "Skipped 2 lines (above the table): 1-2.",
        "Skipped 3 lines (blank): 5-6, 11.",
        "Skipped 1 line (same as the header; --all-rows loads such lines): 7.",
        "Skipped 2 lines (--omit-line): 8-9.",
    ]
    assert folder.rows() == [("oak", 1), ("yew", 2)]


@pytest.mark.parametrize("values, flags", [
    ("('a'), (NULL), (''), ('v'), (' ')", []),
    ("('v', 'w'), (NULL, NULL), ('', ''), (E'a,\\nb', '\"')", ["--all-rows"]),
])
def test_our_own_export_loads_whole(folder, values, flags):
    query = f"SELECT * FROM (VALUES {values}) AS s ({'v, w' if flags else 'v'})"
    folder.load(output_of("sql", folder.data, "--format", "csv", "-c", query), *flags)
    assert folder.rows() == rows_of(folder.data, query + " ORDER BY 1")


def test_the_century_is_stated_and_can_be_chosen(folder):
    assert "read as 1970 to 2069" in folder.load("day\n8/15/55\n")
    assert "read as 1925 to 2024" in folder.load("day\n8/15/55\n8/15/24\n", "--first-year", "1925")
    assert folder.rows() == [("1955-08-15",), ("2024-08-15",), ("2055-08-15",)]


def test_full_width_digits_are_digits(folder):
    assert "(n numeric, day date, room text)" in folder.load(
        "n,day,room\n－１２．５,２０２４／０３／０５,１０１号室\n3,2024-03-06,００７\n")
    assert folder.rows() == [(-12.5, "2024-03-05", "１０１号室"), (3, "2024-03-06", "００７")]


def test_day_numbers_stay_numbers_and_are_pointed_out(folder):
    report = folder.load("order_date,salary\n45366,45366\n45367,52000\n")
    assert "Column order_date may hold a spreadsheet's day numbers" in report
    assert "Column salary" not in report
    assert folder.rows() == [(45366, 45366), (45367, 52000)]


@pytest.mark.parametrize("day", ["03 04 2024", "010203", "45366", "Wed 03/04/2024", "Tue 5 Mar 24"])
def test_a_column_of_dates_takes_none_whose_order_is_open(folder, day):
    folder.run("CREATE TABLE t (id int, day date)")
    assert f'line 3: "{day}" does not show' in folder.refusal(f"id,day\n1,2024-01-31\n2,{day}\n")
    folder.load("id,day\n1,20240305\n2,Tue 5 Mar 2024\n3,infinity\n")
    assert folder.rows() == [(1, "2024-03-05"), (2, "2024-03-05"), (3, "infinity")]


def test_a_zone_whose_meaning_depends_on_the_country_stays_text(folder):
    report = folder.load("local,universal\n2024-03-05 10:00 IST,2024-03-05 10:00 UTC\n")
    assert '(local text, universal timestamptz)' in report
    assert '"2024-03-05 10:00 IST" on line 2 has a zone' in report


def test_a_header_that_could_be_data_is_pointed_out(folder):
    assert "--header no" in folder.load("Ann,Oslo\nBob,Rome\n")
    assert "--header no" not in folder.load("ann,oslo\nCy,Bern\n")


@pytest.mark.parametrize("kind", ["int", "numeric"])
def test_formatted_numbers_load_into_a_column_of_numbers(folder, kind):
    folder.run(f"CREATE TABLE t (id int, n {kind})")
    folder.load('id,n\n1,"12,345   "\n2,"678   "\n3,"   "\n4,"n/a"\n', "--null", "n/a")
    assert "is in £" in folder.load('id,n\n5,"£1,200"\n6,-£7\n')
    assert 'line 3: "€2" is not in $' in folder.refusal("id,n\n7,$1\n8,€2\n")
    assert folder.rows() == [(1, 12345), (2, 678), (3, None), (4, None), (5, 1200), (6, -7)]


@pytest.mark.parametrize("column, ids, flags, next_id", [
    ("serial", [1, 2], [], 3),
    ("serial", [1], ["--upsert", "id"], 2),
    ("bigint GENERATED ALWAYS AS IDENTITY", [9, 4], [], 10),
    ("int GENERATED BY DEFAULT AS IDENTITY (START 100)", [7], [], 100),
    ("int GENERATED BY DEFAULT AS IDENTITY (INCREMENT -1)", [-5, 3], [], -6),
    ("int GENERATED BY DEFAULT AS IDENTITY (MAXVALUE 50)", [6, 99], [], 7),
])
def test_a_sequence_goes_on_after_the_loaded_ids(folder, column, ids, flags, next_id):
    folder.run(f'CREATE TABLE t ("Id" {column} PRIMARY KEY, name text)')
    folder.load("id,name\n" + "".join(f"{n},x\n" for n in ids), *flags)
    assert rows_of(folder.data, 'INSERT INTO t DEFAULT VALUES RETURNING "Id"') == [(next_id,)]


def test_a_sequence_never_goes_back_nor_moves_for_a_failed_import(folder):
    folder.run("CREATE TABLE t (id serial PRIMARY KEY); SELECT setval('t_id_seq', 40)")
    assert "Sequence" not in folder.load("id\n1\n")
    folder.refusal("id\n90\n1\n")
    assert rows_of(folder.data, "SELECT nextval('t_id_seq')") == [(41,)]


@pytest.mark.parametrize("table", ["excluded", '"a\'b""; --{}"'])
def test_names_stay_names(folder, table):
    folder.run(f'CREATE TABLE {table} ("k\'""; --" serial PRIMARY KEY, "select" text)')
    folder.file.write_text("k,select\n5,'); --\n5,$1\n")
    output_of("import", folder.data, table, folder.file, "--upsert", "k")
    folder.run(f"INSERT INTO {table} DEFAULT VALUES")
    assert rows_of(folder.data, f"SELECT * FROM {table} ORDER BY 1") == [(5, "$1"), (6, None)]


def test_a_heading_may_be_the_name_of_a_system_column(folder):
    assert "(xmin_ bigint, xmax_ bigint)" in folder.load("xmin,xmax\n1,2\n")
    folder.load("xmax,xmin\n4,3\n")
    assert folder.rows() == [(1, 2), (3, 4)]


def test_headings_find_the_columns_of_an_existing_table(folder):
    folder.run('CREATE TABLE t (id serial, größe int, "Unit Price" numeric, café text, day date)')
    header = unicodedata.normalize("NFD", "CAFÉ,unit_price,GRÖSSE,Day,Remarks")
    content = f"{header}\n007,1.5,12.0,25.12.24,x\n"
    assert "--omit-column remarks" in folder.refusal(content)
    folder.load(content, "--omit-column", "remarks")
    assert folder.rows() == [(1, 12, 1.5, "007", "2024-12-25")]


def test_a_bad_row_is_named_and_undoes_the_rest(folder):
    folder.run("CREATE TABLE t (id int, height int)")
    refusal = folder.refusal("id,height\n1,2\n2,tall\n")
    assert "line 3" in refusal and '"tall"' in refusal and 'column "height"' in refusal
    assert folder.rows() == []


def test_triggers_fire(folder):
    folder.run("CREATE TABLE t (id int PRIMARY KEY, height int);"
               "CREATE FUNCTION grow() RETURNS trigger LANGUAGE plpgsql AS "
               "'BEGIN NEW.height := NEW.height + 1; RETURN NEW; END';"
               "CREATE TRIGGER grow BEFORE INSERT OR UPDATE ON t "
               "FOR EACH ROW EXECUTE FUNCTION grow()")
    folder.load("id,height\n1,10\n2,20\n")
    folder.load("id,height\n2,30\n", "--upsert", "id")
    assert folder.rows() == [(1, 11), (2, 32)]


def test_upsert_merges(folder):
    folder.load(PLAIN, "--upsert", "ID")
    changes = "id,height\n3,1\n4,2\n4,3\n"
    assert "--upsert" in folder.refusal(changes)
    assert "CREATE UNIQUE INDEX" in folder.refusal(changes, "--upsert", "height")
    folder.load(changes, "--upsert", "id")
    assert folder.rows() == [*ROWS[:2], (3, "Yew", "00501", 1), (4, None, None, 3)]


def test_characters_and_records_span_the_chunks_of_a_large_file(folder):
    word = "樹\n" * 1000
    content = "n,word\r\n" + "".join(f'{n},"{word}"\r\n' for n in range(200))
    folder.load(content)
    assert folder.rows() == [(n, word) for n in range(200)]


def test_progress_shows_on_a_terminal(folder):
    with Terminal(*folder.command(PLAIN)) as terminal:
        terminal.expect("[####################] 100% loading")
        terminal.expect("Imported 3 rows")
        assert terminal.wait() == 0
