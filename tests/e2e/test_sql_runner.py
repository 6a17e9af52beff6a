"""The runner of .test files notices each kind of wrong expectation."""

import pytest

from harness.sql_file import read_sql_file
from harness.sql_runner import Mismatch, run_sql_file

COPY_IN = """statement count 2
CREATE TABLE t (a int, b text); COPY t FROM STDIN
----
1\tx
2\t

"""


def run(text, tmp_path, server):
    path = tmp_path / "story.test"
    path.write_text(text)
    run_sql_file(read_sql_file(path), server)


def test_accepts_right_expectations(tmp_path, postgres):
    text = COPY_IN + (
        "query named sorted\nSELECT *, NULL AS c FROM t\n----\n"
        "a | b | c\n2 | (empty) | NULL\n1 | x | NULL\n\n"
        "query\nCOPY t TO STDOUT (FORMAT csv)\n----\n1,x\n2,\"\"\n\n"
        "statement error 22012\nSELECT 1 / 0\n----\nby zero\n\n"
        "only sapwood: it is not SQL\nstatement ok\nnonsense\n"
    )
    run(text, tmp_path, postgres)
    assert postgres.connect().execute("SELECT count(*) FROM t").fetchone() == (2,)


@pytest.mark.parametrize("text, complaint", [
    ("statement ok\nSELECT 1 / 0", "expected success, got 22012"),
    ("statement error 22012\nSELECT 1", "expected 22012, got success"),
    ("statement error 42601\nSELECT 1 / 0", "expected 42601, got 22012"),
    ("statement error 22012\nSELECT 1 / 0\n----\nby one", "by one"),
    ("statement count 2\nSELECT 1", "count of 2, got 1"),
    ("statement ok\nSELECT 1\n----\n2", "unchecked"),
    ("query\nVALUES (1), (2)\n----\n2\n1", "wrong rows"),
    ("query\nSELECT 1", "wrong rows"),
    ("query\nBEGIN", "returns no rows"),
    ("statement blocks\nSELECT 1", "did not block"),
    ("resume ok ana", "not blocked"),
    ("statement ok ana\nSELECT pg_advisory_lock(1)\n\n"
     "statement blocks ben\nSELECT pg_advisory_lock(1)", "never resumed: ben"),
])
def test_reports_wrong_expectations(text, complaint, tmp_path, postgres):
    with pytest.raises(Mismatch, match=complaint):
        run(text, tmp_path, postgres)


@pytest.mark.parametrize("text", [
    "",
    "statement error\nSELECT 1",
    "statement ok",
    "resume ok\nSELECT 1",
    "only sapwood:\nstatement ok\nSELECT 1",
])
def test_refuses_malformed_files(text, tmp_path):
    with pytest.raises(ValueError):
        run(text, tmp_path, None)
