"""What the lobby wants done. The facts are committed before any of the frames is sent."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from sixes_protocol.errors import Code
from sixes_protocol.events import Error, Event
from sixes_protocol.framing import frame
from sixes_server.store.facts import Fact


class Link(Protocol):
    """A player's connection, as far as the lobby cares."""

    def deliver(self, frames: list[bytes]) -> None: ...

    def hang_up(self) -> None: ...


@dataclass(slots=True)
class Outbox:
    largest: int
    facts: list[Fact] = field(default_factory=list)
    frames: defaultdict[Link, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    goodbyes: list[Link] = field(default_factory=list)

    def tell(self, link: Link | None, event: Event) -> None:
        if link is None:
            return
        framed = frame(event)
        if len(framed) - 4 > self.largest:
            limit = f"The answer is over this server's limit of {self.largest} bytes a frame."
            framed = frame(Error(Code.SERVER_FULL, limit))
        self.frames[link].append(framed)

    def tell_all(self, links: Iterable[Link], event: Event) -> None:
        framed, frames = frame(event), self.frames
        for link in links:
            frames[link].append(framed)
