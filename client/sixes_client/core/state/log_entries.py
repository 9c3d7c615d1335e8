"""The things that a log can hold. They are data, and `log_words.py` puts them into words."""

from typing import Literal

from msgspec import Struct

from sixes_client.core.scenes import Verdict
from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.options import TableOptions

Deed = Literal[
    "arrives", "sits", "watches", "leaves", "drops", "reconnects", "goes away", "is back",
    "is ready", "hosts",
]  # fmt: skip
Turning = Literal[
    "reconnected", "paused", "resumed", "seat free", "seat free in a game", "crowded"
]  # fmt: skip


class _Happening(Struct, frozen=True):
    pass


class Chat(_Happening, frozen=True):
    name: str
    text: str


class NotSent(_Happening, frozen=True):
    text: str


class Told(_Happening, frozen=True):
    news: events.News
    in_the_menu: bool = False  # An invitation is accepted from the menu, and not from the lobby.


class Noticed(_Happening, frozen=True):
    notice: events.Notice


class Turned(_Happening, frozen=True):
    """The state of the table or of the link has changed."""

    what: Turning


class Person(_Happening, frozen=True):
    name: str
    deed: Deed


class Renamed(_Happening, frozen=True):
    old: str
    new: str


class Claimed(_Happening, frozen=True):
    newcomer: str
    holder: str
    host_may_give: bool


class Entered(_Happening, frozen=True):
    names: list[str]
    withdrew: bool = False


class OptionsChanged(_Happening, frozen=True):
    before: TableOptions
    after: TableOptions


class GamesChanged(_Happening, frozen=True):
    games: int


class Dealt(_Happening, frozen=True):
    round: int
    dealer: str


class Moved(_Happening, frozen=True):
    move: events.Move
    name: str
    mine: bool
    made_for: str | None  # Why a bot made it, if it was a person's.


class RoundWon(_Happening, frozen=True):
    name: str
    mine: bool
    by_bot: bool  # A bot played the last card for that person.
    card: Card
    pot: int
    penalty: int


class SuddenDeath(_Happening, frozen=True):
    pass


class LeftHolding(_Happening, frozen=True):
    name: str
    chips: int
    cards: list[Card]
    mine: bool


class LessonOver(_Happening, frozen=True):
    won: bool


class DealChecked(_Happening, frozen=True):
    verdict: Verdict


Happening = (
    Chat | NotSent | Told | Noticed | Turned | Person | Renamed | Claimed | Entered
    | OptionsChanged | Dealt | Moved | RoundWon | SuddenDeath | LeftHolding | LessonOver
    | DealChecked | GamesChanged
)  # fmt: skip
