"""A round as the database has it: one row, with its moves in one piece of text."""

from typing import NamedTuple

from sixes_protocol.cards import Card
from sixes_protocol.events import GameOver, MadeFor
from sixes_protocol.saved_game import PASS, SavedRound
from sixes_server.engine.game import Deal

_PASS = "-"
_BY_BOT = "*"
_HINTED = "?"
# One of these follows a bot's mark when the move was made for a person.
_MARKS: dict[MadeFor | None, str] = {None: "", "clock": "!", "away": "+"}
_STORED_AS = {".": "", "?": "?", "b": "*", "!": "*!", "+": "*+"}  # The keys are a saved game's.
_REASONS = {mark: reason for reason, mark in _MARKS.items() if reason}


def move_as_text(card: Card | None, by_bot: bool, made_for: MadeFor | None, hinted: bool) -> str:
    mark = _BY_BOT + _MARKS[made_for] if by_bot else _HINTED * hinted
    return f" {card or _PASS}{mark}"


class StoredRound(NamedTuple):
    id: int
    deal: Deal
    moves: list[Card | None]
    by_people: set[int]  # People made these moves with no hint, so these are the ones to judge.
    by_bots: set[int]
    made_for: dict[int, MadeFor]
    turn: int  # This is the number of the turn after its last move.
    moved_at: float  # This is uptime.

    @classmethod
    def read(cls, id: int, deal: Deal, moves: str, turn: int, moved_at: float) -> "StoredRound":
        stored = cls(id, deal, [], set(), set(), {}, turn, moved_at)
        for number, move in enumerate(moves.split()):
            card, by_bot, mark = move.removesuffix(_HINTED).partition(_BY_BOT)
            stored.moves.append(None if card == _PASS else card)
            if by_bot:
                stored.by_bots.add(number)
            elif not move.endswith(_HINTED):
                stored.by_people.add(number)
            if mark in _REASONS:
                stored.made_for[number] = _REASONS[mark]
        return stored


class GameSoFar(NamedTuple):
    """What it takes to carry a game on: its last round, and the chips after each earlier one."""

    round: StoredRound
    history: list[list[int]]
    result: GameOver | None


def marks_of(stored: StoredRound) -> str:
    """Return who made each move, as a saved game says it."""
    marks = dict.fromkeys(stored.by_people, ".") | dict.fromkeys(stored.by_bots, "b")
    marks |= {number: _MARKS[reason] for number, reason in stored.made_for.items()}
    return "".join(marks.get(number, _HINTED) for number in range(len(stored.moves)))


def saved_as_text(saved: SavedRound) -> str:
    """Return a saved round's moves as they are stored. One with no marks is taken as people's."""
    moves = saved.moves.upper().replace(PASS.upper(), _PASS).split()
    marks = saved.made_by or "." * len(moves)
    return "".join(f" {move}{_STORED_AS[mark]}" for move, mark in zip(moves, marks, strict=True))
