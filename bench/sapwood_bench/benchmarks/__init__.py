"""The benchmarks, by subcommand. To add one, write a module and name it here."""

from . import (
    build_bloat,
    build_scale,
    catalog,
    checkpoint,
    churn,
    dedup,
    embedded,
    index_build,
    index_size,
    load,
    memory,
    queries,
    recovery,
    routines,
    sysbench,
    tpcb,
    upsert,
)
from .benchmark import Benchmark, StandaloneBenchmark

BENCHMARKS: dict[str, Benchmark | StandaloneBenchmark] = {
    "tpcb": tpcb.BENCHMARK,
    "load": load.BENCHMARK,
    "sysbench": sysbench.BENCHMARK,
    "checkpoint": checkpoint.BENCHMARK,
    "memory": memory.BENCHMARK,
    "recovery": recovery.BENCHMARK,
    "index-build": index_build.BENCHMARK,
    "build-bloat": build_bloat.BENCHMARK,
    "build-scale": build_scale.BENCHMARK,
    "upsert": upsert.BENCHMARK,
    "index-size": index_size.BENCHMARK,
    "dedup": dedup.BENCHMARK,
    "churn": churn.BENCHMARK,
    "queries": queries.BENCHMARK,
    "catalog": catalog.BENCHMARK,
    "routines": routines.BENCHMARK,
    "embedded": embedded.BENCHMARK,
}

# What runs when none is named.
HEADLINE = (["tpcb"], ["index-build", "--cases", "btree", "unique", "--clients", "0", "8"])
