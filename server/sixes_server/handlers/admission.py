"""Who gets in: a connection's first message, and every reason to turn it down."""

import hmac
import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.children import PlayerAnswer
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import read_request
from sixes_protocol.ip_addresses import is_loopback, machine_at, plain_address
from sixes_server.connections.bans import Bans
from sixes_server.connections.capacity import Capacity
from sixes_server.connections.connection import Connection
from sixes_server.connections.output import Output
from sixes_server.connections.registry import Connections
from sixes_server.handlers.sender import Sender
from sixes_server.invitation import Invitation
from sixes_server.lobby.lobby import Lobby
from sixes_server.players import Player, Players, hashed
from sixes_server.rate_limit import GuessLimit, NewPlayerLimit
from sixes_server.settings import Settings
from sixes_server.store.errors import StorageError
from sixes_server.store.records import Records

FEATURES = [
    "pace",
    "screen",
    "configure",
    "ready",
    "hand_over",
    "queue",
    "who",
    "lobby_chat",
    "invite",
    "create_tournament",
    "since",
]

log = logging.getLogger("sixes")


@dataclass(frozen=True, kw_only=True)
class Admission:
    settings: Settings
    players: Players
    lobby: Lobby
    connections: Connections
    capacity: Capacity
    output: Output
    records: Records
    bans: Bans
    password_guesses: GuessLimit
    new_players: NewPlayerLimit
    door_secret: str
    invitation: Invitation

    def greet(self, connection: Connection, fields: dict[str, Any], now: float) -> None:
        """Sign the connection in, or raise the Refusal or StorageError that ends it."""
        hello = read_request(fields)
        if not isinstance(hello, requests.Hello):
            raise Refusal(Code.BAD_MESSAGE, "The first message is `hello`.")
        name = "" if hello.screen else self.players.check_name(hello.name)
        if hello.via:
            self.capacity.change_address(connection, self._vouched_for(hello.via))
        if hello.protocol != requests.PROTOCOL:
            spoken = f"This server speaks protocol {requests.PROTOCOL}."
            raise Refusal(Code.UNSUPPORTED_PROTOCOL, spoken)
        if not (connection.wire.encrypted or hello.via or self.settings.plain_tcp):
            raise Refusal(Code.TLS_REQUIRED, "This server accepts only TLS.")
        token = hello.token or secrets.token_urlsafe(32)
        id = hashed(token)
        self.bans.check(id, connection.address)
        self._check_password(connection.address, id, hello.password, now)
        self.capacity.check(connection)
        self.output.refuse_if_stalled()
        if hello.screen:
            screen = self.players.add_screen()
            welcome = self._welcome(connection, hello, screen, token)
            self.connections.sign_in(connection, screen, welcome, now)
            return
        known = id in self.players.by_id or self.records.knows(id)
        preferences = self.records.preferences(id) if known else None
        if not known and not is_loopback(connection.address):
            self.new_players.charge(machine_at(connection.address), now)

        player = self.players.find_or_add(id, name)
        player.script = hello.bot
        welcome = replace(self._welcome(connection, hello, player, token), preferences=preferences)
        self.connections.sign_in(connection, player, welcome, now)
        log.info("%s connected from %s", player.name, connection.address)

    def _welcome(
        self, connection: Connection, hello: requests.Hello, player: Player, token: str
    ) -> events.Welcome:
        held = self.lobby.table_claimed_by(player)
        # Anyone else already knows an address that works, and needs no map of our networks.
        local = hello.via or is_loopback(connection.address)
        return events.Welcome(
            requests.PROTOCOL,
            player.name,
            token,
            table=self.lobby.code_of(player),
            ssh_port=self.invitation.ssh_port,
            address=self.invitation.address if local else None,
            web_port=self.invitation.web_port,
            web_url=self.invitation.web_url,
            held=held is not None,
            held_at=held.code if held and not held.setup.private else None,
            features=FEATURES,
            tournament=player.tournament,
        )

    def status_of(self, token: str) -> PlayerAnswer:
        """For a door, which has to choose among a visitor's keys, or to ask a newcomer's name."""
        id = hashed(token)
        if player := self.players.by_id.get(id):
            table = self.lobby.table_of(player)
            seated = player.tournament or (table and table.seating.seat_of(player))
            return PlayerAnswer("seated" if seated else "known", player.name)
        with suppress(StorageError):  # The `hello` that follows will say what is wrong.
            if name := self.records.name_of(id):
                return PlayerAnswer("known", name)
        return PlayerAnswer("new")

    def _vouched_for(self, via: requests.Via) -> str:
        """Only a door's secret vouches for an address. Being on loopback proves nothing."""
        try:
            address = plain_address(via.address)
        except ValueError:
            address = ""
        if not address or not hmac.compare_digest(via.secret.encode(), self.door_secret.encode()):
            raise Refusal(Code.BAD_MESSAGE, "`via` is for this server's own doors.")
        return address

    def _check_password(self, address: str, id: str, given: str | None, now: float) -> None:
        if not self.settings.password:
            return
        if not given:
            raise Refusal(Code.WRONG_PASSWORD, "This server needs a password.")
        # A neighbour's guessing must not keep a dropped player from their seat.
        guesser = id if id in self.players.by_id else machine_at(address)
        self.password_guesses.check(guesser, now)
        wanted = self.settings.password.encode(errors="replace")
        if not hmac.compare_digest(given.encode(), wanted):
            self.password_guesses.count_wrong(guesser, now)
            log.warning("wrong password from %s", address)
            raise Refusal(Code.WRONG_PASSWORD, "That is not this server's password.")


def second_hello(sender: Sender, request: requests.Hello, now: float) -> None:
    raise Refusal(Code.BAD_MESSAGE, "This connection has already said `hello`.")
