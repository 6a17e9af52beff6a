"""Rails's Active Record, with the application under rails_app/."""

from pathlib import Path

from harness.client_programs import run_program, run_psql

APP = Path(__file__).parent / "rails_app"


def run_tasks(server, *tasks, schema=None):
    return run_program(server, ["ruby", "tasks.rb", *tasks], schema, folder=APP)


def test_migrates_and_dumps_its_schema_as_on_postgres(sapwood, postgres):
    schema = run_tasks(sapwood, "migrate", "dump_schema")
    assert "authors_by_email" in schema
    assert schema == run_tasks(postgres, "migrate", "dump_schema")

    assert "create_table" not in run_tasks(sapwood, "roll_back", "dump_schema")
    run_psql(sapwood, "DROP TABLE schema_migrations, ar_internal_metadata")
    assert run_tasks(sapwood, "load_schema", "dump_schema", schema=schema) == schema


def test_loads_fixtures_and_refuses_an_email_in_another_case(server):
    assert run_tasks(server, "migrate", "load_fixtures", "add_twin").splitlines() == [
        'Notes 12.5 P14D countess {"born":1815}',
        "Email has already been taken",
        "ActiveRecord::RecordNotUnique",
    ]
