"""The whole of the client's state, and the few things that any part of the core can do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile
from math import inf
from random import Random
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from sixes_client.core import effects
from sixes_client.core.address import Found
from sixes_client.core.effects import Effect
from sixes_client.core.intents import Do, Open
from sixes_client.core.preferences import Preferences
from sixes_client.core.profile import Profile
from sixes_client.core.scenes import Exit, Front, Page
from sixes_client.core.state.jobs import Asked, Purpose, Steps
from sixes_client.core.state.log import Log
from sixes_client.core.state.session import Session, Table
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.requests import Request
from sixes_protocol.text import NAME_CELLS, clean, clip, name_key

_ANSWER_SECONDS = 4.0
_LETTERS_A_SECOND = 12


class Live(ABC):
    """A page with a state of its own, such as a form or a review."""

    @abstractmethod
    def show(self, state: "State") -> Front | None:
        """Return it as it is now, or None once it no longer applies."""


# A page that is only named, by an `Open`, is made afresh each time that it is shown.
OpenPage = Open | Page | Live


class PageStack(list[OpenPage]):
    """The pages that are open over the place where the player is."""

    @property
    def top(self) -> OpenPage | None:
        return self[-1] if self else None

    def open(self, page: OpenPage | None) -> None:
        """Put a page on top. If it is open already, go back to it, to keep the stack small."""
        if page is not None:
            below = takewhile(lambda other: _identity(other) != _identity(page), self)
            self[:] = [*below, page]

    def close(self) -> None:
        del self[-1:]


def _identity(page: OpenPage) -> object:
    return page.id if isinstance(page, Page) else type(page) if isinstance(page, Live) else page


@dataclass(slots=True)
class Home:
    nearby: list[Found] = field(default_factory=list)
    used: list[Found] = field(default_factory=list)
    has_hosted_game: bool = False
    is_read: bool = False  # The next two have come from the home server.
    unfinished: list[events.UnfinishedGame] = field(default_factory=list)
    daily: events.DailyResults | None = None


@dataclass(slots=True)
class State:
    profile: Profile
    preferences: Preferences
    # Contributions to the deal come from this. Outside tests, it is the operating system's.
    chance: Random
    abilities: set[type[Effect]] = field(default_factory=set)  # The runtime can carry these out.
    now: float = 0.0
    epoch: float = 0.0  # The runtime's clock read 0 at this Unix time.
    place: Home | Session = field(default_factory=Home)
    pages: PageStack = field(default_factory=PageStack)
    log: Log = field(default_factory=Log)
    status_message: str = ""
    status_messages: int = 0
    answer_ends_at: float = inf
    bells: int = 0
    clipboard: str = ""
    copies: int = 0
    replaying: bool = False  # The player came only to replay a saved game.
    to_share: str = ""  # A challenge's result, which is printed when the program ends.
    exit: Exit | None = None
    last_request_id: int = 0  # It outlasts a session, since two can share a connection.
    # The update that is under way has asked for these.
    effects: list[Effect] = field(default_factory=list)

    @property
    def session(self) -> Session | None:
        return self.place if isinstance(self.place, Session) else None

    @property
    def here(self) -> Session:
        """The session, for a page or an action that is offered only at a server."""
        assert isinstance(self.place, Session)
        return self.place

    @property
    def table(self) -> Table | None:
        return self.place.table if isinstance(self.place, Session) else None

    @property
    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.now + self.epoch, self.profile.zone)

    @property
    def has_home(self) -> bool:
        return effects.StartServer in self.abilities and not self.replaying

    @property
    def server_keeps_settings(self) -> bool:
        return effects.SavePreferences not in self.abilities

    @property
    def language(self) -> str:
        profile = self.profile
        chosen = profile.given_language or self.preferences.language
        return chosen or profile.last_language or profile.language

    @property
    def deck(self) -> str:
        return self.preferences.deck or ("spanish" if self.language == "es" else "french")

    @property
    def own_name(self) -> str:
        """The name to ask a server for."""
        given = self.profile.given_name or ""
        login = self.profile.login
        names = map(clean, (given, self.preferences.name, login, _("Player")))
        return clip(next(filter(name_key, names)), NAME_CELLS)

    @property
    def is_named(self) -> bool:
        """Whether the player has chosen their name, and does not just go by their login."""
        return bool(self.profile.given_name or self.preferences.name)

    @property
    def return_code(self) -> str:
        return self.session.me.transfer_code if self.session and self.profile.keyless else ""

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def tell(self, answer: str, *, stays: bool = False) -> None:
        """Answer the player's last action. It goes at their next or, unless it stays, once read."""
        self.status_message = answer
        self.status_messages += bool(answer)
        seconds = _ANSWER_SECONDS + len(answer) / _LETTERS_A_SECOND
        self.answer_ends_at = self.now + seconds if answer and not stays else inf

    def prefer(self, **changes: object) -> None:
        """Change the player's settings, and store them wherever they are kept."""
        self.preferences = replace(self.preferences, **changes)
        if not self.server_keeps_settings:
            self.do(effects.SavePreferences(self.preferences))
        elif self.session:
            self.send(requests.Prefer(to_builtins(self.preferences)))

    def send(
        self, request: Request, purpose: Purpose | None = None, job: Steps[Any] | None = None
    ) -> None:
        if self.session and self.session.progress.online:
            self.last_request_id += 1
            self.session.pending.add(self.last_request_id, Asked(request, purpose, job), self.now)
            self.do(effects.Send(request, self.last_request_id))
        else:
            self.tell(complaints.not_connected())

    def send_and_close(self, request: Request) -> None:
        self.pages.clear()
        self.send(request)

    def run(
        self, job: Steps[Any], purpose: Purpose | None = None, answer: events.AnyEvent | None = None
    ) -> None:
        """Take a job as far as its next request. At its end, open any page that it returns."""
        try:
            self.send(job.send(answer) if answer else next(job), purpose, job)
        except StopIteration as end:
            self.pages.open(end.value)
        except UserError as error:
            self.tell(str(error))

    def perform(self, intent: Do) -> None:
        if intent.asks_server:
            self.run(intent.perform(self), "query")
        else:
            self.pages.open(intent.perform(self))
