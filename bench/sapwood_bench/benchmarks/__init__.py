"""The benchmarks, by subcommand. To add one, write a module and name it here."""

from . import index_build, index_size, tpcb, upsert

BENCHMARKS = {
    "tpcb": tpcb.BENCHMARK,
    "index-build": index_build.BENCHMARK,
    "upsert": upsert.BENCHMARK,
    "index-size": index_size.BENCHMARK,
}

HEADLINE = ("tpcb", "index-build")
