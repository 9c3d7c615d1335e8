"""How well someone chose, and whether that tells them from anyone else.

`python -m tools.benchmarks judging` measures both thresholds. See docs/reference/bots.md.
"""

from collections.abc import Mapping
from math import sqrt
from operator import add
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

FEWEST_CHOICES = 10
STANDARD_ERRORS = 1.65  # A smaller gap between two mean losses is put down to chance.

NoBest = Literal["alone", "few_choices", "close"]


class Accuracy(Struct, frozen=True, array_like=True):
    choices: int = 0
    loss: float = 0  # This is the sum over all the choices, in chips.
    squares: float = 0  # This is the sum of each loss squared.
    graded: int = 0  # This is less than `choices` only in a game that an older release began.
    good: int = 0
    careful: float = 0  # The blocking rule would have made about so many good choices.
    careless: float = 0  # Cards picked at random would have been good so many times.

    def __add__(self, other: "Accuracy") -> "Accuracy":
        return Accuracy(*map(add, astuple(self), astuple(other)))

    @property
    def mean(self) -> float:
        return self.loss / self.choices

    @property
    def variance_of_mean(self) -> float:
        return max(0, self.squares - self.loss * self.mean) / (self.choices - 1) / self.choices


def best_of(
    people: Mapping[int, Accuracy], standard_errors: float = STANDARD_ERRORS
) -> int | NoBest:
    """Return the seat that played best, or the reason why none is named."""
    if len(people) < 2:
        return "alone"
    judged = [seat for seat, each in people.items() if each.choices >= FEWEST_CHOICES]
    if len(judged) < 2:
        return "few_choices"
    first, second, *_ = sorted(judged, key=lambda seat: people[seat].mean)
    best = people[first]
    next_best = people[second]
    error = sqrt(best.variance_of_mean + next_best.variance_of_mean)
    return first if next_best.mean - best.mean > standard_errors * error else "close"
