"""Draws charts as SVG files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .programs import BenchError, say

# Pairs of seconds and a value.
Series = Sequence[tuple[float, float]]
# By the label of each panel's vertical axis, and then by the name of each line.
Panels = Mapping[str, Mapping[str, Series]]
# By the name of a line, the seconds at which something that the chart is about began and ended.
Spans = Mapping[str, tuple[float, float]]

COLOURS = ("#2e7d32", "#336791", "#c77700", "#8e44ad")


def draw_over_time(path: Path, title: str, panels: Panels, spans: Spans | None = None) -> None:
    """Stacks the panels over one time axis."""
    figure = _figure(8, 1 + 2.2 * len(panels))
    axes = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    for panel, (label, lines) in zip(axes, panels.items()):
        for colour, (name, series) in zip(COLOURS, lines.items()):
            panel.plot(*zip(*series), label=name, color=colour, linewidth=1.2)
            if spans and name in spans:
                panel.axvspan(*spans[name], color=colour, alpha=0.12, linewidth=0)
        panel.set_ylabel(label)
        panel.set_ylim(bottom=0)
        panel.grid(alpha=0.3)
    axes[0].set_title(title)
    axes[0].legend()
    axes[-1].set_xlabel("seconds")
    _save(figure, path)


def draw_ratios(path: Path, title: str, ratios: Mapping[str, float]) -> None:
    """A bar for each ratio, beside a line at 1."""
    figure = _figure(8, 1 + 0.35 * len(ratios))
    panel = figure.subplots()
    bars = panel.barh(list(ratios), list(ratios.values()), color=COLOURS[0])
    panel.bar_label(bars, fmt="%.1fx", padding=3)
    panel.axvline(1, color=COLOURS[1], linestyle="--")
    panel.set_xscale("log")
    panel.xaxis.set_major_formatter("{x:g}x")
    panel.margins(x=0.12)
    panel.invert_yaxis()
    panel.set_title(title)
    _save(figure, path)


def _figure(width_inches: float, height_inches: float) -> Any:
    try:
        import matplotlib.figure
    except ImportError:
        raise BenchError("Charts need matplotlib: install python3-matplotlib.") from None
    matplotlib.rcParams["svg.fonttype"] = "none"  # Text stays text, which keeps the file small.
    return matplotlib.figure.Figure((width_inches, height_inches), layout="constrained")


def _save(figure: Any, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
    say(f"Drew {path}")
