"""A player's own name, preferences and identity."""

from dataclasses import dataclass

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean
from sixes_server.connections.registry import Connections
from sixes_server.handlers.catching_up import CatchingUp
from sixes_server.handlers.entering import check_unbound
from sixes_server.handlers.move_codes import (
    UNDO_SECONDS,
    MoveCodes,
    check_one_hand,
    pass_on_hands_seen,
)
from sixes_server.handlers.player_records import PlayerRecords
from sixes_server.handlers.sender import Sender, at_no_table
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.store import facts
from sixes_server.store.records import Records
from sixes_server.tournament.entries import Entries


@dataclass(frozen=True, kw_only=True)
class Accounts:
    lobby: Lobby
    entries: Entries
    connections: Connections
    outbox: Outbox
    records: Records
    move_codes: MoveCodes
    player_records: PlayerRecords
    catching_up: CatchingUp

    def check_rename(self, sender: Sender, request: requests.Rename, now: float) -> None:
        self.lobby.players.check_name(request.name)
        if not request.at_table:
            at_no_table(sender)

    def rename(self, sender: Sender, request: requests.Rename, now: float) -> None:
        self.lobby.rename(sender.player, clean(request.name), now)

    def prefer(self, sender: Sender, request: requests.Prefer, now: float) -> None:
        self.outbox.record(facts.PlayerPrefers(sender.player.id, request.preferences))

    def mute(self, sender: Sender, request: requests.Mute, now: float) -> events.Muted:
        """Keep a mute for the sender. It is their client that hides the lines."""
        id = sender.player.id
        if request.muted:
            if request.player == id or self.records.name_of(request.player) is None:
                raise Refusal(Code.NO_SUCH_PLAYER, "Nobody else has that id.")
            if len({*self.records.muted_by(id), request.player}) > events.MOST_MUTED:
                raise Refusal(Code.SERVER_FULL, f"You can mute {events.MOST_MUTED} players.")
        self.outbox.record(facts.MuteSet(id, request.player, request.muted))
        return events.Muted(request.player, request.muted)

    def move_code(self, sender: Sender, request: requests.MoveCode, now: float) -> events.MoveCode:
        return events.MoveCode(self.move_codes.give(sender.player.id))

    def check_code(
        self, sender: Sender, request: requests.CheckCode, now: float
    ) -> events.CodeOwner:
        asker = sender.player
        owner = self.move_codes.owner_of(request.code, asker.address, now)
        return events.CodeOwner(owner.name, owner.id == asker.id, self.records.has_record(asker.id))

    def claim(self, sender: Sender, request: requests.Claim, now: float) -> None:
        """Point the sender's token to the player whose code this is, and sign in as them."""
        claimant = sender.player
        connection = sender.connection
        check_unbound(self.entries, claimant)
        owner = self.move_codes.owner_of(request.code, claimant.address, now)
        preferences = self.records.preferences(owner.id)
        missed = self.catching_up.look_up(owner.id)
        keeps_own_record = self.records.has_record(claimant.id) and not request.merge
        parks = request.keep and not request.merge and owner.id != claimant.id
        muted = self.records.muted_by(owner.id)
        if request.merge:
            both = {*muted, *self.records.muted_by(claimant.id)} - {owner.id, claimant.id}
            muted = sorted(both)[: events.MOST_MUTED]
        others = self.records.other_players(connection.token_hash, UNDO_SECONDS)
        others = [each for each in others if each.player != owner.id]
        at_one_table = self._is_at_table_of(sender, owner.id)
        if parks and at_one_table and sender.table.seating.seat_of(claimant):
            # This device would be dealt two hands, or else lose a seat by a mistaken tap.
            raise Refusal(Code.ALREADY_SEATED, "You are both at this table. Leave it first.")
        check_one_hand(self.lobby, claimant.id, owner.id)

        pass_on_hands_seen(self.lobby, claimant.id, owner.id, now)
        if at_one_table or not parks:
            self.entries.stop_following(claimant)
            self.lobby.leave(claimant, now)
        self.connections.sign_out(connection, now)
        former = None
        if parks:
            self.outbox.record(facts.PlayerParked(claimant.id, connection.token_hash))
            others.insert(0, events.OtherPlayer(claimant.id, claimant.name))
        elif owner.id != claimant.id and not keeps_own_record:
            self.player_records.merge(owner.id, claimant.id, now)
        elif owner.id != claimant.id and claimant.catches_up:
            former = events.FormerPlayer(claimant.name, self.move_codes.give(claimant.id))
        self.outbox.record(facts.DeviceChanged(owner.id, connection.token_hash))
        self.outbox.askers[owner.id] = connection.wire

        player = self.lobby.players.find_or_add(owner.id, owner.name)
        player.script = claimant.script
        player.catches_up = claimant.catches_up
        you = events.You(player.name, self.lobby.code_of(player), preferences)
        greetings: list[events.Event] = [you]
        if player.catches_up:
            you = replace(
                you,
                player=player.id,
                tournament=player.tournament,
                read=missed.read,
                former=former,
                muted=muted,
                others=others,
            )
            greetings = [you, *self.catching_up.replay(player, missed)]
        self.connections.sign_in(connection, player, greetings, now, moved=True)

    def _is_at_table_of(self, sender: Sender, id: int) -> bool:
        other = self.lobby.players.by_id.get(id)
        return bool(sender.at and other and self.lobby.table_of(other) is sender.at)

    def forget(self, sender: Sender, request: requests.Forget, now: float) -> None:
        self.player_records.forget(sender.player, now)
        self.connections.close(sender.connection, events.Forgotten(), now)
