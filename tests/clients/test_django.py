"""Django, with the site under django_site/."""

import sys
from pathlib import Path

from harness.client_programs import run_program, run_psql, run_tool

SITE = Path(__file__).parent / "django_site"


def manage(server, *arguments):
    command = [sys.executable, "-m", "django", *arguments, "--settings=settings"]
    return run_program(server, command, folder=SITE, may_warn=arguments[0] == "test")


def test_migrates_and_inspects_as_on_postgres(sapwood, postgres):
    def migrate(server):
        run_tool(server, "createdb", "site")
        manage(server, "migrate")
        return run_psql(server, r"\d public.*", "site"), manage(server, "inspectdb")

    assert migrate(sapwood) == migrate(postgres)

    manage(sapwood, "migrate", "library", "zero")
    left = "SELECT count(*) FROM pg_class WHERE relname LIKE 'library%'"
    assert run_psql(sapwood, left, "-At", "site") == "0\n"


def test_site_passes_its_own_tests(server):
    assert "no issues" in manage(server, "test", "library")
