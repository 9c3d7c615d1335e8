"""The score of all the games at one table."""

from msgspec import Struct
from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.text import shared_names
from sixes_server.players.players import Player


class Score(Struct, frozen=True):
    """One player's games at one table."""

    name: str
    games: int = 0
    wins: int = 0
    chips: int = 0


class Tonight(Struct):
    scores: dict[int, Score] = {}  # Its keys are players' ids, and whoever played last comes last.

    def count(self, player: Player, won: bool, chips: int) -> None:
        self._add(player.id, Score(player.name, 1, int(won), chips))

    def uncount(self, id: int, won: bool, chips: int) -> None:
        """Take back one of a player's games."""
        score = self.scores.get(id)
        if score and score.games > 1 and score.wins >= won:
            self._add(id, Score(score.name, -1, -int(won), -chips))

    def pass_on(self, id: int, to: int) -> None:
        if score := self.scores.pop(id, None):
            self._add(to, replace(score, name=self.scores.get(to, score).name))

    def rename(self, player: Player) -> None:
        if score := self.scores.get(player.id):
            self.scores[player.id] = replace(score, name=player.name)

    def forget(self, id: int) -> None:
        self.scores.pop(id, None)

    def best_first(self, receiver: int | None) -> list[events.Score]:
        """Return the rows as they are sent to the player with this id."""
        shared = shared_names(score.name for score in self.scores.values())
        rows = [
            events.Score(
                score.name,
                score.games,
                score.wins,
                score.chips,
                you=id == receiver,
                player=id if score.name in shared else 0,
            )
            for id, score in self.scores.items()
        ]
        return sorted(rows, key=lambda row: (-row.wins, -row.chips, row.games, row.name))

    def _add(self, id: int, more: Score) -> None:
        old = self.scores.pop(id, Score(more.name))
        self.scores[id] = replace(
            more,
            games=old.games + more.games,
            wins=old.wins + more.wins,
            chips=old.chips + more.chips,
        )
        if len(self.scores) > events.MOST_TONIGHT:
            del self.scores[next(iter(self.scores))]
