"""Typical joins, aggregates, top-N and pagination queries over the tables of a shop."""

import argparse
import re
import statistics
from collections.abc import Iterator, Sequence
from functools import partial

from ..programs import BenchError, say
from ..results import Comparison, Metric, Sample, compare
from ..servers import Server
from .benchmark import Benchmark, Engines, add_cases, positive

MILLISECONDS = Metric("ms", 2, is_time=True)
RUNS_PER_SAMPLE = 3
ITEMS_PER_ORDER = 3
ORDERS_PER_CUSTOMER = 10
PRODUCTS = 20_000

# Each gives its rows in one order, and no floats, so that the engines' answers can be compared.
CASES = {
    "filter": """
        SELECT count(*), sum(price * quantity) FROM items
        WHERE quantity < 4 AND discount BETWEEN 0.02 AND 0.06""",
    "few-groups": """
        SELECT status, extract(year FROM placed_at) AS year, count(*), sum(total), avg(total)
        FROM orders GROUP BY status, year ORDER BY status, year""",
    "many-groups": """
        SELECT product_id, sum(price * quantity * (1 - discount)) AS revenue FROM items
        GROUP BY product_id ORDER BY revenue DESC, product_id LIMIT 20""",
    "distinct": """
        SELECT date_trunc('month', placed_at) AS month, count(DISTINCT customer_id) FROM orders
        GROUP BY month ORDER BY month""",
    "join": """
        SELECT c.name, count(*), sum(o.total) AS spent
        FROM customers c JOIN orders o ON o.customer_id = c.id
        WHERE o.status <> 'cancelled' GROUP BY c.id ORDER BY spent DESC, c.id LIMIT 10""",
    "four-way-join": """
        SELECT c.country, p.category, sum(i.price * i.quantity) AS revenue
        FROM items i JOIN orders o ON o.id = i.order_id
        JOIN customers c ON c.id = o.customer_id JOIN products p ON p.id = i.product_id
        WHERE o.placed_at >= '2023-01-01' AND o.placed_at < '2024-01-01' AND p.category < 10
        GROUP BY c.country, p.category ORDER BY revenue DESC, 1, 2 LIMIT 20""",
    "anti-join": """
        SELECT country, count(*) FROM customers c
        WHERE NOT EXISTS (SELECT FROM orders o WHERE o.customer_id = c.id AND o.total > 900)
        GROUP BY country ORDER BY country""",
    "top-n": """
        SELECT id, customer_id, total FROM orders WHERE note LIKE '%gift%'
        ORDER BY total DESC, id LIMIT 20""",
    "top-per-group": """
        SELECT count(*), sum(total) FROM (
            SELECT total, row_number() OVER (PARTITION BY customer_id ORDER BY total DESC) AS place
            FROM orders) ranked
        WHERE place <= 3""",
    "offset-page": """
        SELECT o.id, o.placed_at, c.name FROM orders o JOIN customers c ON c.id = o.customer_id
        ORDER BY o.placed_at DESC, o.id DESC LIMIT 50 OFFSET 10000""",
    "keyset-page": """
        SELECT o.id, o.placed_at, (SELECT sum(quantity) FROM items WHERE order_id = o.id)
        FROM orders o WHERE (o.placed_at, o.id) > ('2022-06-01', 0)
        ORDER BY o.placed_at, o.id LIMIT 100""",
}


def add_options(parser: argparse.ArgumentParser) -> None:
    add_cases(parser, CASES)
    parser.add_argument(
        "--orders",
        type=positive,
        default=1_000_000,
        help=f"each has {ITEMS_PER_ORDER} items (default: a million)",
    )


def scattered(salt: int, count: int) -> str:
    """SQL for a number below `count` that looks random, but depends only on the row number n."""
    return f"((n + {salt}) * 48271 % 2147483647 * (n % 1009 + {salt}) % 2147483647 % {count})"


