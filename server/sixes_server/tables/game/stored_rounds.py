"""A round as the database has it: one row, with its moves in one piece of text."""

from typing import NamedTuple

from sixes_protocol.cards import Card
from sixes_protocol.events import GameOver, MadeFor
from sixes_server.engine.replaying import Deal

_PASS = "-"
_BY_BOT = "*"
# One of these follows a bot's mark when the move was made for a person.
_MARKS: dict[MadeFor | None, str] = {None: "", "clock": "!", "away": "+"}
_REASONS = {mark: reason for reason, mark in _MARKS.items() if reason}


def move_as_text(card: Card | None, by_bot: bool, made_for: MadeFor | None) -> str:
    return f" {card or _PASS}{_BY_BOT if by_bot else ''}{_MARKS[made_for]}"


class StoredRound(NamedTuple):
    id: int
    deal: Deal
    moves: list[Card | None]
    by_people: set[int]  # No bot made these moves.
    made_for: dict[int, MadeFor]
    turn: int  # This is the number of the turn after its last move.
    moved_at: float  # This is uptime.

    @classmethod
    def read(cls, id: int, deal: Deal, moves: str, turn: int, moved_at: float) -> "StoredRound":
        stored = cls(id, deal, [], set(), {}, turn, moved_at)
        for number, move in enumerate(moves.split()):
            card, by_bot, mark = move.partition(_BY_BOT)
            stored.moves.append(None if card == _PASS else card)
            if not by_bot:
                stored.by_people.add(number)
            elif mark in _REASONS:
                stored.made_for[number] = _REASONS[mark]
        return stored


class GameSoFar(NamedTuple):
    """What it takes to carry a game on: its last round, and the chips after each earlier one."""

    round: StoredRound
    history: list[list[int]]
    result: GameOver | None
