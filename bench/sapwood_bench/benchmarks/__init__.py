"""The benchmarks, by subcommand. To add one, write a module and name it here."""

from . import build_bloat, build_scale, index_build, index_size, tpcb, upsert
from .benchmark import Benchmark, StandaloneBenchmark

BENCHMARKS: dict[str, Benchmark | StandaloneBenchmark] = {
    "tpcb": tpcb.BENCHMARK,
    "index-build": index_build.BENCHMARK,
    "build-bloat": build_bloat.BENCHMARK,
    "build-scale": build_scale.BENCHMARK,
    "upsert": upsert.BENCHMARK,
    "index-size": index_size.BENCHMARK,
}

# What runs when none is named.
HEADLINE = (["tpcb"], ["index-build", "--cases", "btree", "unique", "--clients", "0", "8"])
