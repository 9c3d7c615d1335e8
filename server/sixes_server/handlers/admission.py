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
from sixes_server.connections.request_limit import RequestLimit
from sixes_server.handlers.catching_up import CatchingUp
from sixes_server.handlers.move_codes import (
    UNDO_SECONDS,
    MoveCodes,
    Owner,
    check_one_hand,
    pass_on_hands_seen,
)
from sixes_server.handlers.sender import Sender
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import Player, Players, hashed
from sixes_server.rate_limit import AddressLimit, GuessLimit
from sixes_server.settings import Settings
from sixes_server.store import facts
from sixes_server.store.journal import Journal
from sixes_server.store.records import Login, Records
from sixes_server.store.storage_errors import StorageError
from sixes_server.ways_in import Invitation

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
    "catch_up",
    "check_code",
    "rename_at_table",
    "daily",
    "practise",
    "announce",
    "hold",
    "stand_in",
    "configure_tournament",
    "results",
    "id",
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
    journal: Journal
    records: Records
    bans: Bans
    password_guesses: GuessLimit
    new_players: AddressLimit
    limit: RequestLimit
    door_secret: str
    invitation: Invitation
    outbox: Outbox
    move_codes: MoveCodes
    catching_up: CatchingUp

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
        connection.token_hash = hashed(token)
        if not self.output.stalled:
            self.output.commit(now)  # The token may have been made or moved a moment ago.
        login = self.records.login(connection.token_hash)
        old_hash = hashed(hello.old_token) if hello.old_token and login is None else None
        if old_hash:
            login = self.records.login(old_hash)
        id = login.player if login and not login.moved else None
        self.bans.check(id, connection.address)
        self._check_password(connection.address, id, hello.password, now)
        self.capacity.check(connection)
        if id:  # A new player is charged to their address instead.
            self.limit.charge(id, 1, now)
        if old_hash and login:
            self.outbox.record(facts.TokenReplaced(old_hash, connection.token_hash))
            self.output.commit(now)
        self.output.refuse_if_stalled()
        if hello.screen:
            screen = self.players.add_screen()
            welcome = self._welcome(connection, hello, screen, token)
            self.connections.sign_in(connection, screen, [welcome], now)
        else:
            self._sign_in_player(connection, hello, name, token, login, now)

    def _sign_in_player(
        self,
        connection: Connection,
        hello: requests.Hello,
        name: str,
        token: str,
        login: Login | None,
        now: float,
    ) -> None:
        current = login.player if login and not login.moved else None
        others = self.records.other_players(connection.token_hash, UNDO_SECONDS)
        wanted = None
        if hello.player:
            wanted = self._one_of(others, login, hello.player)
        elif current is None and hello.move_code:
            wanted = self.move_codes.owner_of(hello.move_code, connection.address, now)
        moved = login is not None and login.moved
        if hello.ask and hello.player is None and current is None and (moved or others or wanted):
            choose = events.Choose(others, moved, wanted.name if wanted else None)
            self.connections.close(connection, choose, now)
            return

        id = None if hello.player == requests.NEW_PLAYER else current
        returning = bool(id and login and login.name)
        if wanted:
            id, name = wanted
        by_code = wanted is not None and not hello.player
        takes_back = any(each.moved and each.player == id for each in others) and not by_code
        preferences = self.records.preferences(id) if id else None
        muted = self.records.muted_by(id) if id else []
        moved_here = bool(
            id and not takes_back and self.records.can_be_taken_back(id, UNDO_SECONDS)
        )
        aside = self.journal.game_set_aside(id, date="") if id else None
        missed = self.catching_up.nothing_missed()
        if id and hello.catch_up:
            missed = self.catching_up.look_up(id)
        if current and id and id != current:
            check_one_hand(self.lobby, current, id)

        if id is None:
            id = self._make_player(connection, missed.read, now)
        elif by_code or takes_back:
            # An undoing is final, or whoever took a player by mistake could take them again.
            self.outbox.record(facts.DeviceChanged(id, connection.token_hash, undoable=by_code))
        elif id != current:
            self.outbox.record(facts.PlayerUnparked(id, connection.token_hash))
        others = [each for each in others if each.player != id and not each.moved]
        if login and login.player != id:
            pass_on_hands_seen(self.lobby, login.player, id, now)
            if not login.moved:
                self._park(connection, login.player, now)
                others.insert(0, events.OtherPlayer(login.player, login.name))

        player = self.players.find_or_add(id, name)
        player.script = hello.bot
        player.catches_up = hello.catch_up and not hello.bot
        if hello.no_daily and (table := self.lobby.table_of(player)) and table.setup.daily:
            self.lobby.close(table, "empty", untold=[player])
        if aside and self.lobby.table_of(player) is None:
            player.address = connection.address
            self.lobby.take_up(aside, player, now)
        welcome = replace(self._welcome(connection, hello, player, token), preferences=preferences)
        greetings: list[events.Event] = [welcome]
        if player.catches_up:
            welcome = replace(
                welcome,
                returning=returning,
                moved=moved and wanted is None,
                claimed=wanted is not None,
                muted=muted,
                others=others,
                moved_here=moved_here or by_code,
                read=missed.read,
                latest=self.catching_up.messenger.latest,
            )
            greetings = [welcome, *self.catching_up.replay(player, missed)]
        self.connections.sign_in(connection, player, greetings, now, moved=by_code or takes_back)
        log.info("%s connected from %s", player.name, connection.address)

    def _one_of(self, others: list[events.OtherPlayer], login: Login | None, id: int) -> Owner:
        """Return the player that a token asks to be, or refuse if it has no way to them."""
        names = {each.player: each.name for each in others}
        if login and not login.moved:
            names[login.player] = login.name
        if not names.get(id):
            raise Refusal(Code.NO_SUCH_PLAYER, "This token has no way back to that player.")
        self.bans.check(id)
        return Owner(id, names[id])

    def _park(self, connection: Connection, id: int, now: float) -> None:
        """Take a device from its player, who keeps any place as if they had dropped."""
        self.outbox.record(facts.PlayerParked(id, connection.token_hash))
        player = self.players.by_id.get(id)
        earlier = self.connections.of(player) if player else None
        if earlier and earlier.token_hash == connection.token_hash:
            why = Refusal(Code.REPLACED, "This token is now another player's.")
            self.connections.close(earlier, why, now)

    def _make_player(self, connection: Connection, read: int, now: float) -> int:
        self.new_players.charge(connection.address, now)
        id = next(self.players.new_ids)
        self.outbox.record(facts.PlayerMade(id, connection.token_hash, read))
        return id

    def _welcome(
        self, connection: Connection, hello: requests.Hello, player: Player, token: str
    ) -> events.Welcome:
        held = self.lobby.table_claimed_by(player)
        # Anyone else already knows an address that works, and needs no map of our networks.
        is_host = is_loopback(connection.address)
        local = hello.via or is_host
        return events.Welcome(
            requests.PROTOCOL,
            player.name,
            token,
            table=self.lobby.code_of(player),
            ssh_port=self.invitation.ssh_port,
            address=self._address_for_friends(local=bool(local)),
            web_port=self.invitation.web_port,
            web_url=self.invitation.web_url,
            held=held is not None,
            held_at=held.code if held and not held.setup.private else None,
            features=FEATURES,
            tournament=player.tournament,
            player=player.id,
            public_name=self.settings.public_host,
            networks=self.invitation.addresses[: events.MOST_NETWORKS] if is_host else [],
            password=bool(self.settings.password),
        )

    def _address_for_friends(self, *, local: bool) -> str | None:
        """Return the address that clients from before `public_name` put in their invitations."""
        if self.settings.public_name:
            return self.settings.public_host
        return self.invitation.address if local else None

    def status_of(self, token: str) -> PlayerAnswer:
        """Tell a door who a token is, so that it can choose among keys or ask for a name."""
        login = None
        others = []
        with suppress(StorageError):  # The `hello` that follows will say what is wrong.
            login = self.records.login(hashed(token))
            others = self.records.other_players(hashed(token), UNDO_SECONDS)
        if login is None or login.moved:
            return PlayerAnswer("new", moved=login is not None or bool(others))
        if player := self.players.by_id.get(login.player):
            has_place = player.tournament or self.lobby.table_of(player)
            return PlayerAnswer("seated" if has_place else "known", player.name)
        return PlayerAnswer("known", login.name) if login.name else PlayerAnswer("new")

    def _vouched_for(self, via: requests.Via) -> str:
        """Return a visitor's address, if a door's secret vouches for it.

        Being on loopback proves nothing.
        """
        try:
            address = plain_address(via.address)
        except ValueError:
            address = ""
        if not address or not hmac.compare_digest(via.secret.encode(), self.door_secret.encode()):
            raise Refusal(Code.BAD_MESSAGE, "`via` is for this server's own doors.")
        return address

    def _check_password(self, address: str, id: int | None, given: str | None, now: float) -> None:
        if not self.settings.password:
            return
        if not given:
            raise Refusal(Code.WRONG_PASSWORD, "This server needs a password.")
        # A neighbour's guessing must not keep a dropped player from their seat.
        guesser = str(id) if id in self.players.by_id else machine_at(address)
        self.password_guesses.check(guesser, now)
        wanted = self.settings.password.encode(errors="replace")
        if not hmac.compare_digest(given.encode(), wanted):
            self.password_guesses.count_wrong(guesser, now)
            log.warning("wrong password from %s", address)
            raise Refusal(Code.WRONG_PASSWORD, "That is not this server's password.")


def second_hello(sender: Sender, request: requests.Hello, now: float) -> None:
    raise Refusal(Code.BAD_MESSAGE, "This connection has already said `hello`.")