def loading(orders: int) -> list[str]:
    customers = max(orders // ORDERS_PER_CUSTOMER, 1)
    seconds_between_orders = 4 * 365 * 86400 / orders
    return [
        "CREATE TABLE customers (id int, name text, country text, email text)",
        "CREATE TABLE products (id int, name text, category int)",
        """CREATE TABLE orders (id int, customer_id int, placed_at timestamp, status text,
                                total numeric(10,2), note text)""",
        """CREATE TABLE items (order_id int, line int, product_id int, quantity int,
                               price numeric(10,2), discount numeric(3,2))""",
        f"""INSERT INTO customers
            SELECT n, 'Customer ' || n, 'Country ' || {scattered(1, 25)}, n || '@example.com'
            FROM generate_series(1::bigint, {customers}) n""",
        f"""INSERT INTO products SELECT n, 'Product ' || n, {scattered(2, 50)}
            FROM generate_series(1::bigint, {PRODUCTS}) n""",
        f"""INSERT INTO orders
            SELECT n, 1 + {scattered(3, customers)},
                   timestamp '2021-01-01' + round(n * {seconds_between_orders}) * interval '1 s',
                   (ARRAY['paid', 'shipped', 'delivered', 'cancelled'])[1 + {scattered(4, 4)}],
                   {scattered(5, 100_000)} * 0.01,
                   CASE {scattered(6, 10)} WHEN 0 THEN 'Wrap as a gift, please'
                                           WHEN 1 THEN 'Leave it at door ' || n END
            FROM generate_series(1::bigint, {orders}) n""",
        f"""INSERT INTO items
            SELECT 1 + n / {ITEMS_PER_ORDER}, n % {ITEMS_PER_ORDER}, 1 + {scattered(7, PRODUCTS)},
                   1 + {scattered(8, 10)}, {scattered(9, 20_000)} * 0.01, {scattered(10, 11)} * 0.01
            FROM generate_series(0::bigint, {orders * ITEMS_PER_ORDER - 1}) n""",
        "ALTER TABLE customers ADD PRIMARY KEY (id)",
        "ALTER TABLE products ADD PRIMARY KEY (id)",
        "ALTER TABLE orders ADD PRIMARY KEY (id)",
        "ALTER TABLE items ADD PRIMARY KEY (order_id, line)",
        "CREATE INDEX ON orders (customer_id)",
        "CREATE INDEX ON orders (placed_at, id)",
        "CREATE INDEX ON items (product_id)",
        "VACUUM ANALYZE",
        "CHECKPOINT",
    ]


def timed(server: Server, query: str) -> Sample:
    """The first run only warms the connection, which an application would have in a pool."""
    output = server.sql(query, r"\timing on", *[query] * RUNS_PER_SAMPLE)
    times_ms = re.findall(r"^Time: ([\d.]+) ms", output, re.MULTILINE)
    return {MILLISECONDS: statistics.median(float(time_ms) for time_ms in times_ms)}


def geometric_mean(comparisons: Sequence[Comparison]) -> Comparison:
    def mean_of(rival: str) -> Sample:
        medians = (statistics.median(each.values(rival, MILLISECONDS)) for each in comparisons)
        return {MILLISECONDS: statistics.geometric_mean(medians)}

    samples = {rival: [mean_of(rival)] for rival in comparisons[0].samples}
    return Comparison(f"Geometric mean of {len(comparisons)}", samples, comparisons[0].pairs)


def run(engines: Engines, options: argparse.Namespace) -> Iterator[Comparison]:
    for server in engines:
        say(f"Loading {options.orders:,} orders into {server.name}")
        server.sql(*loading(options.orders))

    comparisons = []
    for name in options.cases:
        query = CASES[name]
        if engines.sapwood.sql(query) != engines.postgres.sql(query):
            raise BenchError(f"the engines give different rows for {name}")
        rivals = engines.rivals(partial(timed, query=query))
        comparisons.append(compare(f"{name}, {options.orders:,} orders", rivals, options.rounds))
        yield comparisons[-1]
    yield geometric_mean(comparisons)


BENCHMARK = Benchmark("joins, aggregates, top-N and pagination", add_options, run)
