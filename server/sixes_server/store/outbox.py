"""What is waiting to be stored and sent. A batch is committed before any of its frames go out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import msgspec

from sixes_protocol.errors import Code
from sixes_protocol.events import Error, Event
from sixes_protocol.framing import frame


class Link(Protocol):
    """The way to a player. Sending neither waits nor raises."""

    def send(self, frames: list[bytes]) -> None: ...


class Write(NamedTuple):
    sql: str
    values: dict[str, Any] | tuple[Any, ...]
    # These are tables' codes, players' ids and tokens' hashes. The first bears any fault.
    about: tuple[Hashable, ...]


@dataclass(slots=True)
class Batch:
    writes: list[Write] = field(default_factory=list)
    frames: defaultdict[Link, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    sent: bool = False
    later: "Batch | None" = None


class Outbox:
    def __init__(self, largest_frame: int, wake: Callable[[], None]) -> None:
        self._largest_frame = largest_frame
        self.wake = wake  # It tells the store that there is work.
        self.batch = Batch()

    def take(self) -> Batch:
        taken = self.batch
        self.batch = taken.later = Batch()
        return taken

    def write(self, sql: str, *about: Hashable, **values: Any) -> None:
        """Have some statements run. Beside these values, they can use `:now` and `:uptime`.

        `:now` is Unix time, which can be wrong by years, so nothing is deleted by it. `:uptime` is
        the seconds for which servers have run on this database.
        """
        self.batch.writes.append(Write(sql, values, about))
        self.wake()

    def write_row(self, sql: str, about: Hashable, row: tuple[Any, ...]) -> None:
        """Have a statement run once, at the batch's end, with all such rows as JSON in `:rows`."""
        self.batch.writes.append(Write(sql, row, (about,)))
        self.wake()

    def within_limit(self, event: Event) -> bytes:
        """Return an event's frame, or an error's if that would be too large."""
        framed = frame(event)
        if len(framed) - 4 <= self._largest_frame:
            return framed
        limit = f"The answer is over this server's limit of {self._largest_frame} bytes a frame."
        return frame(Error(Code.SERVER_FULL, limit))

    def tell(self, link: Link | None, event: Event) -> None:
        if link:
            self.batch.frames[link].append(self.within_limit(event))
            self.wake()

    def tell_all(self, links: Iterable[Link], event: Event) -> None:
        framed = frame(event)
        frames = self.batch.frames
        for link in links:
            frames[link].append(framed)
        self.wake()


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
