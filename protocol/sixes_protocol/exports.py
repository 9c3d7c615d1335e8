"""Many games in one file: a line of JSON about them, and then a line for each.

A damaged line thus costs one game. docs/reference/saved-games.md describes the format.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from sixes_protocol.saved_game import VERSION, SavedGame
from sixes_protocol.values import Moment, Name, Number

LARGEST_FILE = 256 * 1024 * 1024
INBOX = "inbox"  # A home server takes in the exports that it finds in this folder of its own.

# Each list has the names of one person, the usual one first. The exporter's list is the first.
People = Annotated[list[Annotated[list[Name], Meta(max_length=100)]], Meta(max_length=1000)]
# It has when each name was last joined to another or parted from it. The latest decision holds.
Corrected = Annotated[dict[Name, Moment], Meta(max_length=10_000)]
Whose = Literal["copy", "mine", "theirs"]


class Header(Struct, frozen=True, kw_only=True):
    format: Literal["sixes-games"] = "sixes-games"
    version: int = VERSION
    games: Number = 0
    people: People = []
    corrected: Corrected = {}
    whose: Whose | None = None  # It is heeded only in the inbox, where None is for home to decide.


def to_file(header: Header, games: Sequence[SavedGame]) -> bytes:
    return msgspec.json.Encoder().encode_lines([replace(header, games=len(games)), *games])
