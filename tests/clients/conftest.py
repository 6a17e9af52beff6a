"""Most of these tests also run on PostgreSQL, which shows that what they expect is right."""

from pathlib import Path

import pytest

from harness.client_programs import run_psql


@pytest.fixture(scope="session")
def create_shop():
    """Fills a server with the objects of shop.sql."""
    script = (Path(__file__).parent / "shop.sql").read_text()
    return lambda server: run_psql(server, script)
