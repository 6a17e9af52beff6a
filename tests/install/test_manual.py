"""The examples of the README and of the manual do what they show.

In a `console` block, the lines that start with "$ " are run, and the others are their output. A
`cpp` or `python` block is a program, and the `text` block after it is its output. `sh` blocks build
or install, and are not run.
"""

import os
import re
import sys

import pytest

from harness.installation import run
from harness.servers import ROOT

PAGES = ["README.md", "docs/command-line.md", "docs/embedding.md"]


def check_transcript(transcript, folder, environment):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M):
        output = run("sh", "-c", f"{command} 2>&1 || true", cwd=folder, env=environment)
        assert output.rstrip() == shown.rstrip(), command


@pytest.mark.parametrize("page", PAGES)
def test_examples(page, installed, tmp_path):
    environment = {
        "PATH": f"{installed.binary.parent}:{os.defpath}",
        "LD_LIBRARY_PATH": installed.library.parent,
    }
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    assert {language for language, _ in blocks} & {"console", "cpp"}

    for position, (language, text) in enumerate(blocks):
        if language == "console":
            check_transcript(text, tmp_path, environment)
        elif language in ("cpp", "python"):
            source = tmp_path / f"example.{language}"
            source.write_text(text)
            command = [sys.executable, source]
            if language == "cpp":
                command = [installed.compile(source, tmp_path / "example")]
            assert ("text", run(*command, cwd=tmp_path, env=environment)) == blocks[position + 1]


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))],
                         ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", re.sub(r"`[^`]*`", "", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []
