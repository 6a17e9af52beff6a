"""Takes samples from rivals in turn, and reports medians, spread and ratios."""

import os
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from .programs import say


@dataclass(frozen=True)
class Metric:
    name: str
    decimals: int
    # Times compare as a speed-up: the peer's over ours.
    is_time: bool = False


TPS = Metric("tps", 0)
P99 = Metric("p99 ms", 2, is_time=True)
CPU_PER_TRANSACTION = Metric("server CPU us/txn", 1, is_time=True)
PEAK_MEMORY = Metric("peak MB", 0)
SECONDS = Metric("seconds", 3, is_time=True)
CPU_SECONDS = Metric("server CPU s", 2, is_time=True)


class CutShort(float):
    """A time at which the work was cancelled, and so a lower bound."""


Sample = dict[Metric, float]
Rivals = Mapping[str, Callable[[], Sample]]


@dataclass(frozen=True)
class Comparison:
    title: str
    samples: Mapping[str, Sequence[Sample]]
    # Each is a rival and the one that it is held against.
    pairs: Sequence[tuple[str, str]]

    @property
    def metrics(self) -> list[Metric]:
        """Those that any rival has."""
        return list(dict.fromkeys(metric for each in self.samples.values() for metric in each[0]))

    def values(self, rival: str, metric: Metric) -> list[float]:
        return [sample[metric] for sample in self.samples[rival] if metric in sample]

    def as_json(self) -> dict[str, object]:
        samples = {
            rival: {metric.name: self.values(rival, metric) for metric in self.metrics}
            for rival in self.samples
        }
        cut_short = [rival for rival in self.samples if self._is_lower_bound(rival, SECONDS)]
        return {"title": self.title, "samples": samples, "cut_short": cut_short}

    def as_table(self) -> str:
        rows = [["", *(metric.name for metric in self.metrics)]]
        for rival in self.samples:
            rows.append([rival, *(self._summary(rival, metric) for metric in self.metrics)])
        for ours, peer in self.pairs:
            ratios = (self._ratio(ours, peer, metric) for metric in self.metrics)
            rows.append([f"{ours} against {peer}", *ratios])

        widths = [max(len(cell) for cell in column) for column in zip(*rows)]
        lines = [self.title]
        for label, *cells in rows:
            aligned = (cell.rjust(width + 3) for cell, width in zip(cells, widths[1:]))
            lines.append(f"  {label.ljust(widths[0])}{''.join(aligned)}")
        return "\n".join(lines)

    def _summary(self, rival: str, metric: Metric) -> str:
        values = self.values(rival, metric)
        if not values:
            return "-"
        median, low, high = (
            f"{value:,.{metric.decimals}f}"
            for value in (statistics.median(values), min(values), max(values))
        )
        if self._is_lower_bound(rival, metric):
            median = f"over {median}"
        return median if len(values) == 1 else f"{median} ({low} to {high})"

    def _ratio(self, ours: str, peer: str, metric: Metric) -> str:
        order = (peer, ours) if metric.is_time else (ours, peer)
        if not all(self.values(rival, metric) for rival in order):
            return "-"
        above, below = (statistics.median(self.values(rival, metric)) for rival in order)
        bounds = tuple(self._is_lower_bound(rival, metric) for rival in order)
        if below <= 0 or all(bounds):
            return "-"
        return f"{'over ' if bounds[0] else 'under ' if bounds[1] else ''}{above / below:.2f}x"

    def _is_lower_bound(self, rival: str, metric: Metric) -> bool:
        return any(isinstance(value, CutShort) for value in self.values(rival, metric))


def compare(
    title: str, rivals: Rivals, rounds: int, pairs: Sequence[tuple[str, str]] = ()
) -> Comparison:
    """Samples every rival once a round. Without `pairs`, the first is held against the last."""
    names = list(rivals)
    samples: dict[str, list[Sample]] = {name: [] for name in names}
    for number in range(rounds):
        say(f"{title}: round {number + 1} of {rounds}")
        # The order alternates, so that a drift in the machine's speed favours nobody.
        for name in names if number % 2 == 0 else reversed(names):
            os.sync()  # Nobody pays for writing out what the last rival left in the kernel.
            samples[name].append(rivals[name]())
    return Comparison(title, samples, pairs or [(names[0], names[-1])])
