"""Who gets in: a connection's first message, and every reason to turn it down."""

import hmac
import logging
import secrets
from contextlib import suppress
from functools import partial

import apsw
from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.children import PlayerAnswer, PlayerQuery
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import is_loopback, machine_at, other_machine, plain_address
from sixes_server.chat import feed_rows
from sixes_server.chat.feed import EVERYONE
from sixes_server.connections.connection import Connection
from sixes_server.game_server import GameServer
from sixes_server.lobby import stored_tables
from sixes_server.lobby.handlers import finding_codes
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.players.handlers import identity, player_rows
from sixes_server.players.handlers.player_rows import Device, Holder
from sixes_server.players.players import Player, hashed
from sixes_server.sender import Sender
from sixes_server.store.storage_errors import StorageError
from sixes_server.store.store import Store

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
    "ideas",
    "announce",
    "hold",
    "stand_in",
    "configure_tournament",
    "results",
    "id",
    "unfinished",
]

log = logging.getLogger("sixes")


class _Stored:
    """All that the database has to say to a `hello`."""

    def __init__(
        self, database: apsw.Connection, hello: requests.Hello, token_hash: str, store: Store
    ) -> None:
        now = store.unix_time()
        device = player_rows.device(database, token_hash, now)
        if hello.old_token and not device.holder:
            old = player_rows.device(database, hashed(hello.old_token), now)
            if old.holder:
                token_hash, device = hashed(hello.old_token), old
        self.device = device
        self.token_hash = token_hash  # The device was found under this one.
        self.code_holder = None
        id = device.player if hello.player is None else hello.player or None
        if hello.move_code and not (hello.player or device.player):
            self.code_holder = player_rows.holder_of(database, hello.move_code, now)
            id = self.code_holder.id if self.code_holder else None
        self.id = id  # It asks to be this player, and the rest is theirs.
        self.account = account = player_rows.account(database, id or 0, now)
        self.missed = feed_rows.missed_by(database, id, now) if id and hello.catch_up else None
        self.resume = ""  # The code of a game that they set aside, and are to come back to.
        if id and not (account.room or hello.no_resume):
            games = stored_tables.unfinished(database, id)
            self.resume = next((each.code for each in games if not (each.others or each.daily)), "")
        # A device that changes player must not see two hands of a round at any table.
        both = [device.holder.id, id or 0] if device.holder and device.holder.id != id else []
        name = "" if account.room or hello.screen else account.given_name or hello.name
        wanted = Wanted([account.room or self.resume], both, name)
        self.sleepers = stored_tables.sleepers(database, wanted, store)
        self.subjects = {token_hash, id, *both, EVERYONE, *self.sleepers.subjects}


async def greet(server: GameServer, connection: Connection, hello: requests.Request) -> None:
    """Sign the connection in, or raise the Refusal or StorageError that ends it."""
    if not isinstance(hello, requests.Hello):
        raise Refusal(Code.BAD_MESSAGE, "The first message is `hello`.")
    name = "" if hello.screen else server.players.check_name(hello.name)
    if hello.via:
        server.capacity.change_address(connection, _vouched_for(server, hello.via))
    if hello.protocol != requests.PROTOCOL:
        spoken = f"This server speaks protocol {requests.PROTOCOL}."
        raise Refusal(Code.UNSUPPORTED_PROTOCOL, spoken)
    if not (connection.wire.encrypted or hello.via or server.settings.plain_tcp):
        raise Refusal(Code.TLS_REQUIRED, "This server accepts only TLS.")
    token = hello.token or secrets.token_urlsafe(32)
    own_hash = connection.token_hash = hashed(token)
    store = server.store
    read = partial(store.read, _Stored, hello, own_hash, store, about=lambda it: it.subjects)
    stored: _Stored = await read()
    now = server.clock()
    id = stored.device.player
    server.bans.check(id, connection.address)
    _check_password(server, connection.address, id, hello.password)
    server.capacity.check(connection)
    if id:  # A new player is charged to their address instead.
        server.request_limit.charge(id, 1, now)
    store.check_saving()
    while server.stored.open(stored.sleepers.tables):  # The player must not miss what that told.
        stored = await read()
    if (old := stored.token_hash) != own_hash:
        server.outbox.write(player_rows.REPLACE_TOKEN, own_hash, old, token=own_hash, old=old)
    if hello.screen:
        screen = server.players.add_screen()
        welcome = _welcome(server, connection, hello, screen, token)
        server.connections.sign_in(connection, screen, [welcome], now)
        return

    wanted = _other_player(server, connection, hello, stored)
    device = stored.device
    has_choice = device.moved or device.others or wanted
    if hello.ask and hello.player is None and id is None and has_choice:
        choose = events.Choose(device.others, device.moved, wanted.name if wanted else None)
        server.connections.close(connection, choose, now)
    else:
        _sign_in(server, connection, hello, stored, wanted.name if wanted else name, token)


