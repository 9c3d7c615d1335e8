"""How far a session has got.

A destination is where the player has asked to go. It is kept through questions and breaks, until it
is reached or refused.
"""

from dataclasses import dataclass
from typing import Literal

from sixes_client.core.intents import Do, Opening
from sixes_protocol import requests


@dataclass(frozen=True)
class Open:
    """Open a table or a tournament."""

    request: Opening
    deal: bool = False  # The game is to start at once.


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


# A `Do` leads to a page, and None means staying where the server has the player.
Destination = Open | GoTo | GoBack | Transfer | Do | None
Question = Literal["name", "who", "resume", "password", "changed key"]


@dataclass(slots=True)
class Progress:
    destination: Destination = None
    vacating: bool = False  # Any place that the server holds is given up first, and is not shown.
    question: Question | None = None  # It has to be answered before the next try to connect.
    signed_in: bool = False  # The server has let the player in, though the link may be down now.
    online: bool = False
    retry_at: float = 0.0
    arriving: bool = True  # A table or a tournament is on its way, so the lobby is not shown.
    dealing: bool = False  # The player has a table, and its first deal is on its way.

    def ask(self, question: Question) -> None:
        self.question = question
        self.online = False

    def welcomed(self, places: set[str], *, claimed: bool = False) -> None:
        """The server has let the player in, and holds their place under these codes."""
        self.signed_in = self.online = True
        self.question = None
        self.vacating &= bool(places)
        if self.vacating:
            return
        self.arriving = bool(places)
        self.dealing &= bool(places)
        match None if claimed else self.destination:
            case Open(requests.Daily()):  # The server knows whether that is the place held.
                self.arriving = True
            case Open(deal=deal) if places:  # The table is open already.
                self.destination = None
                self.dealing = deal
            case GoTo(request) if request.table in places:
                self.destination = None
            case GoBack(code) if places or not code:
                self.destination = None
            case None:
                self.destination = None
            case _:
                self.arriving = True

    def reached(self, code: str, is_answer: bool, *, is_waiting_room: bool = False) -> Destination:
        """A table or a tournament has been shown. Return the destination reached, if any.

        It is the answer if it is new to the player, and the server has dealt with their request.
        """
        destination = self.destination
        match destination:
            case Open(deal=deal) if is_answer:
                self.destination = None
                self.dealing = deal
            case GoTo(request) if request.table == code:
                self.destination = None
            case GoBack():
                self.destination = None
        self.dealing = self.arriving = self.dealing and is_waiting_room
        return None if self.destination else destination

    def clear_destination(self) -> None:
        """The destination has been refused, or given up."""
        self.destination = None
        self.arriving = self.dealing = False
