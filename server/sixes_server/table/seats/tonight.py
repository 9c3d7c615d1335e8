"""The score of all the games at one table."""

from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.players import Player
from sixes_server.store.facts import Score


class Tonight:
    __slots__ = ("scores",)

    def __init__(self) -> None:
        self.scores: dict[str, Score] = {}  # by player's id; whoever played last comes last

    def count(self, player: Player, won: bool, chips: int) -> None:
        self._add(player.id, Score(player.name, 1, int(won), chips))

    def follow(self, id: str, to: str) -> None:
        if score := self.scores.pop(id, None):
            self._add(to, score)

    def forget(self, id: str) -> None:
        self.scores.pop(id, None)

    def best_first(self) -> list[events.Score]:
        ranked = sorted(self.scores.values(), key=lambda s: (-s.wins, -s.chips, s.games, s.name))
        return [events.Score(each.name, each.games, each.wins, each.chips) for each in ranked]

    def _add(self, id: str, more: Score) -> None:
        old = self.scores.pop(id, Score(more.name))
        self.scores[id] = replace(
            more,
            games=old.games + more.games,
            wins=old.wins + more.wins,
            chips=old.chips + more.chips,
        )
        if len(self.scores) > events.MOST_TONIGHT:
            del self.scores[next(iter(self.scores))]
