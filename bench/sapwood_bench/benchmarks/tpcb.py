"""pgbench's built-in scripts, with durable commits."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from .. import pgbench
from ..results import Comparison, compare
from ..servers import DoNothing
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
    limit = DoNothing(engines.sapwood)
    pairs = [(engines.sapwood.name, rival.name) for rival in (engines.postgres, limit)]
    with limit.running(options.data_parent):
        for script, mode, clients in product(options.cases, options.mode, options.clients):
            load = pgbench.Load(clients, mode, builtin=script)
            for server in engines:
                pgbench.measure(server, load, max(1, options.seconds // 3))  # Warms the pool.
            as_file = replace(load, script=pgbench.builtin_script(limit, script, options.scale))
            take = partial(pgbench.measure, load=load, seconds=options.seconds)
            rivals = dict(engines.rivals(take))
            rivals[limit.name] = partial(take, limit, load=as_file)
            title = f"{SCRIPTS[script]}, scale {options.scale}, {mode} protocol, {clients} clients"
            yield compare(title, rivals, options.rounds, pairs)


BENCHMARK = Benchmark("pgbench's built-in scripts, with durable commits", add_options, run)
