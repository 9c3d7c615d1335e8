"""How far a session has got. Every stage and every transition is in this file.

    StartingServer ──► Connecting ──► Vacating ──► Arriving ──► Dealing ──► Present
                         │    ▲       ───────────────────────────────────────────
                         ▼    │                 the online stages │    ▲
                         Asking                                   ▼    │
                                                                  Offline ◄──► Asking

Any stage between `Connecting` and `Present` may be skipped. A destination is where the player has
asked to go. It is carried from stage to stage until it is reached or refused.
"""

from dataclasses import dataclass, replace
from typing import Literal, assert_never

from sixes_protocol import requests

# Destinations. None means staying where the server has the player.


@dataclass(frozen=True)
class Open:
    """Open a table or a tournament."""

    request: requests.Create | requests.Lesson | requests.Daily | requests.CreateTournament
    deal: bool = False  # The game is to start at once.
    asks_first: bool = False  # An unfinished game is offered in its place.


@dataclass(frozen=True)
class Show:
    """Open the page that answers a request."""

    request: requests.Request


@dataclass(frozen=True)
class GoTo:
    """Join or watch a table or a tournament."""

    request: requests.Join | requests.Watch
    queue: bool = False  # The table is full, so the player is to wait for a seat.


@dataclass(frozen=True)
class GoBack:
    """Return to a server of one's own that was left running."""

    code: str  # It is empty for the lobby.


@dataclass(frozen=True)
class Transfer:
    """Become the player whose transfer code this is."""

    code: str


Destination = Open | Show | GoTo | GoBack | Transfer | None
Question = Literal["name", "who", "resume", "password", "changed key"]

# Stages


@dataclass(frozen=True)
class StartingServer:
    destination: Destination
    resume: bool = False  # An unfinished game with friends is taken up without asking.


@dataclass(frozen=True)
class Connecting:
    destination: Destination
    afresh: bool = False  # Any place that the server holds is to be given up.


@dataclass(frozen=True)
class Vacating:
    """The place that the server held is being given up, and is not shown."""

    destination: Destination


@dataclass(frozen=True)
class Arriving:
    """A table or a tournament is on its way, so the lobby is not shown."""

    destination: Destination = None


@dataclass(frozen=True)
class Dealing:
    """The player has a table, and its first deal is on its way."""


@dataclass(frozen=True)
class Present:
    destination: Destination = None


Online = Vacating | Arriving | Dealing | Present


@dataclass(frozen=True)
class Offline:
    was: Online
    retry_at: float


@dataclass(frozen=True)
class Asking:
    """The player has to answer a question before the next try to connect."""

    question: Question
    then: Connecting | Offline


Stage = StartingServer | Asking | Connecting | Online | Offline


