"""Games between bots, on the same deals from every seat, and the score that they give."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from math import sqrt
from typing import TypeVar

import numpy

from sixes_protocol.rules import Rules
from sixes_server.bots.levels import Bot
from sixes_server.simulation import Simulation

_Rival = TypeVar("_Rival")


def around_the_table(rivals: Sequence[_Rival], rules: Rules) -> list[_Rival]:
    """Return a rival for each other seat, from the bot's left. Too few are taken again in turn."""
    return list(islice(cycle(rivals), rules.players - 1))


def seated(line_up: Sequence[_Rival], number: int) -> list[_Rival]:
    """Return who has each seat. Everyone moves one to the left for each game on the same deals."""
    return [line_up[seat - number % len(line_up)] for seat in range(len(line_up))]


def play(line_up: Sequence[Bot], number: int, seed: int, rules: Rules) -> Simulation:
    """Play the game of that number to its end."""
    game = Simulation(rules, seed=f"{seed} {number // rules.players}")
    bots = seated(line_up, number)
    rng = random.Random(f"{seed} {number}")
    seed_bots(f"{seed} {number} bots")
    while not game.over:
        view = game.view(game.seat)
        game.move(bots[view.seat](view, rng) if view.playable else None)
    return game


def seed_bots(seed: str) -> None:
    """Seed the generators that a user's bot is likely to draw from."""
    random.seed(seed)
    numpy.random.seed(random.getrandbits(32))


def shares(game: Simulation, number: int) -> list[float]:
    """Return each bot's part of the win, in the order of the line-up. A win can be shared."""
    players = game.rules.players
    winners = game.winners
    return [((place + number) % players in winners) / len(winners) for place in range(players)]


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
