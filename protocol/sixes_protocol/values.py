"""The kinds of value that messages and saved games are made of.

The bounds are wide of anything honest. They keep a hostile server or file from making a client
count to a billion.
"""

from typing import Annotated, Literal

from msgspec import Meta

from sixes_protocol.cards import Card
from sixes_protocol.rules import MOST_PLAYERS

Seat = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
Chips = Annotated[int, Meta(ge=0, le=100 * MOST_PLAYERS)]
Gain = Annotated[int, Meta(gt=-(2**53), lt=2**53)]  # This is chips won less chips lost.
# This is the chips that a choice gave away, on average.
Loss = Annotated[float, Meta(ge=0, le=1000)]
Number = Annotated[int, Meta(ge=0, lt=2**53)]
PlayerId = Number  # It is permanent at one server. A message leaves it out where it is 0.
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Moment = Annotated[int, Meta(ge=0, le=2**34)]  # It counts seconds since 1970.
Name = Annotated[str, Meta(max_length=400)]
Word = Annotated[str, Meta(max_length=40)]
Sentence = Annotated[str, Meta(max_length=4096)]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Hand = Annotated[list[Card], Meta(max_length=18)]
Names = Annotated[list[Name], Meta(max_length=MOST_PLAYERS)]
Seats = Annotated[list[Seat], Meta(max_length=MOST_PLAYERS)]
# Each card's worth is in chips, against the best card.
Worths = dict[Card, Annotated[float, Meta(ge=-1000, le=0)]]
Preferences = Annotated[dict[Word, Name | bool | int], Meta(max_length=16)]
FORGOTTEN_NAME = "?"  # It stands in old games for a player whose record has been deleted.
BOT_NAMES = ("Lola", "Paco", "Inma", "Chema", "Pilar", "Nico", "Charo")

# How someone took part in a game. docs/reference/scores.md says what each counts as.
Part = Literal[
    "played", "stood_in", "left", "absent", "shared", "unfinished", "watched", "lesson", "playing"
]
COUNTED: tuple[Part, ...] = "played", "stood_in", "left"
Phase = Literal["waiting", "playing", "over"]
TournamentPhase = Literal["waiting", "playing", "between", "over"]
