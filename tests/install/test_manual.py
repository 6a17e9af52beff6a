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

PAGES = ["README.md", "docs/guide/getting-started.md", "docs/guide/command-line.md",
         "docs/guide/embedding.md"]
MANUAL = sorted(ROOT.glob("docs/**/*.md"))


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


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Yields the file and the anchor, which may be empty, of each relative link."""
    text = re.sub(r"`[^`]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *MANUAL],
                         ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(MANUAL) - {target for target, _ in links(index)} == {index}
