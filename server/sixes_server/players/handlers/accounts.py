"""A player's own name, preferences and identity."""

import apsw
from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.codes import TRANSFER_CODE_LETTERS
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean
from sixes_server.chat import feed_rows
from sixes_server.chat.feed import EVERYONE
from sixes_server.game_server import GameServer
from sixes_server.lobby import stored_tables
from sixes_server.lobby.handlers.entering import check_unbound
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.players.handlers import identity, player_rows
from sixes_server.players.players import hashed
from sixes_server.sender import Sender, at_no_table, not_playing
from sixes_server.store.outbox import as_json
from sixes_server.store.store import Store


async def wake_name(sender: Sender, request: requests.Rename) -> None:
    await sender.wake(Wanted(name=request.name))


async def wake_own(sender: Sender, request: requests.Forget) -> None:
    await sender.wake(Wanted(mentioning=[sender.player.id]))


def check_rename(sender: Sender, request: requests.Rename) -> None:
    sender.server.players.check_name(request.name)
    if not request.at_table:
        at_no_table(sender)


def rename(sender: Sender, request: requests.Rename) -> None:
    id = sender.player.id
    sender.server.outbox.write(player_rows.CHOOSE_NAME, id, player=id)
    sender.server.lobby.rename(sender.player, clean(request.name), sender.now)


def prefer(sender: Sender, request: requests.Prefer) -> None:
    id = sender.player.id
    preferences = as_json(request.preferences)
    sender.server.outbox.write(player_rows.PREFER, id, player=id, preferences=preferences)


async def mute(sender: Sender, request: requests.Mute) -> events.Muted:
    """Keep a mute for the sender. It is their client that hides the lines."""
    id = sender.player.id
    other = request.player
    if request.muted:
        if other == id or not await sender.read(player_rows.find, other):
            raise Refusal(Code.NO_SUCH_PLAYER, "Nobody else has that id.")
        if len({*await sender.read(player_rows.muted_by, id), other}) > events.MOST_MUTED:
            raise Refusal(Code.SERVER_FULL, f"You can mute {events.MOST_MUTED} players.")
    sql = player_rows.MUTE if request.muted else player_rows.UNMUTE
    sender.server.outbox.write(sql, id, player=id, other=other)
    return events.Muted(other, request.muted)


def transfer_code(sender: Sender, request: requests.TransferCode) -> events.TransferCode:
    return events.TransferCode(_new_code(sender.server, sender.player.id))


def _new_code(server: GameServer, id: int) -> str:
    """Return a new code for a player. It replaces any earlier one."""
    code = server.randomness.code(TRANSFER_CODE_LETTERS)
    server.outbox.write(player_rows.GIVE_CODE, id, player=id, code=hashed(code))
    return f"{code[:4]}-{code[4:]}"


async def check_code(sender: Sender, request: requests.CheckCode) -> events.CodeOwner:
    asker = sender.player.id
    found = await sender.read(player_rows.holder_of, request.code, sender.server.unix_time())
    holder = identity.check_transfer_code(sender.server, found, sender.player.address)
    has_record = await sender.read(player_rows.has_record, asker)
    return events.CodeOwner(holder.name, holder.id == asker, has_record)


class _Stored:
    """All that the database has to say to a `claim`."""

    def __init__(
        self, database: apsw.Connection, id: int, token: str, code: str, store: Store
    ) -> None:
        now = store.unix_time()
        self.holder = player_rows.holder_of(database, code, now)
        wanted = self.holder.id if self.holder else id
        self.account = player_rows.account(database, wanted, now)
        self.missed = feed_rows.missed_by(database, wanted, now)
        self.has_record = player_rows.has_record(database, id)
        self.own_mutes = player_rows.muted_by(database, id)
        others = player_rows.device(database, token, now).others
        self.others = [each for each in others if each.player != wanted]
        self.sleepers = stored_tables.sleepers(database, Wanted(mentioning=[id, wanted]), store)
        self.subjects = {id, wanted, EVERYONE, *self.sleepers.subjects}


async def claim(sender: Sender, request: requests.Claim) -> None:
    """Point the sender's token to the player whose code this is, and sign in as them."""
    server = sender.server
    lobby = server.lobby
    claimant = sender.player
    token = sender.connection.token_hash
    asked = claimant.id, token, request.code, server.store
    found = await sender.read(_Stored, *asked, about=lambda found: found.subjects)
    not_playing(sender)
    check_unbound(server.entries, claimant)
    holder = identity.check_transfer_code(server, found.holder, claimant.address)
    server.stored.open(found.sleepers.tables)
    is_another = holder.id != claimant.id
    parks = request.keep and not request.merge and is_another
    here = server.players.by_id.get(holder.id)
    at_one_table = bool(sender.at and here and here.room == claimant.room)
    if parks and at_one_table and sender.table.seating.seat_of(claimant):
        # This device would be dealt two hands, or else lose a seat by a mistaken tap.
        raise Refusal(Code.ALREADY_SEATED, "You are both at this table. Leave it first.")
    identity.check_one_hand(lobby, claimant.id, holder.id)
    if request.merge:
        identity.check_seats_apart(lobby, claimant.id, holder.id)

    identity.pass_on_hands_seen(lobby, claimant.id, holder.id, sender.now)
    if at_one_table or not parks:
        server.entries.stop_following(claimant)
        lobby.leave(claimant, sender.now)
    server.connections.sign_out(sender.connection, sender.now)
    former = None
    if parks:
        server.outbox.write(player_rows.PARK, claimant.id, token, player=claimant.id, token=token)
        found.others.insert(0, events.OtherPlayer(claimant.id, claimant.name))
    elif is_another and (request.merge or not found.has_record):
        identity.merge(server, holder, claimant.id)
    elif is_another and claimant.catches_up:
        former = events.FormerPlayer(claimant.name, _new_code(server, claimant.id))
    moved = {"player": holder.id, "token": token, "undoable": True}
    server.outbox.write(player_rows.CHANGE_DEVICE, holder.id, token, **moved)

    player = server.players.find_or_add(holder.id, holder.name)
    player.script = claimant.script
    player.catches_up = claimant.catches_up
    you = events.You(player.name, player.room or None, found.account.preferences)
    greetings: list[events.Event] = [you]
    if player.catches_up:
        muted = {*found.account.muted, *(found.own_mutes if request.merge else ())}
        muted -= {holder.id, claimant.id} if request.merge else set()
        you = replace(
            you,
            player=player.id,
            tournament=player.tournament,
            read=found.missed.read,
            former=former,
            muted=sorted(muted)[: events.MOST_MUTED],
            others=found.others,
        )
        greetings = [you, *feed_rows.replay(server.feed, player, found.missed)]
    server.connections.sign_in(sender.connection, player, greetings, sender.now, moved=True)


def forget(sender: Sender, request: requests.Forget) -> None:
    identity.forget(sender.server, sender.player)