def _other_player(
    server: GameServer, connection: Connection, hello: requests.Hello, stored: _Stored
) -> Holder | None:
    """Return the player that a `hello` names or has a code for. Refuse if it has no right to."""
    device = stored.device
    if hello.player:
        names = {each.player: each.name for each in device.others}
        if device.holder and not device.moved:
            names[device.holder.id] = device.holder.name
        if not names.get(hello.player):
            raise Refusal(Code.NO_SUCH_PLAYER, "This token has no way back to that player.")
        server.bans.check(hello.player)
        return Holder(hello.player, names[hello.player])
    if hello.move_code and device.player is None:
        return identity.check_transfer_code(server, stored.code_holder, connection.address)
    return None


def _sign_in(
    server: GameServer,
    connection: Connection,
    hello: requests.Hello,
    stored: _Stored,
    name: str,
    token: str,
) -> None:
    now = server.clock()
    device = stored.device
    by_code = stored.code_holder is not None
    takes_back = not by_code and any(it.moved and it.player == stored.id for it in device.others)
    id = _point_token(server, connection, stored, moves=by_code or takes_back)
    others = [each for each in device.others if each.player != id and not each.moved]
    if device.holder and device.player not in (None, id):
        others.insert(0, events.OtherPlayer(*device.holder))

    player = server.players.find_or_add(id, stored.account.given_name or name)
    player.script = hello.bot
    player.catches_up = hello.catch_up and not hello.bot
    player.address = connection.address
    if not player.room and (table := server.lobby.find(stored.resume)):
        server.lobby.join(player, table, None, now)
    welcome = _welcome(server, connection, hello, player, token)
    welcome = replace(welcome, preferences=stored.account.preferences)
    greetings: list[events.Event] = [welcome]
    if player.catches_up:
        latest = server.feed.latest
        missed = stored.missed or feed_rows.Missed(latest, latest, None, [], lines_lost=False)
        is_claimed = by_code or bool(hello.player)
        welcome = replace(
            welcome,
            returning=bool(device.player and stored.id and device.holder and device.holder.name),
            moved=device.moved and not is_claimed,
            claimed=is_claimed,
            muted=list(stored.account.muted),
            others=others,
            moved_here=by_code or (stored.account.can_be_taken_back and not takes_back),
            read=missed.read,
            latest=latest,
        )
        greetings = [welcome, *feed_rows.replay(server.feed, player, missed)]
    server.connections.sign_in(connection, player, greetings, now, moved=by_code or takes_back)
    log.info("%s connected from %s", player.name, connection.address)


def _point_token(
    server: GameServer, connection: Connection, stored: _Stored, *, moves: bool
) -> int:
    """Make the connection's token lead to the player that it asks to be, and return their id."""
    write = server.outbox.write
    now = server.clock()
    token = connection.token_hash
    current = stored.device.player
    id = stored.id
    if current and id and id != current:
        identity.check_one_hand(server.lobby, current, id)
    if id is None:
        server.new_players.charge(other_machine(connection.address), now)
        id = next(server.players.new_ids)
        write(player_rows.ADD, id, token, player=id, token=token, read=server.feed.latest)
    elif moves:
        # An undoing is final, or whoever took a player by mistake could take them again.
        by_code = stored.code_holder is not None
        write(player_rows.CHANGE_DEVICE, id, token, player=id, token=token, undoable=by_code)
    elif id != current:
        write(player_rows.POINT_TOKEN, id, token, player=id, token=token)

    if stored.device.holder and stored.device.holder.id != id:
        identity.pass_on_hands_seen(server.lobby, stored.device.holder.id, id, now)
    if current and current != id:  # That player keeps any place, as if they had dropped.
        write(player_rows.PARK, current, token, player=current, token=token)
        player = server.players.by_id.get(current)
        earlier = server.connections.of(player) if player else None
        if earlier and earlier.token_hash == token:
            why = Refusal(Code.REPLACED, "This token is now another player's.")
            server.connections.close(earlier, why, now)
    return id


