"""A sample of the differential test. `python3 -m differential`, in tests/, runs it at length."""

import pytest

from differential.comparison import Tally, compare_seed


@pytest.mark.parametrize("seed", range(9))
def test_random_statements_agree_with_postgres(seed, sapwood, postgres):
    tally = Tally()
    compare_seed(seed, sapwood, postgres, tally)
    assert not tally.differences, "\n\n".join(tally.differences)
    # Agreeing on nothing but errors and empty results would prove little.
    assert tally.with_rows > tally.statements / 3
