"""The things that a log can hold. They are data, and `log_words.py` puts them into words."""

from typing import Literal

from msgspec import Struct

from sixes_client.core.scenes import Verdict
from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.options import TableOptions

PersonAction = Literal[
    "arrives", "sits", "watches", "leaves", "drops", "reconnects", "goes away", "is back",
    "is ready", "hosts",
]  # fmt: skip
StateChange = Literal[
    "reconnected", "paused", "resumed", "seat free", "seat free in a game", "crowded"
]  # fmt: skip


class _LogEntry(Struct, frozen=True):
    pass


class Chat(_LogEntry, frozen=True):
    name: str
    text: str


class NotSent(_LogEntry, frozen=True):
    text: str


class Notified(_LogEntry, frozen=True):
    notification: events.Notification
    in_the_menu: bool = False  # An invitation is accepted from the menu, and not from the lobby.


class ServerNotice(_LogEntry, frozen=True):
    notice: events.Notice


class StateChanged(_LogEntry, frozen=True):
    """The state of the table or of the link has changed."""

    what: StateChange


class Person(_LogEntry, frozen=True):
    name: str
    action: PersonAction


class Renamed(_LogEntry, frozen=True):
    old: str
    new: str


class Claimed(_LogEntry, frozen=True):
    newcomer: str
    holder: str
    host_may_give: bool


class Entered(_LogEntry, frozen=True):
    names: list[str]
    withdrew: bool = False


class OptionsChanged(_LogEntry, frozen=True):
    before: TableOptions
    after: TableOptions


class GamesChanged(_LogEntry, frozen=True):
    games: int


class Dealt(_LogEntry, frozen=True):
    round: int
    dealer: str


class Moved(_LogEntry, frozen=True):
    move: events.Move
    name: str
    mine: bool
    made_for: str | None  # Why a bot made it, if it was a person's.


class RoundWon(_LogEntry, frozen=True):
    name: str
    mine: bool
    by_bot: bool  # A bot played the last card for that person.
    card: Card
    pot: int
    penalty: int


class SuddenDeath(_LogEntry, frozen=True):
    pass


class LeftHolding(_LogEntry, frozen=True):
    name: str
    chips: int
    cards: list[Card]
    mine: bool


class LessonOver(_LogEntry, frozen=True):
    won: bool


class DealChecked(_LogEntry, frozen=True):
    verdict: Verdict


LogEntry = (
    Chat | NotSent | Notified | ServerNotice | StateChanged | Person | Renamed | Claimed | Entered
    | OptionsChanged | Dealt | Moved | RoundWon | SuddenDeath | LeftHolding | LessonOver
    | DealChecked | GamesChanged
)  # fmt: skip
