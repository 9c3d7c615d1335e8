"""One bot against four of another, on the same deals from every seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

from sixes_protocol.cards import deck_of
from sixes_protocol.rules import STANDARD, Rules
from sixes_server.bots.levels import Bot
from sixes_server.engine.game import Game


def play_game(bots: Sequence[Bot], deals: Random, choices: Random, rules: Rules = STANDARD) -> Game:
    game = Game(rules, dealer=0)
    while not game.face_up.over:
        game.deal(deals.sample(deck_of(rules.deck), rules.deck))
        while game.face_up.in_play:
            playable = game.playable()
            if len(playable) > 1:
                game.move(bots[game.seat](game.view(game.seat), choices))
            else:
                game.move(playable[0] if playable else None)
    return game


def wins(bot: Bot, rival: Bot, games: int, seed: int) -> Iterator[float]:
    """The bot's part of each game's win: 1, 0, or a fraction when the win is shared."""
    for number in range(games):
        deals, seat = divmod(number, STANDARD.players)
        bots = [bot if each == seat else rival for each in range(STANDARD.players)]
        game = play_game(bots, Random(f"deals {seed} {deals}"), Random(f"bots {seed} {number}"))
        winners = game.face_up.leaders
        yield (seat in winners) / len(winners)


@dataclass(frozen=True)
class Score:
    games: int
    win_share: float
    ci95: tuple[float, float]


def score(results: Sequence[float]) -> Score:
    """Games on the same deals are not independent, so each such set counts as one sample."""
    size = STANDARD.players
    share = sum(results) / len(results)
    sets = [results[first : first + size] for first in range(0, len(results), size)]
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
