"""The owner of every connection. Whoever wants one closed asks here."""

import logging

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_server.connections.capacity import Capacity
from sixes_server.connections.connection import Connection
from sixes_server.connections.output import Output
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Link
from sixes_server.players import Player

log = logging.getLogger("sixes")


class Connections:
    def __init__(self, lobby: Lobby, output: Output, capacity: Capacity) -> None:
        self._lobby = lobby
        self._output = output
        self._capacity = capacity
        self._by_link: dict[Link, Connection] = {}

    def __len__(self) -> int:
        return len(self._by_link)

    def all(self) -> list[Connection]:
        return list(self._by_link.values())

    def of(self, player: Player) -> Connection | None:
        return self._by_link[player.link] if player.link else None

    def add(self, connection: Connection) -> None:
        self._by_link[connection.wire] = connection
        self._capacity.add(connection)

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
            told = "This player has connected from somewhere else."
            replaced = events.Error(Code.REPLACED, told, "moved" if moved else None)
            self.close(earlier, replaced, now)
        connection.player = player
        for greeting in greetings:
            self._output.reply(connection, greeting)
        self._lobby.come_online(player, connection.wire, connection.address, now)

    def sign_out(self, connection: Connection, now: float) -> None:
        if player := connection.player:
            connection.player = None
            log.info("%s disconnected", player.name or "a screen")
            self._lobby.go_offline(player, now)

    def close(self, connection: Connection, why: Refusal | events.Event | None, now: float) -> None:
        """Stop reading a connection. It is told why, after whatever else is on its way."""
        if not connection.closed:
            connection.stop_hearing()
            if why:
                self._output.reply(connection, why)
            self._output.hang_up(connection)
            self.sign_out(connection, now)

    def close_all(self) -> None:
        """Close every connection at once, as the server stops.

        The tables stay as they were saved.
        """
        for connection in self.all():
            connection.stop_hearing()
            connection.wire.close()

    def remove(self, connection: Connection, now: float) -> None:
        """Forget a connection whose wire has ended, whichever side closed it."""
        connection.stop_hearing()
        self.sign_out(connection, now)
        self._capacity.remove(connection)
        del self._by_link[connection.wire]