def _welcome(
    server: GameServer, connection: Connection, hello: requests.Hello, player: Player, token: str
) -> events.Welcome:
    settings = server.settings
    invitation = server.invitation
    held = server.lobby.table_claimed_by(player)
    # Anyone else already knows an address that works, and needs no map of our networks.
    is_host = is_loopback(connection.address)
    likeliest = next(iter(invitation.addresses), None) if hello.via or is_host else None
    return events.Welcome(
        requests.PROTOCOL,
        player.name,
        token,
        table=player.room or None,
        ssh_port=invitation.ssh_port,
        address=settings.public_host if settings.public_name else likeliest,
        web_port=invitation.web_port,
        web_url=invitation.web_url,
        held=held is not None,
        held_at=held.code if held and not held.setup.private else None,
        features=FEATURES,
        tournament=player.tournament,
        player=player.id,
        public_name=settings.public_host,
        networks=invitation.addresses[: events.MOST_NETWORKS] if is_host else [],
        password=bool(settings.password),
        server=invitation.name,
        ssh_alias=invitation.ssh_alias,
    )


async def answer_gateway(server: GameServer, query: PlayerQuery) -> PlayerAnswer:
    """Tell a gateway who a token is, so that it can choose among keys or ask for a name."""
    store = server.store
    device = Device(None, False, [])
    with suppress(StorageError):  # The `hello` that follows will say what is wrong.
        device = await store.read(player_rows.device, hashed(query.token), store.unix_time())
    if player := server.players.by_id.get(device.player or 0):
        return PlayerAnswer("seated" if player.tournament or player.room else "known", player.name)
    if device.player and device.holder and device.holder.name:
        return PlayerAnswer("seated" if device.room else "known", device.holder.name)
    answer = PlayerAnswer("new", moved=not device.player and (device.moved or bool(device.others)))
    # Where there is a password, nobody learns anything about the tables without it.
    if query.code and not server.settings.password:
        return replace(answer, wrong_code=finding_codes.is_wrong(server, query.code, query.address))
    return answer


def _vouched_for(server: GameServer, via: requests.Via) -> str:
    """Return a remote user's address, if a gateway's secret vouches for it.

    Being on loopback proves nothing.
    """
    if hmac.compare_digest(via.secret.encode(), server.gateway_secret.encode()):
        with suppress(ValueError):
            return plain_address(via.address)
    raise Refusal(Code.BAD_MESSAGE, "`via` is for this server's own gateways.")


def _check_password(server: GameServer, address: str, id: int | None, given: str | None) -> None:
    if not server.settings.password:
        return
    if not given:
        raise Refusal(Code.WRONG_PASSWORD, "This server needs a password.")
    # A neighbour's guessing must not keep a dropped player from their seat.
    guesser = str(id) if id in server.players.by_id else machine_at(address)
    wanted = server.settings.password.encode(errors="replace")
    is_wrong = not hmac.compare_digest(given.encode(), wanted)
    server.password_guesses.charge(guesser, server.clock(), counts=is_wrong)
    if is_wrong:
        log.warning("wrong password from %s", address)
        raise Refusal(Code.WRONG_PASSWORD, "That is not this server's password.")


def second_hello(sender: Sender, request: requests.Hello) -> None:
    raise Refusal(Code.BAD_MESSAGE, "This connection has already said `hello`.")


def ping(sender: Sender, request: requests.Ping) -> events.Pong:
    return events.Pong()


def pong(sender: Sender, request: requests.Pong) -> None:
    """Do nothing. That it has arrived shows that the link is alive."""
