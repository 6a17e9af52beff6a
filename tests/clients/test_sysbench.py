"""sysbench's oltp_read_write."""

import re

from harness.client_programs import run_program, run_psql
from harness.servers import HOST

ROW_COUNT = 2000
TRANSACTION_COUNT = 200


def test_oltp_read_write(sapwood):
    def sysbench(*arguments):
        return run_program(sapwood, [
            "sysbench", "oltp_read_write", "--db-driver=pgsql", f"--pgsql-host={HOST}",
            f"--pgsql-port={sapwood.port}", "--pgsql-user=postgres", "--pgsql-db=postgres",
            f"--table-size={ROW_COUNT}", "--rand-type=uniform", *arguments,
        ])

    sysbench("prepare")
    report = sysbench("--threads=4", f"--events={TRANSACTION_COUNT}", "--time=0", "run")
    assert re.search(rf"transactions: +{TRANSACTION_COUNT} ", report)
    # Each transaction puts back the row that it deletes.
    count = run_psql(sapwood, "SELECT count(DISTINCT id), count(*) FROM sbtest1", "-At")
    assert count == f"{ROW_COUNT}|{ROW_COUNT}\n"
    # Its bigint parameters must still find integer keys through the index.
    scans = run_psql(sapwood, "SELECT idx_scan FROM pg_stat_user_tables", "-At")
    assert int(scans) >= 17 * TRANSACTION_COUNT
    sysbench("cleanup")
