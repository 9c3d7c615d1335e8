"""What the lobby hands to the journal, and gets back after a restart."""

from msgspec import Struct

from sixes_protocol.cards import Card
from sixes_protocol.events import GameOver
from sixes_protocol.requests import Level
from sixes_protocol.rules import Rules


class Setup(Struct, frozen=True):
    """What a table is created with."""

    rules: Rules
    private: bool
    turn_seconds: float
    pace: float
    bots: Level
    origin: str  # the creator's address, for the limit on tables


class Sitting(Struct, frozen=True):
    name: str
    player: str | None
    level: Level


class PlayerSeen(Struct, frozen=True):
    player: str
    name: str


class TableSet(Struct, frozen=True):
    code: str
    setup: Setup
    seats: list[Sitting | None]
    owner: int
    on_break: bool
    turn: int
    game: int | None


class TableClosed(Struct, frozen=True):
    code: str


class GameBegun(Struct, frozen=True):
    game: int
    code: str
    rules: Rules
    private: bool


class RoundDealt(Struct, frozen=True):
    round: int
    game: int
    number: int
    dealer: int
    chips: list[int]  # before any ante
    deck: list[Card]
    turn: int


class MoveMade(Struct, frozen=True, gc=False):
    round: int
    card: Card | None
    turn: int


class GameEnded(Struct, frozen=True):
    game: int
    result: GameOver | None  # none if it was abandoned


Fact = PlayerSeen | TableSet | TableClosed | GameBegun | RoundDealt | MoveMade | GameEnded


class SavedGame(Struct, frozen=True):
    """Enough to carry on: the last round, and the chips after each earlier one."""

    dealt: RoundDealt
    moves: list[Card | None]
    history: list[list[int]]
    result: GameOver | None


class SavedTable(Struct, frozen=True):
    table: TableSet
    game: SavedGame | None
    idle_seconds: float
