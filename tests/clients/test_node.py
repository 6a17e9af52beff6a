"""node-postgres, Knex and Sequelize. The programs under node/ hold the assertions."""

from pathlib import Path

import pytest

from harness.client_programs import run_program

FOLDER = Path(__file__).parent / "node"


@pytest.mark.parametrize("program", ["node_postgres.js", "knex.js", "sequelize.js"])
def test_program(server, program):
    assert run_program(server, ["node", program], folder=FOLDER) == "done\n"
