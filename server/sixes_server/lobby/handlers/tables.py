"""Finding, opening, entering and leaving tables. A tournament's code does for a table's."""

import heapq

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_server.lobby import stored_tables
from sixes_server.lobby.handlers import entering, finding_codes
from sixes_server.players.players import Player
from sixes_server.sender import Sender, not_playing
from sixes_server.tables import kinds, messages
from sixes_server.tables.handlers import setup_from
from sixes_server.tables.kinds import Lesson, Setup
from sixes_server.tables.table import Table
from sixes_server.tournaments.messages import listing


def list_public(sender: Sender, request: requests.List) -> events.Tables:
    tables = sender.server.lobby.tables
    after = request.after.upper()
    most = events.TABLES_A_PAGE
    public = (code for code, each in tables.items() if not each.setup.private)
    listed = (code for code in public if code > after and not tables[code].kind.tournament)
    codes = heapq.nsmallest(most + 1, listed)
    page = [messages.listing(tables[code]) for code in codes[:most]]
    tournaments = sender.server.tournaments.by_code
    on = (code for code, each in tournaments.items() if not (each.setup.private or each.over))
    return events.Tables(
        page,
        more=len(codes) > most,
        online=sender.server.players.online,
        tournaments=[listing(tournaments[code]) for code in heapq.nsmallest(most, on)],
    )


def create(sender: Sender, request: requests.Create) -> None:
    _open(sender, setup_from(request, sender.player))


def begin_lesson(sender: Sender, request: requests.Lesson) -> None:
    setup = replace(setup_from(kinds.LESSON_TABLE, sender.player), kind=Lesson())
    sender.server.lobby.start(_open(sender, setup), sender.now)


def _open(sender: Sender, setup: Setup) -> Table:
    entering.check_room_for_table(sender.server, sender.player, sender.now)
    return sender.server.lobby.open(setup, sender.player, sender.now)


def check_entry(sender: Sender, request: requests.Join | requests.Watch) -> None:
    found = finding_codes.find(sender, request.table)
    if isinstance(found, Table):
        _check_table(sender, request, found)
    elif isinstance(request, requests.Join):
        entering.check_entry(sender.server, sender.player, found)
    else:
        entering.check_following(sender.server, sender.player, found)


def _check_table(sender: Sender, request: requests.Join | requests.Watch, table: Table) -> None:
    player = sender.player
    if table.seating.seat_of(player):
        return
    if table.seating.held_for(player):
        not_playing(sender)
        return
    if player.owner:  # At home, anyone else in a seat is this same user.
        raise Refusal(Code.NOT_NOW, "That game is open in another window.", "other_window")
    table.kind.check_shared()
    if player.screen:
        screens = table.seating.screens
        most = table.settings.screens
        if player not in screens and len(screens) >= most:
            raise Refusal(Code.TABLE_FULL, f"The limit is {most} screens at a table.")
        return
    tournament = sender.server.tournaments.of_table(table)
    if player.id in (tournament.removed if tournament else table.kicked):
        raise Refusal(Code.KICKED, "The host has removed you from that table.")
    if isinstance(request, requests.Join):
        _check_seat(table, player, request.seat)
    if isinstance(request, requests.Watch) or table.phase == "playing":
        spectators = table.seating.spectators
        most = table.settings.spectators
        online = sum(each.link is not None for each in spectators)
        if player not in spectators and online >= most:
            raise Refusal(Code.TABLE_FULL, f"The limit is {most} spectators at a table.")
    not_playing(sender)


def _check_seat(table: Table, player: Player, wanted: int | None) -> None:
    seats = table.seats_for(player)
    if not seats:
        raise Refusal(Code.TABLE_FULL, "Every seat is taken. You can watch.")
    if wanted is not None and wanted not in seats:
        raise Refusal(Code.TABLE_FULL, "That seat is taken.")


def join(sender: Sender, request: requests.Join) -> None:
    found = finding_codes.find(sender, request.table)
    if isinstance(found, Table):
        sender.server.lobby.join(sender.player, found, request.seat, sender.now)
        _keep_to_the_limit(sender, found)
    else:
        entering.join(sender.server, sender.player, found, sender.now)


def watch(sender: Sender, request: requests.Watch) -> None:
    found = finding_codes.find(sender, request.table)
    if isinstance(found, Table):
        sender.server.lobby.watch(sender.player, found, sender.now)
        _keep_to_the_limit(sender, found)
    else:
        entering.follow(sender.server, sender.player, found, sender.now)


def _keep_to_the_limit(sender: Sender, table: Table) -> None:
    """Remove an offline spectator, if their held place is needed for someone who is here."""
    spectators = table.seating.spectators
    offline = [each for each in spectators if each.link is None]
    if offline and len(spectators) > table.settings.spectators:
        wanting = table.queue.in_order(table.setup.take_turns)
        sender.server.lobby.remove(min(offline, key=wanting.__contains__), "absent", sender.now)


def sync(sender: Sender, request: requests.Sync) -> None:
    if sender.at:
        sender.at.show_to(sender.player)
    elif tournament := sender.server.tournaments.of(sender.player):
        sender.server.tournaments.show(tournament, sender.player)


def leave(sender: Sender, request: requests.Leave) -> events.Left:
    if sender.at is None:
        sender.server.entries.stop_following(sender.player)
    elif request.set_aside and sender.server.lobby.is_playing(sender.player):
        check_nobody_waits(sender)
    sender.server.lobby.leave(sender.player, sender.now, set_aside=request.set_aside)
    return events.Left()


def check_nobody_waits(sender: Sender) -> None:
    """Refuse to set a game aside while that would hold someone up."""
    table = sender.table
    online = [each for each, seat in table.seating.audience() if seat is not None and each.link]
    if table.kind.is_awaited or online != [sender.player]:
        raise Refusal(Code.ALREADY_SEATED, f"Others are playing at {table.code}. Leave it first.")


async def unfinished(sender: Sender, request: requests.Unfinished) -> events.Unfinished:
    def is_free(code: str) -> bool:
        lobby = sender.server.lobby
        table = lobby.tables.get(code)
        return bool(table.seating.held_for(sender.player)) if table else code in lobby.codes.asleep

    games = await sender.read(stored_tables.unfinished, sender.player.record)
    return events.Unfinished([it for it in games if is_free(it.code)][: events.TABLES_A_PAGE])
