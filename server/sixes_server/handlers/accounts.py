"""A player's own name, preferences and identity."""

from dataclasses import dataclass

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.text import clean
from sixes_server.connections.registry import Connections
from sixes_server.handlers.catching_up import CatchingUp
from sixes_server.handlers.entering import check_unbound
from sixes_server.handlers.move_codes import MoveCodes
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

        self.entries.stop_following(claimant)
        self.lobby.leave(claimant, now)
        self.connections.sign_out(connection, now)
        former = None
        if owner.id != claimant.id and not keeps_own_record:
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
                you, player=player.id, tournament=player.tournament, read=missed.read, former=former
            )
            greetings = [you, *self.catching_up.replay(player, missed)]
        self.connections.sign_in(connection, player, greetings, now, moved=True)

    def forget(self, sender: Sender, request: requests.Forget, now: float) -> None:
        self.player_records.forget(sender.player, now)
        self.connections.close(sender.connection, events.Forgotten(), now)
