"""Who gets in: the `hello`, the password, and the limits on connections."""

import hmac
import logging
import secrets
from collections import Counter
from typing import TYPE_CHECKING, Any

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import read_request
from sixes_server.lobby.allowance import Guesses, guesser_at, is_loopback
from sixes_server.lobby.players import Player, player_id
from sixes_server.net.connection import Connection
from sixes_server.net.listener import plain_address

if TYPE_CHECKING:
    from sixes_server.net.switchboard import Switchboard

log = logging.getLogger("sixes")


class Gate:
    def __init__(self, board: "Switchboard") -> None:
        self._board, self._settings = board, board.settings
        self._guesses = Guesses(self._settings.guess_rate, self._settings.guess_burst)
        self._from: Counter[str] = Counter()
        self.door_secret = secrets.token_hex(32)
        self.bans = board.clerk.records.bans()
        self.most = self._settings.connections
        self.inside: set[Connection] = set()
        # Those over a limit stay just long enough to be told, in TLS if that is what they speak.
        self.turned_away: dict[Connection, Refusal] = {}

    def enter(self, connection: Connection) -> None:
        address, most = connection.address, self._settings.connections_per_address
        if len(self.inside) >= self.most:
            limit = f"This server's limit is {self.most} connections."
            self.turned_away[connection] = Refusal(Code.SERVER_FULL, limit)
        elif self._from[address] >= most and not is_loopback(address):
            limit = f"The limit is {most} connections from one address."
            self.turned_away[connection] = Refusal(Code.SERVER_FULL, limit)
        else:
            self.inside.add(connection)
            self._from[address] += 1

    def leave(self, connection: Connection) -> None:
        self.turned_away.pop(connection, None)
        if connection in self.inside:
            self.inside.remove(connection)
            self._from[connection.address] -= 1
            if not self._from[connection.address]:
                del self._from[connection.address]

    def greet(self, connection: Connection, fields: dict[str, Any], now: float) -> Player:
        """Answer a connection's first message, or raise the Refusal that ends it."""
        hello = read_request(fields)
        if not isinstance(hello, requests.Hello):
            raise Refusal(Code.BAD_MESSAGE, "The first message is `hello`.")
        lobby = self._board.lobby
        name = lobby.players.check_name(hello.name)
        if hello.via:
            self._believe(connection, hello.via)
        if hello.protocol != requests.PROTOCOL:
            spoken = f"This server speaks protocol {requests.PROTOCOL}."
            raise Refusal(Code.UNSUPPORTED_PROTOCOL, spoken)
        if not (connection.wire.encrypted or hello.via or self._settings.plain_tcp):
            raise Refusal(Code.TLS_REQUIRED, "This server accepts only TLS.")
        token = hello.token or secrets.token_urlsafe(32)
        id = player_id(token)
        self.check_bans(id, connection.address)
        self._check_password(connection.address, id, hello.password, now)
        if refusal := self.turned_away.get(connection):
            raise refusal
        self._board.refuse_if_stalled()
        player = lobby.players.by_id.get(id) or lobby.players.add(id, name)
        table = player.table.code if player.table else None
        preferences = self._board.clerk.records.preferences(id)
        welcome = events.Welcome(requests.PROTOCOL, player.name, token, table, preferences)
        lobby.connect(connection, connection.address, player, welcome, now)
        log.info("%s connected from %s", player.name, connection.address)
        return player

    def check_bans(self, *who: str) -> None:
        if any(each in self.bans for each in who):
            raise Refusal(Code.BANNED, "The owner of this server has banned you.")

    def _believe(self, connection: Connection, via: requests.Via) -> None:
        """Only the door's secret vouches for an address. Being on loopback proves nothing."""
        try:
            address = plain_address(via.address)
        except ValueError:
            address = ""
        if not address or not hmac.compare_digest(via.secret.encode(), self.door_secret.encode()):
            raise Refusal(Code.BAD_MESSAGE, "`via` is for this server's own SSH door.")
        self.leave(connection)
        connection.address = address
        self.enter(connection)

    def _check_password(self, address: str, id: str, given: str | None, now: float) -> None:
        if not self._settings.password:
            return
        if not given:
            raise Refusal(Code.WRONG_PASSWORD, "This server needs a password.")
        # A neighbour's guessing must not keep a dropped player from their seat.
        guesser = id if id in self._board.lobby.players.by_id else guesser_at(address)
        self._guesses.allow(guesser, now)
        wanted = self._settings.password.encode(errors="replace")
        if not hmac.compare_digest(given.encode(), wanted):
            self._guesses.count_wrong(guesser, now)
            log.warning("wrong password from %s", address)
            raise Refusal(Code.WRONG_PASSWORD, "That is not this server's password.")
