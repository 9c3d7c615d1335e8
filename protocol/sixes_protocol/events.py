"""What a server may send. docs/protocol.md describes each message.

The bounds are wide of anything an honest server sends; they keep a hostile one from making a
client count to a billion.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sixes_protocol.cards import Card
from sixes_protocol.rules import MOST_PLAYERS, Rules

TABLES_A_PAGE = 100

Seat = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
Chips = Annotated[int, Meta(ge=0, le=100 * MOST_PLAYERS)]
Number = Annotated[int, Meta(ge=0, lt=2**53)]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Name = Annotated[str, Meta(max_length=400)]
Word = Annotated[str, Meta(max_length=40)]
Sentence = Annotated[str, Meta(max_length=4096)]
Hand = Annotated[list[Card], Meta(max_length=18)]
Names = Annotated[list[Name], Meta(max_length=MOST_PLAYERS)]
Seats = Annotated[list[Seat], Meta(max_length=MOST_PLAYERS)]
Phase = Literal["waiting", "playing", "over"]


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class Welcome(Event, frozen=True, tag="welcome"):
    protocol: int
    name: Name
    token: Sentence
    table: Word | None = None


class Listing(Struct, frozen=True):
    code: Word
    phase: Phase
    names: Names
    free: Annotated[int, Meta(ge=0, le=MOST_PLAYERS)]
    bots: Annotated[int, Meta(ge=0, le=MOST_PLAYERS)] = 0


class Tables(Event, frozen=True, tag="tables"):
    tables: Annotated[list[Listing], Meta(max_length=TABLES_A_PAGE)]
    more: bool


class Dealt(Event, frozen=True, tag="dealt"):
    round: Number
    dealer: Seat
    hand: Hand
    chips: list[Chips]
    pot: Chips


class Turn(Event, frozen=True, tag="turn"):
    turn: Number
    seat: Seat
    seconds: Seconds | None = None
    playable: Hand | None = None


class Played(Event, frozen=True, tag="played"):
    seat: Seat
    card: Card


class Passed(Event, frozen=True, tag="passed"):
    seat: Seat
    paid: Chips


class RoundOver(Event, frozen=True, tag="round_over"):
    winner: Seat
    pot: Chips
    chips: list[Chips]
    hands: list[Hand]


class GameOver(Event, frozen=True, tag="game_over"):
    winners: Seats
    chips: list[Chips]
    names: Names = []  # as they were at the end, whoever has left since


class Said(Event, frozen=True, tag="chat"):
    name: Name
    text: Sentence


class Spectator(Struct, frozen=True):
    name: Name
    seat: Seat | None  # the bot's seat that they take at the next deal


class Status(Event, frozen=True, tag="status"):
    """What changes around a game without changing who plays it."""

    paused: Literal["break", "absent"] | None = None
    offline: Seats = []
    spectators: Annotated[list[Spectator], Meta(max_length=1000)] = []


class Occupant(Struct, frozen=True):
    name: Name
    chips: Chips
    cards: Annotated[int, Meta(ge=0, le=18)]
    bot: bool
    away: bool
    level: Word | None = None


class Move(Struct, frozen=True, gc=False):
    seat: Seat
    card: Card | None
    paid: Chips = 0


class Table(Event, frozen=True, tag="table"):
    code: Word
    phase: Phase
    seat: Seat | None
    host: Seat
    rules: Rules
    seats: list[Occupant | None]
    round: Number
    dealer: Seat
    pot: Chips
    hand: Hand
    moves: Annotated[list[Move], Meta(max_length=52 * MOST_PLAYERS)]
    private: bool = False
    turn_seconds: Seconds | None = None
    pace: Seconds | None = None
    status: Status | None = None
    chat: Annotated[list[Said], Meta(max_length=1000)] = []
    history: list[list[Chips]] = []  # everyone's chips after each round
    round_over: RoundOver | None = None
    game_over: GameOver | None = None


class Left(Event, frozen=True, tag="left"):
    reason: Word | None = None  # none when the player asked to leave


class Notice(Event, frozen=True, tag="notice"):
    code: Word
    message: Sentence


class Error(Event, frozen=True, tag="error"):
    code: Word
    message: Sentence


class Ping(Event, frozen=True, tag="ping"):
    pass


class Pong(Event, frozen=True, tag="pong"):
    pass
