"""A finished game as a readable file. docs/reference/saved-games.md describes the format."""

import json
from datetime import datetime, tzinfo
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from sixes_protocol.errors import InvalidGameData
from sixes_protocol.rules import Rules
from sixes_protocol.text import printable
from sixes_protocol.values import Chips, Hex, Moment, Names, Number, Seat, Seats, Word

VERSION = 1
LARGEST_FILE = 16 * 1024 * 1024
PASS = "pass"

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


class _Label(Struct):
    format: Literal["sixes-game"]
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
    if len(saved) > LARGEST_FILE:
        raise InvalidGameData(f"it is larger than {LARGEST_FILE // 2**20} MiB")
    try:
        text = saved.decode(json.detect_encoding(saved))  # PowerShell's `>` writes UTF-16.
        version = msgspec.json.decode(text, type=_Label).version
        if version > VERSION:
            raise InvalidGameData(f"it is in format {version}, and needs a newer Sixes")
        return msgspec.json.decode(text, type=SavedGame)
    except UnicodeError:
        raise InvalidGameData("it is not UTF-8 text") from None
    except RecursionError:
        raise InvalidGameData("it is nested too deeply") from None
    except msgspec.DecodeError as fault:
        raise InvalidGameData(printable(str(fault))[:200]) from None
