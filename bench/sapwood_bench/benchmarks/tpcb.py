"""pgbench's built-in scripts, with durable commits."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import product

from .. import pgbench
from ..results import Comparison, compare
from .benchmark import Benchmark, Engines, add_cases, positive

SCRIPTS = {"tpcb-like": "TPC-B", "simple-update": "Simple update", "select-only": "Select only"}
MODES = ("simple", "extended", "prepared")


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, SCRIPTS, default=["tpcb-like"])
    parser.add_argument("--clients", type=positive, nargs="+", default=[8], help="default: 8")
    parser.add_argument("--mode", choices=MODES, nargs="+", default=["simple"], help="the protocol")


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for server in engines:
        pgbench.initialize(server, options.scale)
    for script, mode, clients in product(options.cases, options.mode, options.clients):
        load = pgbench.Load(clients, mode, builtin=script)
        for server in engines:
            pgbench.measure(server, load, max(1, options.seconds // 3))  # Warms the pool.
        yield compare(
            f"{SCRIPTS[script]}, scale {options.scale}, {mode} protocol, {clients} clients",
            engines.rivals(partial(pgbench.measure, load=load, seconds=options.seconds)),
            options.rounds,
        )


BENCHMARK = Benchmark("pgbench's built-in scripts, with durable commits", add_options, run)
