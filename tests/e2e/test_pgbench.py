"""pgbench's built-in scripts run in every protocol mode, with no failed or lost transaction."""

import pytest

from harness import pgbench
from harness.servers import Sapwood

TRANSACTIONS_PER_CLIENT = 20 * pgbench.SCALE


# The accounts do not fit in the small pool.
@pytest.fixture(scope="module", params=["8MB", "1GB"])
def bank(request):
    with Sapwood({"shared_buffers": request.param}) as server:
        pgbench.initialize(server)
        yield server


def test_initializes(bank):
    accounts = 100_000 * pgbench.SCALE
    with bank.connect() as connection:
        found = connection.execute("SELECT count(*), min(aid), max(aid) FROM pgbench_accounts")
        assert found.fetchone() == (accounts, 1, accounts)


@pytest.mark.parametrize("clients", [8, 50])
@pytest.mark.parametrize("mode", ["simple", "extended", "prepared"])
@pytest.mark.parametrize("script", ["tpcb-like", "simple-update", "select-only"])
def test_runs_script(bank, script, mode, clients):
    with bank.connect() as connection:
        # pgbench starts by emptying the history.
        before = (*pgbench.balance_sums(connection)[:3], 0)
        report = pgbench.run(
            bank, f"--builtin={script}", f"--protocol={mode}", f"--client={clients}", "--jobs=2",
            f"--transactions={TRANSACTIONS_PER_CLIENT}",
        )
        after = pgbench.balance_sums(connection)
        (history_count,) = connection.execute("SELECT count(*) FROM pgbench_history").fetchone()

    assert report == pgbench.Report(processed=clients * TRANSACTIONS_PER_CLIENT, failed=0)
    assert history_count == (0 if script == "select-only" else report.processed)
    accounts, tellers, branches, history = (new - old for old, new in zip(before, after))
    assert accounts == history
    assert tellers == branches == (history if script == "tpcb-like" else 0)
