"""Checks Sapwood's parser on SQL scripts and on damaged copies of their statements, for acceptance,
SQLSTATE and the position of errors: python3 -m syntax FOLDER, in tests/. Nothing is run."""

import argparse
import contextlib
import sys
from pathlib import Path

import psycopg

from harness.servers import Sapwood
from syntax.comparison import Comparison, Tally, Verdict
from syntax.parsers import LibraryParser, Oracle, ServerParser
from syntax.scripts import mutants, read_scripts


def main() -> int:
    parser = argparse.ArgumentParser(prog="syntax", description=__doc__)
    parser.add_argument("folder", type=Path, help="of .sql or .test files")
    parser.add_argument("--mutants", type=int, default=3, help="how many of each statement")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--postgres", metavar="CONNINFO", help="an oracle besides libpg_query")
    options = parser.parse_args()

    with contextlib.ExitStack() as stack:
        oracles: list[Oracle] = [LibraryParser()]
        if options.postgres:
            postgres = stack.enter_context(contextlib.closing(psycopg.connect(options.postgres)))
            oracles.append(ServerParser(postgres))
        comparison = stack.enter_context(Comparison(stack.enter_context(Sapwood())))
        whole, damaged = ([Tally(oracle) for oracle in oracles] for _ in range(2))
        for name, statements in read_scripts(options.folder):
            for text in statements:
                comparison.add(text, whole)
            for text in mutants(statements, options.mutants, f"{name} {options.seed}"):
                comparison.add(text, damaged)

    differences = [difference for tally in whole + damaged for difference in tally.differences]
    print(*differences, sep="\n\n")
    for noun, tallies in (("statements", whole), ("mutants", damaged)):
        for tally in tallies:
            print(f"\n{tally.verdicts.total()} {noun}, against {tally.oracle.name}:")
            for verdict in Verdict:
                print(f"{tally.verdicts[verdict]:9} {verdict.value}")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
