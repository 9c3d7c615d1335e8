"""Who sent a request, and the answers to "who may send it" in the routing table.

Each answer raises a Refusal, or returns the table at which the request acts, if it does at one.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar, TypeVarTuple

import apsw

from sixes_protocol.errors import Code, Refusal
from sixes_server.connections.connection import Connection
from sixes_server.game_server import GameServer
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.players.players import Player
from sixes_server.tables.table import Table

_Arguments = TypeVarTuple("_Arguments")
_Found = TypeVar("_Found")


class Sender:
    __slots__ = ("at", "connection", "frames_before", "now", "player", "server")

    def __init__(self, server: GameServer, connection: Connection, player: Player) -> None:
        self.server = server
        self.connection = connection
        self.player = player
        self._look_around()

    def _look_around(self) -> None:
        """Note what may have changed while this request was waiting."""
        self.now = self.server.clock()
        self.at = self.server.lobby.table_of(self.player)  # They sit or watch at this table.
        # The frames after these are the request's own.
        self.frames_before = len(self.server.outbox.batch.frames.get(self.connection.wire, ()))

    @property
    def table(self) -> Table:
        if self.at is None:
            raise Refusal(Code.NO_SUCH_TABLE, "You are not at a table.")
        return self.at

    async def read(
        self,
        query: Callable[[apsw.Connection, *_Arguments], _Found],
        *arguments: *_Arguments,
        about: Callable[[_Found], set[Hashable]] = lambda found: set(),
    ) -> _Found:
        """Do as `Store.read` does, but refuse if earlier writes could not be stored."""
        found = await self.server.store.read(query, *arguments, about=about)
        self.server.store.check_saving()
        self._look_around()
        return found

    async def wake(self, wanted: Wanted) -> None:
        """Wake tables. They stay awake for as long as the caller awaits nothing."""
        await self.server.stored.wake(wanted)
        self._look_around()

    async def pause(self) -> None:
        """Let others go ahead, before a slice of long work."""
        await self.server.request_limit.pace(self.connection.payer)
        self._look_around()


def anyone(sender: Sender) -> None:
    pass


def at_no_table(sender: Sender) -> None:
    if sender.at:
        raise Refusal(Code.ALREADY_SEATED, f"You are at table {sender.at.code}. Leave it first.")


def not_playing(sender: Sender) -> None:
    """Refuse someone who is in mid-game.

    Changing tables gives up a seat, and then that takes an explicit `leave`.
    """
    table = sender.at
    if table and table.phase == "playing" and table.seating.seat_of(sender.player):
        raise Refusal(Code.ALREADY_SEATED, f"You are playing at {table.code}. Leave it first.")


def at_a_table(sender: Sender) -> Table:
    return sender.table


def in_a_tournament(sender: Sender) -> None:
    if sender.player.tournament is None:
        raise Refusal(Code.NO_SUCH_TABLE, "You are not in a tournament.")


def at_a_table_or_tournament(sender: Sender) -> Table | None:
    return sender.at if sender.player.tournament else sender.table


def host(sender: Sender) -> Table:
    table = sender.table
    if table.host.player is not sender.player:
        raise Refusal(Code.NOT_HOST, "Only the table's host can do that.")
    return table


def host_or_audience_of_scripts(sender: Sender) -> Table:
    """Refuse anyone but the host. Where only scripts have seats, a person who watches will do."""
    table = sender.table
    has_people = not all(seat.script for seat in table.seating.people().values())
    if has_people or table.host.nobody or sender.player.script:
        return host(sender)
    return table


def in_turn(sender: Sender) -> Table:
    table = sender.table
    if not table.turn_open or table.seat_in_turn.player is not sender.player:
        raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")
    return table


def someone_else(sender: Sender, name: str) -> Player:
    """Return the other person whom a request names, at the sender's table."""
    other = sender.table.seating.called(name)
    if other is None or other is sender.player:
        raise Refusal(Code.NO_SUCH_PLAYER, "Nobody else at this table has that name.")
    return other
