"""`sapwood demo`."""

import re

from harness.command_line import Terminal, output_of


def test_it_reports_what_it_measured_and_leaves_nothing(tmp_path):
    report = output_of("demo", "--rows", "20000", env={"TMPDIR": tmp_path}).replace(",", "")
    assert re.search(r"write rate: [1-9]\d* commits/s", report)
    assert re.search(r"build time: \d+\.\d+ s", report)
    assert re.search(r"index size: .* or [1-9]\d*\.\d bytes a row", report)
    indexed, stored = re.search(r"(\d+) in the index (\d+) in the table", report).groups()
    assert int(indexed) == int(stored) > 20000
    assert not any(tmp_path.iterdir())


def test_it_shows_progress_on_a_terminal_and_cleans_up_after_ctrl_c(tmp_path):
    with Terminal("demo", "--rows", "1000000000", TMPDIR=str(tmp_path)) as terminal:
        terminal.expect("% loading")
        terminal.interrupt()
        terminal.expect("interrupted")
        assert terminal.wait() == 1
    assert not any(tmp_path.iterdir())
