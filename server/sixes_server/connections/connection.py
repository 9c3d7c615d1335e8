"""What is known of one client's connection."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Protocol

from sixes_protocol.errors import Refusal
from sixes_protocol.events import Event
from sixes_protocol.framing import Unframer
from sixes_protocol.requests import Request
from sixes_server.outbox import Link
from sixes_server.players import Player
from sixes_server.settings import Settings


class Wire(Link, Protocol):
    """A socket, or a test's stand-in for one. Neither `send` nor `close` raises or waits."""

    encrypted: bool

    def close(self) -> None: ...


@dataclass(slots=True)
class LongAnswer:
    """An answer that is worked out in slices, between which other connections have their turn."""

    # They end in the answer or, where the work only prepared for it, in the request itself.
    slices: Generator[None, None, Event | Request]


class Connection:
    __slots__ = (
        "address",
        "closed",
        "heard_at",
        "inbox",
        "pinged_at",
        "player",
        "request_id",
        "time_served",
        "token_hash",
        "unframer",
        "wire",
    )  # fmt: skip

    def __init__(self, wire: Wire, address: str, settings: Settings, now: float) -> None:
        self.wire = wire
        self.address = address
        self.player: Player | None = None  # It is set from `hello` until the connection is closed.
        self.token_hash = ""  # This is the hash of the token in its `hello`.
        self.unframer = Unframer(settings.request_bytes)
        # Read but not yet handled. No more is read until it is empty, which is what bounds it.
        self.inbox: list[dict[str, Any] | Refusal | LongAnswer] = []
        self.time_served = 0.0  # The request queue counts this.
        self.heard_at = self.pinged_at = now
        self.closed = False
        self.request_id: int | None = None

    @property
    def payer(self) -> int | str:
        """Whom its requests are counted against: its player or, for a screen, its address."""
        return (self.player and self.player.id) or self.address

    def stop_hearing(self) -> None:
        self.closed = True
        self.inbox.clear()