class Progress:
    """A session's stage. A method that does not apply to the current stage changes nothing."""

    __slots__ = ("_stage",)

    def __init__(self, stage: StartingServer | Connecting) -> None:
        self._stage: Stage = stage

    @property
    def stage(self) -> Stage:
        return self._stage

    @property
    def online(self) -> bool:
        return isinstance(self._stage, Online)

    @property
    def signed_in(self) -> bool:
        """Whether the server has let the player in, though the link may be down now."""
        return isinstance(self._past_questions, Online | Offline)

    @property
    def arriving(self) -> bool:
        """Whether the player has yet to reach the place that they are going to."""
        return not isinstance(self._without_breaks, Present)

    @property
    def destination(self) -> Destination:
        stage = self._without_breaks
        return None if isinstance(stage, Dealing) else stage.destination

    @property
    def _past_questions(self) -> StartingServer | Connecting | Online | Offline:
        return self._stage.then if isinstance(self._stage, Asking) else self._stage

    @property
    def _without_breaks(self) -> StartingServer | Connecting | Online:
        stage = self._past_questions
        return stage.was if isinstance(stage, Offline) else stage

    # On the way to the server

    def server_started(self, *, unfinished: bool, left_at: str | None) -> None:
        match self._stage:
            case StartingServer() if left_at is not None:
                self._stage = Connecting(GoBack(left_at))
            case StartingServer(destination, resume=True):
                self._stage = Connecting(destination)
            case StartingServer(Open(requests.Create()) as destination) if unfinished:
                self._stage = Asking("resume", Connecting(destination))
            case StartingServer(destination):
                self._stage = Connecting(destination, afresh=True)

    def ask(self, question: Question) -> None:
        stage = self._past_questions
        if isinstance(stage, Online):
            self._stage = Asking(question, Offline(stage, retry_at=0))
        elif isinstance(stage, Connecting | Offline):
            self._stage = Asking(question, stage)

    def answered(self) -> None:
        if isinstance(self._stage, Asking):
            self._stage = self._stage.then

    def chose_new_game(self) -> None:
        if isinstance(self._stage, Asking) and isinstance(self._stage.then, Connecting):
            self._stage = replace(self._stage.then, afresh=True)

    def gave_transfer_code(self, code: str) -> None:
        if isinstance(self._past_questions, Connecting):
            self._stage = Connecting(Transfer(code))

    def player_refused(self) -> None:
        if isinstance(self._stage, Connecting) and isinstance(self._stage.destination, Transfer):
            self._stage = Connecting(None)

    def welcomed(self, places: set[str], *, claimed: bool) -> None:
        """The server has let the player in, and holds their place under these codes."""
        match self._without_breaks:
            case Connecting(destination, afresh=True) | Vacating(destination) if places:
                self._stage = Vacating(destination)
            case Dealing():
                self._stage = Dealing() if places else Present()
            case StartingServer() | Connecting() | Vacating() | Arriving() | Present():
                self._arrive(None if claimed else self.destination, places)
            case unknown:
                assert_never(unknown)

    def _arrive(self, destination: Destination, places: set[str]) -> None:
        match destination:
            case Open(requests.Daily()):  # The server knows whether that is the place held.
                self._stage = Arriving(destination)
            case Open(deal=True) if places:  # The table is open already.
                self._stage = Dealing()
            case Open() | GoBack() if places:
                self._stage = Arriving()
            case GoTo(request) if request.table in places:
                self._stage = Arriving()
            case None | GoBack("") if not places:
                self._stage = Present()
            case _:
                self._stage = Arriving(destination)

    # At the server

    def vacated(self) -> None:
        if isinstance(self._stage, Vacating):
            self._arrive(self._stage.destination, places=set())

    def set_destination(self, destination: Destination) -> None:
        if isinstance(self._stage, Arriving | Present):
            self._stage = replace(self._stage, destination=destination)

    def going_back(self, destination: GoTo) -> None:
        """The server has not kept a spectator's place, so it has to be asked for again."""
        if isinstance(self._stage, Arriving | Present) and self.destination is None:
            self._stage = Arriving(destination)

    def reached(
        self, code: str, *, is_answer: bool, is_table: bool = True, is_waiting_room: bool = False
    ) -> Destination:
        """A table or a tournament has been shown. Return the destination reached, if any.

        It is the answer if it is new to the player, and the server has dealt with their request.
        """
        destination = self.destination
        match self._stage, destination:
            case Dealing(), _ if is_table:
                self._stage = Dealing() if is_waiting_room else Present()
            case Arriving() | Present(), Open(deal=deal) if is_answer:
                self._stage = Dealing() if deal and is_waiting_room else Present()
                return destination
            case Arriving() | Present(), GoTo(request) if request.table == code:
                self._stage = Present()
                return destination
            case Arriving() | Present(), GoBack():
                self._stage = Present()
            case Arriving(), _:  # It is the place that was held, and not the destination.
                self._stage = Present(destination)
        return None

    def clear_destination(self) -> None:
        """The destination has been refused, or given up."""
        if isinstance(self._stage, Arriving | Dealing | Present):
            self._stage = Present()

    def lost_link(self, retry_at: float) -> None:
        stage = self._stage.was if isinstance(self._stage, Offline) else self._stage
        if isinstance(stage, Online):
            self._stage = Offline(stage, retry_at)
