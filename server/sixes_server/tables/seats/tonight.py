"""Tonight's score at one table. It is a copy of what the ledger says, and only `id` is stored."""

from collections.abc import Iterable

from msgspec import Struct

from sixes_protocol import events
from sixes_protocol.values import COUNTED
from sixes_server.results.ledger import Result, Results, as_sent


class Tonight(Struct, dict=True):
    id: int = 0  # The table's rows in the ledger have this as their `evening`.

    def __post_init__(self) -> None:
        self.night = 0
        self.scores: dict[int, events.Score] = {}  # Whoever played last comes last.

    def go_on_from(self, other: "Tonight") -> None:
        self.id = other.id
        self.night = other.night
        self.scores = dict(other.scores)

    def recount(self, results: Results) -> bool:
        """Take what the ledger says, and return whether that is any different."""
        before = self.scores
        self.scores = {}
        self.add(results.tonight, results.night)
        return self.scores != before

    def add(self, results: Iterable[Result], night: int) -> None:
        if night != self.night:
            self.scores = {}
            self.night = night
        for player, name, _stage, score in results:
            if score.part in COUNTED:
                old = self.scores.pop(player, events.Score(name, 0, 0, 0))
                sums = old.games + 1, old.wins + (score.place == 1), old.chips + score.chips
                self.scores[player] = events.Score(name, *sums, player=player)

    def best_first(self, receiver: int | None, night: int) -> list[events.Score]:
        """Return the rows as they are sent to the player with this id."""
        latest = list(self.scores.values())[-events.MOST_TONIGHT :] if night == self.night else []
        rows = as_sent(latest, receiver)
        return sorted(rows, key=lambda row: (-row.wins, -row.chips, row.games, row.name))
