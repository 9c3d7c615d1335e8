"""Changing who a player is: a move to another device, a merge and a deletion."""

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import machine_at
from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.game_server import GameServer
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.handlers import player_rows
from sixes_server.players.handlers.player_rows import Holder
from sixes_server.players.players import Player
from sixes_server.tables.changes import identities
from sixes_server.tables.table import Table


def check_transfer_code(server: GameServer, holder: Holder | None, address: str) -> Holder:
    """Return whose a code was found to be, or raise a Refusal. A wrong one counts as a guess."""
    server.code_guesses.charge(machine_at(address), server.clock(), counts=holder is None)
    if holder is None:
        raise Refusal(Code.NO_SUCH_PLAYER, "That code is wrong, used or too old.")
    server.bans.check(holder.id)
    return holder


def check_one_hand(lobby: Lobby, was: int, becomes: int) -> None:
    """Refuse a change of player that would show one device two hands of a round."""
    for table in lobby.tables.values():
        seen = _hand_seen(table, was)
        if seen is not None and _hand_seen(table, becomes) not in (None, seen):
            raise Refusal(Code.NOT_NOW, "You have seen another hand of the round in play.")


def pass_on_hands_seen(lobby: Lobby, was: int, becomes: int, now: float) -> None:
    """Hold the hands that a device has seen against the player whom it becomes."""
    for table in list(lobby.tables.values()):
        if (seen := _hand_seen(table, was)) is not None:
            lobby.change(table, now, table.hands_seen.setdefault, becomes, seen)


def _hand_seen(table: Table, id: int) -> int | None:
    if not table.turn_open:
        return None
    seats = (seat for player, seat in table.seating.audience() if player.id == id)
    seat = next(seats, None)
    return table.hands_seen.get(id) if seat is None else seat


def check_seats_apart(lobby: Lobby, one: int, other: int) -> None:
    """Refuse a merge that would leave one player with two seats at a table."""
    for table in lobby.tables.values():
        both = [player for player, _seat in table.seating.audience() if player.id in (one, other)]
        if len(both) == 2 and any(each.is_elsewhere for each in both):
            raise Refusal(Code.NOT_NOW, "Both have seats in one unfinished game. Finish it first.")


def merge(server: GameServer, kept: Holder, other: int) -> None:
    """Make two players one, under the id and the name of `kept`.

    If both are here, the one with more to lose stays in their place. A Refusal comes before any
    change.
    """
    lobby = server.lobby
    players = server.players
    keep = kept.id
    now = server.clock()
    here = [players.by_id[id] for id in (keep, other) if id in players.by_id]
    check_seats_apart(lobby, keep, other)
    if len(here) == 2:
        _send_one_away(server, here, now)

    server.outbox.write(player_rows.MERGE, keep, other, player=keep, other=other)
    server.recount(other)
    server.recount(keep)
    renamed = players.by_id.get(other)
    if renamed:
        players.change_id(renamed, keep)
    for table in list(lobby.tables.values()):
        if other in table.remembered() or (renamed and renamed.room == table.code):
            lobby.change(table, now, identities.merge, table, keep, other)
    for tournament in server.tournaments.by_code.values():
        if other in tournament.remembered() or renamed in tournament.members:
            tournament.merge(keep, other)
            server.tournaments.note_change(tournament)
    server.feed.merge(keep, other)
    if renamed:
        lobby.store_place(renamed)
        if renamed.catches_up:
            room = renamed.room or None
            you = events.You(renamed.name, room, player=keep, tournament=renamed.tournament)
            server.outbox.tell(renamed.link, you)
        lobby.rename(renamed, kept.name or renamed.name, now)


def _send_one_away(server: GameServer, both: list[Player], now: float) -> None:
    def is_busy(player: Player) -> bool:
        return server.lobby.is_playing(player) or server.entries.is_bound(player)

    def has_to_lose(player: Player) -> tuple[bool, bool, bool]:
        return is_busy(player), player.link is not None, bool(player.room)

    if all(map(is_busy, both)):
        raise Refusal(
            Code.NOT_NOW,
            "Both are in a game or a tournament. Wait until one has finished, or remove one.",
        )
    leaver = min(reversed(both), key=has_to_lose)
    server.entries.stop_following(leaver)
    server.lobby.leave(leaver, now)
    if connection := server.connections.of(leaver):
        why = Refusal(Code.REPLACED, "This player is now one with another, who is here too.")
        server.connections.close(connection, why, now)


def forget(server: GameServer, player: Player) -> None:
    """Delete a player who is at no table. Their finished games stay, without their name."""
    lobby = server.lobby
    id = player.id
    now = server.clock()
    barred = False  # Deleting oneself must not be a way to shed a kick, or to see a second hand.
    for table in list(lobby.tables.values()):
        if holder := table.seating.held_for(player):
            lobby.leave(holder, now)
        barred |= table.code in lobby.tables and identities.is_held_against(table, id)
        if id in table.remembered():
            lobby.change(table, now, identities.forget, table, id)
    if own := server.tournaments.of(player):
        server.tournaments.let_go(own, player)
    for tournament in server.tournaments.by_code.values():
        barred |= id in tournament.removed
        if id in tournament.remembered():
            tournament.forget(id)
            server.tournaments.note_change(tournament)
    server.lobby_chat.forget(id)
    server.feed.forget(id)
    sql = player_rows.FORGET_ALL_BUT_ID if barred else player_rows.FORGET
    server.outbox.write(sql, id, player=id, name=FORGOTTEN_NAME)
    server.recount(id)
    if connection := server.connections.of(player):
        server.connections.close(connection, events.Forgotten(), now)
