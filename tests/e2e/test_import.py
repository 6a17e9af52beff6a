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
    "utf-16 unmarked": PLAIN.encode("utf-16-be"),
    "windows-1252": PLAIN.encode("cp1252"),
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
    (b"PK\x03\x04\x14\x00\x00\x00\x08\x00" * 9, "not text"),
])
def test_a_broken_file_is_refused(folder, content, complaint):
    assert complaint in folder.refusal(content)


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
