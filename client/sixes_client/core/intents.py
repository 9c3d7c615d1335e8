"""What a player can mean. Front ends send these, and scenes offer them.

A front end may make up those in `Direct` at any time. Any other is heeded only while the scene
offers it, so neither a late tap nor a forged one can do what the player could not do now.
"""

from collections.abc import Callable
from inspect import isgeneratorfunction
from typing import Any, Literal, Self, TypeVarTuple

from msgspec import Struct

from sixes_client.core.address import Address
from sixes_protocol import requests
from sixes_protocol.cards import Card
from sixes_protocol.ideas import Idea
from sixes_protocol.values import Word

PageName = Literal[
    "address", "code", "continue", "controls", "figures", "friends", "help", "invite", "last game",
    "learn", "leave", "menu", "more options", "move", "people", "person", "score", "settings",
    "someone else", "who", "tournament", "entrants", "watch", "remove entrant", "stand in",
    "end tournament",
]  # fmt: skip
Opening = requests.Create | requests.Lesson | requests.Daily | requests.CreateTournament
Value = str | bool | int | float
_Arguments = TypeVarTuple("_Arguments")


class _Intent(Struct, frozen=True, tag=True):
    pass


# At any time


class Play(_Intent, frozen=True):
    """Play a card. Out of turn, one that fits is chosen to go next, or is taken back if it was."""

    card: Card | None  # None pays for a forced pass.
    turn: int | None  # This is the turn that the player saw, so a doubled tap plays one card.


class AskForHint(_Intent, frozen=True):
    pass


class Say(_Intent, frozen=True):
    """Send a chat line.

    A front end whose own link can break gives a key and a room, and may then send it twice.
    """

    text: str
    key: Word = ""
    room: Word | None = None  # The scene's `room` when the line was typed.


class ChatRead(_Intent, frozen=True):
    """The chat is in sight, on a front end that can hide it."""


class Answer(_Intent, frozen=True):
    question: str  # This is the question's name.
    text: str


class StandIn(_Intent, frozen=True):
    """Let a bot play this seat, or take it back."""

    wanted: bool


class Hurry(_Intent, frozen=True):
    """Make the bots one step faster, or slower."""

    faster: bool


class GoOn(_Intent, frozen=True):
    """The round's result has been read."""


class ToHand(_Intent, frozen=True):
    """Put away whatever covers the table."""


class Step(_Intent, frozen=True):
    """Step through a review."""

    moves: int = 0
    rounds: int = 0


class NextMistake(_Intent, frozen=True):
    pass


class TryAgain(_Intent, frozen=True):
    """Go back to the choice that a review shows."""


class Choose(_Intent, frozen=True):
    """Answer a puzzle. It is not `Play`, so that no late tap can reach a game in play."""

    card: Card


class BeTerse(_Intent, frozen=True):
    wanted: bool


class Interrupt(_Intent, frozen=True):
    """Quit, and if that has just been asked about, be sure."""


class Dismiss(_Intent, frozen=True):
    """A notification has been read."""

    number: int


class DismissStatusMessage(_Intent, frozen=True):
    pass


# While a scene offers them


class Action(Struct, frozen=True, dict=True):
    """Something that carries its own function. Only its fields reach a front end."""

    name: str

    def doing(self, action: Callable[..., object], *arguments: object) -> Self:
        vars(self).update(action=action, arguments=arguments)
        return self

    def perform(self, state: Any, *more: object) -> Any:
        return vars(self)["action"](state, *vars(self)["arguments"], *more)

    @property
    def asks_server(self) -> bool:
        return isgeneratorfunction(vars(self)["action"])


class Do(Action, _Intent, frozen=True):
    pass


def do(action: Callable[[Any, *_Arguments], object], *arguments: *_Arguments) -> Do:
    """Offer `action(state, *arguments)`. It may return a page to open, and it may be a job."""
    name = f"{action.__module__.rpartition('.')[2]}.{action.__name__}{arguments}"
    return Do(name).doing(action, *arguments)


class Change(Do, frozen=True):
    """Give a field a value."""

    value: Value


class Send(Do, frozen=True):
    """Make a request that acts at once, and so leads to no page."""


class Open(_Intent, frozen=True):
    page: PageName
    about: str = ""  # The name of the person whose page it is.


class Back(_Intent, frozen=True):
    pass


class Leave(_Intent, frozen=True):
    what: Literal["table", "tournament", "server"]


class Quit(_Intent, frozen=True):
    pass


class SitDown(_Intent, frozen=True):
    """Go to a table on the server that is being visited or, with none, on a private one."""

    request: Opening | requests.Join | requests.Watch
    start: bool = False  # The cards are dealt at once.


class Host(_Intent, frozen=True):
    table: requests.Create
    resume: bool = False  # An unfinished game is taken up without asking, if it is still there.


class JoinServer(_Intent, frozen=True):
    address: Address | None  # None is the server whose gateway this is.
    code: str = ""


class TrustServer(_Intent, frozen=True):
    """Send the password, though the server's key has changed."""


class Practise(_Intent, frozen=True):
    """Show the first position, or the next."""

    idea: Idea | None = None


class Copy(_Intent, frozen=True):
    text: str


Direct = (
    Play | AskForHint | Say | ChatRead | Answer | StandIn | Hurry | GoOn | Step | NextMistake
    | Interrupt | DismissStatusMessage | ToHand | BeTerse | TryAgain | Choose | Dismiss
)  # fmt: skip

Intent = (
    Direct | Do | Change | Send | Open | Back | Leave | Quit | SitDown | Host | JoinServer
    | TrustServer | Practise | Copy
)  # fmt: skip
