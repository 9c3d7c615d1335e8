"""Ranking any number of bots. Each plays as many games, at tables that are drawn at random."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from sixes_server.arena import pool
from sixes_server.arena.contest import Score, score
from sixes_server.arena.pool import Failure, Match, Played, Terms

_TABLES_A_BATCH = 10

# It is told how many games have been played, and how many there are in all.
Progress = Callable[[int, int], None]


@dataclass
class League:
    terms: Terms
    games: int  # Each bot plays this many, rounded up to whole turns round a table.
    played: list[Played] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    @property
    def _tables_each(self) -> int:
        return -(-self.games // self.terms.rules.players)

    def play(self, progress: Progress, dropped: Callable[[Failure], None]) -> None:
        """Play all the games.

        When a bot fails, its games are struck out, and the others make them up.
        """
        while batches := self._draw():
            total = len(self.played) + sum(map(len, batches))
            progress(len(self.played), total)
            for outcome in pool.outcomes(self.terms, batches, pool.cores()):
                if isinstance(outcome, Failure):
                    self.failures.append(outcome)
                    dropped(outcome)
                    self.played = [it for it in self.played if outcome.bot not in it.match.line_up]
                else:
                    self.played += outcome
                    progress(len(self.played), total)

    def _draw(self) -> list[list[Match]]:
        """Return batches of the games that are still needed. Each table has deals of its own."""
        players = self.terms.rules.players
        rng = Random(f"{self.terms.seed} {len(self.failures)}")
        tables = {bot: len(shares) // players for bot, shares in self._shares().items()}
        number = self.played[-1].match.number + 1 if self.played else 0
        matches = []
        while tables and min(tables.values()) < self._tables_each:
            line_up = _draw_table(tables, players, rng)
            matches += [Match(number + turn, line_up) for turn in range(players)]
            number += players
        size = _TABLES_A_BATCH * players
        return [matches[first : first + size] for first in range(0, len(matches), size)]

    def _shares(self) -> dict[int, list[float]]:
        """Return each bot's parts of the wins, with those of one seat at one table together."""
        players = self.terms.rules.players
        shares: dict[int, list[float]] = {bot: [] for bot in range(len(self.terms.entries))}
        for failure in self.failures:
            del shares[failure.bot]
        for first in range(0, len(self.played), players):
            games = self.played[first : first + players]
            for place, bot in enumerate(games[0].match.line_up):
                shares[bot] += [game.shares[place] for game in games]
        return shares

    def ranking(self) -> list[tuple[str, Score]]:
        """Return the best first. A game in which a bot only filled a seat is not counted for it."""
        players = self.terms.rules.players
        scores = [
            (self.terms.entries[bot].name, score(shares[: self._tables_each * players], players))
            for bot, shares in self._shares().items()
        ]
        return sorted(scores, key=lambda each: -each[1].win_share)


def _draw_table(tables: dict[int, int], players: int, rng: Random) -> tuple[int, ...]:
    """Seat those who have sat least, and count it. Too few bots take more than one seat each."""
    line_up: list[int] = []
    while len(line_up) < players:
        order = sorted(tables, key=lambda bot: (tables[bot], rng.random()))
        for bot in order[: players - len(line_up)]:
            line_up.append(bot)
            tables[bot] += 1
    rng.shuffle(line_up)
    return tuple(line_up)
