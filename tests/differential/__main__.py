"""Compares Sapwood with PostgreSQL 15 on random statements: python3 -m differential, in tests/."""

import argparse
import sys

from differential.comparison import STATEMENTS_PER_SEED, Tally, compare_seed
from differential.script import Script
from harness.servers import Postgres, Sapwood


def main() -> int:
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    parser.add_argument("--statements", type=int, default=100_000, help="how many to compare")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--print", action="store_true", help="only print that seed's statements")
    options = parser.parse_args()
    if options.print:
        for statement in Script(options.seed).statements(STATEMENTS_PER_SEED):
            print(f"{statement.sql};")
        return 0

    tally = Tally()
    seed = options.seed
    with Sapwood() as sapwood, Postgres() as postgres:
        while tally.statements < options.statements:
            known = len(tally.differences)
            compare_seed(seed, sapwood, postgres, tally)
            for difference in tally.differences[known:]:
                print(difference, end="\n\n", flush=True)
            seed += 1
    print(f"seeds {options.seed} to {seed - 1}: {tally.statements} statements")
    print(f"{tally.with_rows} gave rows and {tally.errors.total()} an error: {dict(tally.errors)}")
    print(f"{len(tally.differences)} differed")
    return 1 if tally.differences else 0


if __name__ == "__main__":
    sys.exit(main())
