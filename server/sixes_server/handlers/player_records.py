"""Joining two players' records, and deleting one: in the database, and wherever they are known."""

from dataclasses import dataclass

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_server.connections.registry import Connections
from sixes_server.lobby.lobby import Lobby
from sixes_server.lobby.lobby_chat import LobbyChat
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.store import facts
from sixes_server.store.journal import Journal
from sixes_server.store.player_rows import second_results
from sixes_server.store.records import Records
from sixes_server.table.changes import identities
from sixes_server.tournament import members
from sixes_server.tournament.entries import Entries
from sixes_server.tournament.tournaments import Tournaments


@dataclass(frozen=True, kw_only=True)
class PlayerRecords:
    """Commit before calling either method, since each reads the database."""

    lobby: Lobby
    lobby_chat: LobbyChat
    tournaments: Tournaments
    entries: Entries
    connections: Connections
    outbox: Outbox
    journal: Journal
    records: Records

    def merge(self, keep: int, other: int, now: float) -> None:
        """Make two players one, under the id and the name of `keep`.

        If both are here, the one with more to lose stays in their place. A Refusal or a
        StorageError comes before any change.
        """
        lobby = self.lobby
        players = self.lobby.players
        name = self.records.name_of(keep)
        doubled = second_results(self.journal.database, keep, other)
        here = [players.by_id[id] for id in (keep, other) if id in players.by_id]
        if len(here) == 2:
            self._send_one_away(here, now)
        self.outbox.record(facts.PlayersMerged(keep, other))
        renamed = players.by_id.get(other)
        if renamed:
            players.change_id(renamed, keep)
        for table in list(lobby.tables.values()):
            if identities.remembers(table, other) or (renamed and lobby.table_of(renamed) is table):
                games = [
                    (each.place == 1, each.chips)
                    for each in doubled
                    if each.table == table.code and each.place is not None
                ]
                lobby.change(table, now, identities.merge, table, keep, other, games)
        for tournament in self.tournaments.by_code.values():
            if members.remembers(tournament, other) or renamed in tournament.members:
                self.tournaments.change(tournament, members.merge, keep, other)
        self.lobby_chat.log.merge(keep, other)
        if renamed:
            self._tell_new_id(renamed)
            lobby.rename(renamed, name or renamed.name, now)

    def _send_one_away(self, both: list[Player], now: float) -> None:
        def is_busy(player: Player) -> bool:
            return self.lobby.is_playing(player) or self.entries.is_bound(player)

        def has_to_lose(player: Player) -> tuple[bool, bool, bool]:
            return is_busy(player), player.link is not None, bool(self.lobby.table_of(player))

        if all(map(is_busy, both)):
            raise Refusal(
                Code.NOT_NOW,
                "Both are in a game or a tournament. Wait until one has finished, or remove one.",
            )
        leaver = min(reversed(both), key=has_to_lose)
        self.entries.stop_following(leaver)
        self.lobby.leave(leaver, now)
        if connection := self.connections.of(leaver):
            why = Refusal(Code.REPLACED, "This player is now one with another, who is here too.")
            self.connections.close(connection, why, now)

    def _tell_new_id(self, player: Player) -> None:
        self.lobby.note_room(player)
        if player.catches_up:
            table = self.lobby.code_of(player)
            you = events.You(player.name, table, player=player.id, tournament=player.tournament)
            self.outbox.tell(player.link, you)

    def forget(self, player: Player, now: float) -> None:
        """Delete a player who is at no table. Their finished games stay, without their name."""
        lobby = self.lobby
        id = player.id
        seats_in_results = self.records.seats_in_open_results(id)
        tables = [each for each in lobby.tables.values() if identities.remembers(each, id)]
        for table in tables:
            lobby.change(table, now, identities.forget, table, id)
        for code, seat in seats_in_results.items():
            if showing := lobby.tables.get(code):
                lobby.change(showing, now, identities.strike_from_result, showing, seat)
        if own := self.tournaments.of(player):
            self.tournaments.change(own, members.remove, player, lobby)
        tournaments = [
            each for each in self.tournaments.by_code.values() if members.remembers(each, id)
        ]
        for tournament in tournaments:
            self.tournaments.change(tournament, members.forget, id)
        self.lobby_chat.forget(id)
        # Deleting oneself must not be a way to shed a kick, or to see a second hand.
        barred = any(identities.is_held_against(table, id) for table in tables)
        barred |= any(id in tournament.removed for tournament in tournaments)
        self.outbox.record(facts.PlayerForgotten(id, keep_id=barred))
