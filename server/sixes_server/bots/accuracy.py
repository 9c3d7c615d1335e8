"""How well someone chose, and whether that tells them from anyone else.

`python -m tools.benchmarks judging` measures both thresholds. See docs/reference/bots.md.
"""

from collections.abc import Mapping
from math import sqrt
from typing import Literal, NamedTuple

from msgspec import Struct

FEWEST_CHOICES = 10
STANDARD_ERRORS = 1.65  # A smaller gap between two mean losses is put down to chance.

NoBest = Literal["alone", "few_choices", "close"]


class Grade(NamedTuple):
    """How good one choice was."""

    loss: float  # It is in chips, against the best card.
    is_good: bool
    careful: float  # The chance that the blocking rule would have chosen a good card.
    careless: float  # The chance that a card picked at random would have been good.


class Accuracy(Struct, frozen=True, array_like=True):
    choices: int = 0
    loss: float = 0  # This is the sum over all the choices, in chips.
    squares: float = 0  # This is the sum of each loss squared.
    graded: int = 0  # This is less than `choices` only in a game that an older release began.
    good: int = 0
    careful: float = 0
    careless: float = 0

    def after(self, grade: Grade) -> "Accuracy":
        return Accuracy(
            choices=self.choices + 1,
            loss=self.loss + grade.loss,
            squares=self.squares + grade.loss**2,
            graded=self.graded + 1,
            good=self.good + grade.is_good,
            careful=self.careful + grade.careful,
            careless=self.careless + grade.careless,
        )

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
