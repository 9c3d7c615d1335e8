"""A tournament's games: seating everyone for the next, and ending each table's."""

from random import Random

from msgspec.structs import replace

from sixes_protocol.errors import Code, Refusal
from sixes_server.lobby.lobby import Lobby
from sixes_server.players import Player
from sixes_server.settings import Settings
from sixes_server.table.settling import settle
from sixes_server.tournament.draw import draw
from sixes_server.tournament.tournament import Tournament


def begin(
    tournament: Tournament, lobby: Lobby, settings: Settings, rng: Random, now: float
) -> None:
    """Raises a Refusal before any change."""
    if tournament.phase in ("playing", "over"):
        why = "is over" if tournament.over else "has a game running"
        raise Refusal(Code.NOT_NOW, f"The tournament {why}.")
    players = _free_to_play(tournament, lobby, now - settings.hold_seat_seconds)
    if len(players) < (needed := tournament.fewest_to_play):
        raise Refusal(Code.NOT_NOW, f"Too few entrants are free to play: it takes {needed}.")
    seats = tournament.setup.rules.players
    finished = [
        lobby.tables[code] for code in tournament.tables if _is_open(tournament, lobby, code)
    ]
    lobby.check_room(-(-len(players) // seats) - len(finished))

    entrants = [tournament.entrants[player.id] for player in players]
    groups = draw([entrant.sat_at.items() for entrant in entrants], seats, rng)
    # No address is charged with these tables: there is never more than one for each player.
    setup = replace(tournament.setup, origin="", tournament=tournament.code)
    # Before the last ones close, or a client could find a new table under its old one's code.
    tables = [lobby.open(setup, None, now) for _ in groups]
    moving = set(players)
    for table in finished:
        lobby.close(table, "closed", untold=moving)
    _clear_ready_marks(players, lobby)
    tournament.begun += 1
    tournament.tables = {table.code: True for table in tables}
    for table, group in zip(tables, groups, strict=True):
        lobby.seat(table, {players[each]: tournament.members[players[each]] for each in group}, now)
        for each in group:
            entrants[each].sat_at[tournament.begun], entrants[each].playing = table.code, True
    for table in tables:  # Only now, since a game can end as it is dealt.
        table.absence.holds_others_up = True
        lobby.start(table, now)


def _free_to_play(tournament: Tournament, lobby: Lobby, given_up_before: float) -> list[Player]:
    return [
        player
        for player in tournament.entered()
        if ((since := tournament.members[player]) is None or since > given_up_before)
        and not lobby.is_playing(player)
    ]


def _clear_ready_marks(players: list[Player], lobby: Lobby) -> None:
    """Or the first to be called away from another table would start a game there for the rest."""
    for player in players:
        if (table := lobby.table_of(player)) and (seat := table.seating.seat_of(player)):
            seat.ready = False


def _is_open(tournament: Tournament, lobby: Lobby, code: str) -> bool:
    """The code of a table that has closed may since have gone to another."""
    return code in lobby.tables and lobby.tables[code].setup.tournament == tournament.code


def end_at(tournament: Tournament, code: str) -> None:
    """That table's game has ended, with a result or without."""
    if not tournament.tables.get(code):
        return
    tournament.tables[code] = False
    for entrant in tournament.entrants.values():
        entrant.playing &= tournament.table_of(entrant) != code
    if tournament.begun == tournament.games and not any(tournament.tables.values()):
        tournament.over = True


def close_tables(tournament: Tournament, lobby: Lobby, reason: str, *, finished_too: bool) -> None:
    for code, playing in list(tournament.tables.items()):
        if (playing or finished_too) and _is_open(tournament, lobby, code):
            lobby.close(lobby.tables[code], reason)


def keep_going(tournament: Tournament, lobby: Lobby, now: float) -> None:
    """A table plays on without its people, unless nobody at all is there to wait for it."""
    awaited = tournament.deserted_since is None
    for code, playing in list(tournament.tables.items()):
        table = lobby.tables.get(code)
        if table and playing and table.absence.holds_others_up != awaited:
            table.absence.holds_others_up = awaited
            lobby.run(table, settle, table, now)
