"""One bot against its rivals, on the same deals from every seat."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import TypeVar

from sixes_protocol.rules import STANDARD, Rules
from sixes_server.bots.levels import Bot
from sixes_server.simulation import Simulation

_Rival = TypeVar("_Rival")


def around_the_table(rivals: Sequence[_Rival], rules: Rules) -> list[_Rival]:
    """A rival for each other seat, from the bot's left. Too few are taken again in turn."""
    return list(islice(cycle(rivals), rules.players - 1))


def wins(
    bot: Bot, rivals: Sequence[Bot], games: int, seed: int, rules: Rules = STANDARD
) -> Iterator[float]:
    """The bot's part of each game's win: 1, 0, or a fraction when the win is shared."""
    line_up = [bot, *around_the_table(rivals, rules)]
    for number in range(games):
        deals, seat = divmod(number, rules.players)
        game = Simulation(rules, seed=f"{seed} {deals}")
        by_seat = [line_up[each - seat] for each in range(rules.players)]
        _play_out(game, by_seat, Random(f"{seed} {number}"))
        yield (seat in game.winners) / len(game.winners)


def _play_out(game: Simulation, bots: Sequence[Bot], rng: Random) -> None:
    while not game.over:
        view = game.view(game.seat)
        game.move(bots[view.seat](view, rng) if view.playable else None)
