"""A bot's share of the wins, and how far that can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt


@dataclass(frozen=True)
class Score:
    games: int
    win_share: float
    ci95: tuple[float, float]


def score(results: Sequence[float], players: int) -> Score:
    """Work out a share of wins, with its interval.

    Games on the same deals are not independent, so each such set counts as one sample.
    """
    share = sum(results) / len(results)
    sets = [results[first : first + players] for first in range(0, len(results), players)]
    spread = sum((sum(each) - share * len(each)) ** 2 for each in sets)
    if len(sets) < 30:  # Too few to estimate the spread; Wilson's interval is safe.
        return Score(len(results), share, _wilson(share, len(results)))
    margin = 1.96 * sqrt(spread * len(sets) / (len(sets) - 1)) / len(results)
    return Score(len(results), share, (max(0.0, share - margin), min(1.0, share + margin)))


def _wilson(share: float, games: int) -> tuple[float, float]:
    pull = 1.96**2 / games
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, middle - margin), min(1.0, middle + margin)
