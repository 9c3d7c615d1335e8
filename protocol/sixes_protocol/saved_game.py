"""A finished game as a readable file. docs/reference/saved-games.md describes the format."""

import json
from datetime import datetime, tzinfo
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from sixes_protocol.errors import InvalidGameData
from sixes_protocol.rules import Rules
from sixes_protocol.text import printable
from sixes_protocol.values import (
    Chips,
    Gain,
    Hex,
    Moment,
    Name,
    Names,
    Number,
    Part,
    Seat,
    Seats,
    Word,
)

VERSION = 1
LARGEST_FILE = 16 * 1024 * 1024
PASS = "pass"
MOST_PEOPLE = 200
Count = Annotated[int, Meta(ge=0, le=10**7)]

Cards = Annotated[str, Meta(max_length=2000)]  # Spaces stand between the cards.


class SavedRound(Struct, frozen=True):
    number: Number
    dealer: Seat
    commitment: Hex
    secret: Hex
    contributions: list[Hex | None]
    chips_before: list[Chips]
    hands: list[Cards]
    moves: Cards
    left: list[Cards]  # Without these, a last move could be swapped for another legal one.
    chips_after: list[Chips]
    # It has a mark for each move, which says who made it.
    made_by: Annotated[str, Meta(pattern=r"\A[.?b!+]{0,400}\Z")] = ""


# For each round of a daily challenge, whether each choice was good.
Marks = Annotated[list[Annotated[list[bool], Meta(max_length=18)]], Meta(max_length=3)]


class Challenge(Struct, frozen=True, omit_defaults=True):
    """How someone did in a daily challenge."""

    date: Word
    choices: Number
    good: Number
    chips: Gain
    par: Gain  # The chips that `expert` made of the same cards.
    marks: Marks = []
    again: bool = False  # It was not their first try, and so does not count.
    game: Number | None = None  # Its number, for `review`.
    late: bool = False  # It was begun after its date, and so is in no streak.


class SavedPerson(Struct, frozen=True, omit_defaults=True):
    """How someone took part. Their place and chips follow from the rounds."""

    name: Name
    seat: Seat | None  # A spectator has none.
    part: Part
    first_round: Number = 1
    last_round: Number | None = None  # They left in this round.
    choices: Count = 0
    loss: Annotated[float, Meta(ge=0, le=1e9)] = 0  # This is the sum over those choices.
    graded: Count = 0
    good: Count = 0
    you: bool = False  # They saved the game.


class SavedGame(Struct, frozen=True, kw_only=True):
    format: Literal["sixes-game"] = "sixes-game"
    version: int = VERSION
    table: Word
    ended: Moment
    rules: Rules
    names: Names
    winners: Seats
    chips: list[Chips]
    rounds: list[SavedRound]
    people: Annotated[list[SavedPerson], Meta(max_length=MOST_PEOPLE)] = []
    challenge: Challenge | None = None
    server: Name = ""  # It was played there.
    void: bool = False
    corrected: Moment = 0  # Someone last decided on `void` then, and the latest decision holds.
    finished: bool = True  # Otherwise it was given up, and its last round may stop short.


_Read = TypeVar("_Read")


class _Label(Struct):
    format: Literal["sixes-game", "sixes-games"]
    version: Annotated[int, Meta(ge=1)]


def file_stem(game: SavedGame, zone: tzinfo | None = None) -> str:
    code = "".join(filter(str.isalnum, game.table))
    return f"sixes-{code}-{datetime.fromtimestamp(game.ended, zone):%Y-%m-%d}"


def to_file(game: SavedGame) -> bytes:
    return msgspec.json.format(msgspec.json.encode(game), indent=2) + b"\n"


def from_file(saved: bytes) -> SavedGame:
    """Read a saved game, and check its form. Raises InvalidGameData with the cause.

    `audit.py` checks the game itself.
    """
    return read(as_text(saved, LARGEST_FILE), SavedGame)


def as_text(saved: bytes, largest: int) -> str:
    if len(saved) > largest:
        raise InvalidGameData(f"it is larger than {largest // 2**20} MiB")
    try:
        return saved.decode(json.detect_encoding(saved))  # PowerShell's `>` writes UTF-16.
    except UnicodeError:
        raise InvalidGameData("it is not UTF-8 text") from None


def read(text: str, kind: type[_Read]) -> _Read:
    """Read a game, or an export's first line."""
    try:
        version = msgspec.json.decode(text, type=_Label).version
        if version > VERSION:
            raise InvalidGameData(f"it is in format {version}, and needs a newer Sixes")
        return msgspec.json.decode(text, type=kind)
    except RecursionError:
        raise InvalidGameData("it is nested too deeply") from None
    except msgspec.DecodeError as fault:
        raise InvalidGameData(printable(str(fault))[:200]) from None
