"""Every reason to refuse a request, in the protocol's order.

Checking is kept apart from doing, so a refused request cannot have changed anything.
"""

from typing import TYPE_CHECKING

from sixes_protocol import requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean
from sixes_server.lobby.allowance import guesser_at, is_loopback
from sixes_server.lobby.players import Player
from sixes_server.lobby.table import Table

if TYPE_CHECKING:
    from sixes_server.lobby.lobby import Lobby


def check_move(player: Player, move: requests.Play | requests.Pass) -> None:
    table = _table_in_turn(player)
    if move.turn != table.turn:
        raise Refusal(Code.STALE_TURN, f"That move is not for the open turn, number {table.turn}.")
    if refusal := table.game.refusal_of(move.card if isinstance(move, requests.Play) else None):
        raise refusal
    if table.absence.on_break:
        raise Refusal(Code.PAUSED, "The host has paused the game.")


def check_contribution(player: Player, offer: requests.Contribute) -> bool:
    """True for a seat's first offer to a deal, which is as free as a move."""
    table = _table_of(player)
    seat = table.seat_of(player)
    if seat is None or offer.commitment != table.commitment:
        raise Refusal(
            Code.STALE_COMMITMENT, "Only a seated player contributes, and only to the next deal."
        )
    return seat.contribution is None


def check(lobby: "Lobby", player: Player, request: requests.Request, now: float) -> None:
    """Everything but moves, and the limits in `check_room`."""
    match request:
        case requests.Hello():
            raise Refusal(Code.BAD_MESSAGE, "This connection has already said `hello`.")
        case requests.Join() | requests.Watch():
            table = _find(lobby, player, request.table, now)
            if table.seating.number_of(player) is None:
                _check_entry(table, player, request)
                _check_free_to_go(player)
        case requests.Create() | requests.Lesson():
            _check_free_to_go(player)
        case requests.Chat():
            limit = lobby.house.settings.chat_characters
            if len(request.text) > limit or not clean(request.text):
                raise Refusal(Code.BAD_MESSAGE, f"A chat line holds 1 to {limit} characters.")
            _table_of(player)
        case requests.Sync() | requests.Away():
            _table_of(player)
        case requests.AddBot():
            if not _table_of(player).seating.empty():
                raise Refusal(Code.TABLE_FULL, "Every seat is taken.")
            _hosted_by(player)
        case requests.RemoveBot():
            table = _hosted_by(player)
            if table.match or request.seat not in table.seating.bots():
                raise Refusal(Code.NOT_NOW, "Only a bot can be removed, and only before a game.")
        case requests.Kick():
            if _hosted_by(player).seating.called(request.name) in (None, player):
                raise Refusal(Code.NO_SUCH_PLAYER, "Nobody else at this table has that name.")
        case requests.Contribute():
            check_contribution(player, request)
        case requests.Hint():
            table = _table_in_turn(player)
            if not table.setup.hints:
                raise Refusal(Code.NO_HINTS, "This table plays without hints.")
            if not table.game.playable():
                raise Refusal(Code.NOT_NOW, "No card fits, so there is nothing to choose.")
        case requests.Rename():
            lobby.players.check_name(request.name)
            _check_in_lobby(player)
        case requests.Forget():
            _check_in_lobby(player)
        case requests.Claim():
            _check_free_to_go(player)
        case requests.Start():
            if _hosted_by(player).phase == "playing":
                raise Refusal(Code.NOT_NOW, "The game has already started.")
        case requests.Pause():
            table = _hosted_by(player)
            if table.phase != "playing" or table.absence.on_break:
                raise Refusal(Code.NOT_NOW, "There is no running game to pause.")
        case requests.Resume():
            if not _hosted_by(player).paused:
                raise Refusal(Code.NOT_NOW, "The game is not paused.")


def check_room(lobby: "Lobby", player: Player, request: requests.Request, now: float) -> None:
    settings = lobby.house.settings
    if isinstance(request, requests.Chat) and not player.chatter.spend(now):
        raise Refusal(Code.TOO_FAST, f"The limit is {settings.chat_rate:g} chat line a second.")
    if isinstance(request, requests.Create | requests.Lesson):
        if len(lobby.tables) >= settings.tables:
            raise Refusal(Code.SERVER_FULL, f"This server's limit is {settings.tables} tables.")
        most = settings.tables_per_address
        if lobby.tables_from[player.address] >= most and not is_loopback(player.address):
            raise Refusal(Code.SERVER_FULL, f"The limit is {most} tables from one address.")


def _find(lobby: "Lobby", player: Player, code: str, now: float) -> Table:
    table = lobby.find(code)
    if table and (not table.setup.private or table is player.table):
        return table
    guesser = guesser_at(player.address)
    lobby.code_guesses.allow(guesser, now)
    if table is None:
        lobby.code_guesses.count_wrong(guesser, now)
        raise Refusal(Code.NO_SUCH_TABLE, "There is no table with that code.")
    return table


def _check_entry(table: Table, player: Player, request: requests.Join | requests.Watch) -> None:
    if player.id in table.kicked:
        raise Refusal(Code.KICKED, "The host has removed you from that table.")
    if isinstance(request, requests.Join):
        seats = table.seats_for(player)
        if not seats:
            raise Refusal(Code.TABLE_FULL, "Every seat is taken. You can watch.")
        if request.seat is not None and request.seat not in seats:
            raise Refusal(Code.TABLE_FULL, "That seat is taken.")
        if table.phase != "playing":
            return
    most = table.house.settings.spectators
    if player not in table.seating.spectators and len(table.seating.spectators) >= most:
        raise Refusal(Code.TABLE_FULL, f"The limit is {most} spectators at a table.")


def _check_free_to_go(player: Player) -> None:
    """Changing tables gives up a seat; in mid-game that takes an explicit `leave`."""
    table = player.table
    if table and table.phase == "playing" and table.seating.number_of(player) is not None:
        raise Refusal(Code.ALREADY_SEATED, f"You are playing at {table.code}. Leave it first.")


def _table_of(player: Player) -> Table:
    if player.table is None:
        raise Refusal(Code.NO_SUCH_TABLE, "You are not at a table.")
    return player.table


def _hosted_by(player: Player) -> Table:
    table = _table_of(player)
    if table.seating.number_of(player) != table.seating.host:
        raise Refusal(Code.NOT_HOST, "Only the table's host can do that.")
    return table


def _table_in_turn(player: Player) -> Table:
    table = _table_of(player)
    if not table.turn_open or table.seating[table.game.seat].player is not player:
        raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")
    return table


def _check_in_lobby(player: Player) -> None:
    if player.table:
        raise Refusal(Code.ALREADY_SEATED, f"You are at table {player.table.code}. Leave it first.")
