"""The random choices of one seed."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Literals are drawn apart from everything else. Replaying a shape thus gives the same
    statement with other literals, which is what a server's statement cache must get right.
    """

    def __init__(self, seed: int) -> None:
        self._shapes = random.Random(seed)
        self._literals = random.Random(f"literals {seed}")
        self._name_count = 0

    def start_shape(self, shape: int) -> None:
        self._shapes.seed(shape)
        self._name_count = 0

    def chance(self, probability: float) -> bool:
        return self._shapes.random() < probability

    def between(self, low: int, high: int) -> int:
        return self._shapes.randint(low, high)

    def pick(self, choices: Sequence[T]) -> T:
        return self._shapes.choice(choices)

    def sample(self, choices: Sequence[T], count: int) -> list[T]:
        return self._shapes.sample(choices, min(count, len(choices)))

    def maybe(self, text: str, probability: float = 0.5) -> str:
        return text if self.chance(probability) else ""

    def literal(self, choices: Sequence[T]) -> T:
        """Skewed towards the first choices."""
        return choices[int(self._literals.random() ** 2 * len(choices))]

    def new_name(self, prefix: str) -> str:
        self._name_count += 1
        return f"{prefix}{self._name_count}"
