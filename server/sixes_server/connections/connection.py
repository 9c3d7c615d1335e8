"""Every open connection, and the player behind each. Whoever wants one closed asks here."""

import logging
from dataclasses import dataclass, field
from typing import Protocol

import trio

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import frame
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player
from sixes_server.store.outbox import Link
from sixes_server.store.store import Store

log = logging.getLogger("sixes")


class Wire(Link, Protocol):
    """A socket, or a test's stand-in for one."""

    encrypted: bool

    async def receive(self) -> bytes:
        """Return what has arrived, which is empty at the end however that came."""


@dataclass(eq=False, slots=True)
class Connection:
    wire: Wire
    address: str
    player: Player | None = None  # It is set from `hello` until the connection is closed.
    token_hash: str = ""  # This is the hash of the token in its `hello`.
    # Its task reads and handles requests inside this.
    reading: trio.CancelScope = field(default_factory=trio.CancelScope)

    @property
    def payer(self) -> int | str:
        """Whom its requests are counted against: its player or, for a screen, its address."""
        return (self.player and self.player.id) or self.address


class Connections:
    def __init__(self, lobby: Lobby, store: Store) -> None:
        self._lobby = lobby
        self._store = store
        self.by_link: dict[Link, Connection] = {}

    def of(self, player: Player) -> Connection | None:
        return self.by_link[player.link] if player.link else None

    def reply(self, connection: Connection, framed: bytes, *, at_once: bool = False) -> None:
        """Send a frame after all that is on its way there, unless the disk is holding that up.

        One that depends on nothing stored can go `at_once`, if nothing is on its way.
        """
        store = self._store
        if store.obstacle or (at_once and not store.holds_frames_for(connection.wire)):
            connection.wire.send([framed])
        else:
            store.outbox.batch.frames[connection.wire].append(framed)
            store.outbox.wake()

    def tell_everyone_now(self, notice: events.Notice) -> None:
        framed = frame(notice)
        for connection in self.by_link.values():
            if connection.player:
                connection.wire.send([framed])

    def sign_in(
        self,
        connection: Connection,
        player: Player,
        greetings: list[events.Event],
        now: float,
        *,
        moved: bool = False,
    ) -> None:
        """Give the player to this connection, taking them from any other."""
        if earlier := self.of(player):
            earlier.player = None  # Their table must not see them drop.
            message = "This player has connected from somewhere else."
            error = events.Error(Code.REPLACED, message, "moved" if moved else None)
            self.close(earlier, error, now)
        connection.player = player
        for greeting in greetings:
            self._store.outbox.tell(connection.wire, greeting)
        self._lobby.come_online(player, connection.wire, connection.address, now)

    def sign_out(self, connection: Connection, now: float) -> None:
        if player := connection.player:
            connection.player = None
            log.info("%s disconnected", player.name or "a screen")
            self._lobby.go_offline(player, now)

    def close(self, connection: Connection, why: Refusal | events.Event | None, now: float) -> None:
        """Stop reading a connection. It is told why, after whatever else is on its way."""
        if why:
            self.reply(connection, frame(as_error(why) if isinstance(why, Refusal) else why))
        connection.reading.cancel()
        self.sign_out(connection, now)


def as_error(refusal: Refusal, request: str | None = None) -> events.Error:
    return events.Error(refusal.code, refusal.message, refusal.cause, request)
