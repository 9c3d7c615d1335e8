"""What is waiting to be stored and sent. The facts are committed before any frame goes out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from sixes_protocol.errors import Code
from sixes_protocol.events import Error, Event
from sixes_protocol.framing import frame
from sixes_server.store.facts import Fact


class Link(Protocol):
    """The way to a player. A table or the lobby can address it, but cannot close it."""

    def send(self, frames: list[bytes]) -> None: ...


@dataclass(slots=True)
class Outbox:
    largest_frame: int
    facts: list[Fact] = field(default_factory=list)
    frames: defaultdict[Link, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    askers: dict[int, Link] = field(default_factory=dict)  # Who awaits an answer, by player's id.

    def record(self, fact: Fact) -> None:
        self.facts.append(fact)

    def tell(self, link: Link | None, event: Event) -> None:
        if link is None:
            return
        framed = frame(event)
        if len(framed) - 4 > self.largest_frame:
            limit = f"The answer is over this server's limit of {self.largest_frame} bytes a frame."
            framed = frame(Error(Code.SERVER_FULL, limit))
        self.frames[link].append(framed)

    def tell_all(self, links: Iterable[Link], event: Event) -> None:
        framed = frame(event)
        frames = self.frames
        for link in links:
            frames[link].append(framed)
