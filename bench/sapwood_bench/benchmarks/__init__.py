"""The benchmarks, by subcommand. To add one, write a module and name it here."""

from . import index_build, index_size, tpcb, upsert
from .benchmark import Benchmark, StandaloneBenchmark

BENCHMARKS: dict[str, Benchmark | StandaloneBenchmark] = {
    "tpcb": tpcb.BENCHMARK,
    "index-build": index_build.BENCHMARK,
    "upsert": upsert.BENCHMARK,
    "index-size": index_size.BENCHMARK,
}

HEADLINE = ("tpcb", "index-build")
