"""A tournament's games: seating everyone for the next, and ending each table's."""

from functools import partial

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player
from sixes_server.results.ledger import Result
from sixes_server.tables.changes import clock, playing
from sixes_server.tables.context import Context
from sixes_server.tables.kinds import InTournament, Setup
from sixes_server.tables.table import Table
from sixes_server.tournaments.draw import draw
from sixes_server.tournaments.tournament import Tournament

_VOID = "UPDATE ledger SET void = 1 WHERE tournament = :tournament AND stage = :stage"


def begin(tournament: Tournament, lobby: Lobby, context: Context, now: float) -> None:
    """Seat everyone who is free for the next game, and deal. A Refusal comes before any change."""
    if tournament.phase in ("playing", "over"):
        why = "is over" if tournament.over else "has a game running"
        raise Refusal(Code.NOT_NOW, f"The tournament {why}.")
    players = _free_to_play(tournament, lobby, now - context.settings.hold_seat_seconds)
    if len(players) < (needed := tournament.fewest_to_play):
        raise Refusal(
            Code.NOT_NOW, f"Too few entrants are free to play: it takes {needed}.", "too_few"
        )
    if not any(player.link for player in players):
        raise Refusal(Code.NOT_NOW, "No entrant is online, so only bots would play.", "too_few")
    seats = tournament.setup.rules.players
    finished = [
        lobby.tables[code] for code in tournament.tables if _is_open(tournament, lobby, code)
    ]
    lobby.codes.check_room(-(-len(players) // seats) - len(finished))

    entrants = [tournament.entrants[player.id] for player in players]
    groups = draw([each.sat_at.items() for each in entrants], seats, context.randomness.fresh())
    tournament.number = tournament.number or next(context.ids)
    # Each counts against one of its players' addresses. None is refused for that, since the limit
    # on entrants already bounds them.
    kind = InTournament(tournament.code, tournament.number, tournament.begun + 1)
    setup = replace(tournament.setup, kind=kind)
    setups = [replace(setup, origin=entrants[group[0]].address) for group in groups]
    # Before the last ones close, or a client could find a new table under its old one's code.
    tables = [lobby.open(each, None, now) for each in setups]
    moving = set(players)
    for table in finished:
        lobby.close(table, "closed", untold=moving)
    _clear_ready_marks(players, lobby, now)
    tournament.begun += 1
    tournament.ready_since = None
    tournament.held = False
    tournament.adjourned = False
    tournament.tables = {table.code: True for table in tables}
    for table, group in zip(tables, groups, strict=True):
        table.tonight.go_on_from(tournament.tonight)
        for each in group:
            entrants[each].sat_at[tournament.begun] = table.code
            entrants[each].playing = True
    for table, group in zip(tables, groups, strict=True):  # A game can end as it is dealt.
        seated = {players[each]: tournament.members[players[each]] for each in group}
        lobby.seat_and_start(table, seated, now)


def _free_to_play(tournament: Tournament, lobby: Lobby, given_up_before: float) -> list[Player]:
    return [
        player
        for player in tournament.entered()
        if ((since := tournament.members[player]) is None or since > given_up_before)
        and not lobby.is_playing(player)
    ]


def _clear_ready_marks(players: list[Player], lobby: Lobby, now: float) -> None:
    """Clear these players' ready marks at other tables.

    Otherwise the first to be called away would start a game for the rest.
    """
    for player in players:
        if table := lobby.table_of(player):
            lobby.change(table, now, playing.clear_ready_mark, table, player)


def _is_open(tournament: Tournament, lobby: Lobby, code: str) -> bool:
    """Return whether one of the tournament's tables is open. Its code may have gone to another."""
    return code in lobby.tables and lobby.tables[code].kind.tournament == tournament.code


def end_at(tournament: Tournament, code: str) -> None:
    """Note that a table's game has ended, with a result or without."""
    if not tournament.tables.get(code):
        return
    tournament.tables[code] = False
    for entrant in tournament.entrants.values():
        entrant.playing &= tournament.table_of(entrant) != code
    if tournament.begun == tournament.games and not any(tournament.tables.values()):
        tournament.over = True


def hold(tournament: Tournament, held: bool) -> None:
    if tournament.held and not held:
        tournament.ready_since = None  # People get the whole countdown to come back.
    tournament.held = held


def configure(tournament: Tournament, setup: Setup, games: int) -> None:
    tournament.setup = setup
    tournament.games = games


def carry_score(tournament: Tournament, table: Table) -> None:
    tournament.tonight.go_on_from(table.tonight)


def score(tournament: Tournament, results: list[Result], night: int) -> None:
    tournament.results += results
    if tournament.tonight.id:
        tournament.tonight.add(results, night)


def void_unfinished_game(tournament: Tournament, context: Context) -> None:
    """Void the game in play at every table. If some table never finishes, it counts for nobody."""
    if tournament.phase == "playing":
        stage = tournament.begun
        about = "results", tournament.number
        context.outbox.write(_VOID, about, tournament=tournament.number, stage=stage)
        tournament.results = [each for each in tournament.results if each.stage != stage]
        context.recount(None)


def end_early(tournament: Tournament, lobby: Lobby, context: Context) -> None:
    void_unfinished_game(tournament, context)
    close_tables(tournament, lobby, "closed", finished_too=False)
    tournament.over = True


def close_tables(
    tournament: Tournament, lobby: Lobby, reason: events.Closing, *, finished_too: bool
) -> None:
    for code, is_playing in list(tournament.tables.items()):
        if (is_playing or finished_too) and _is_open(tournament, lobby, code):
            lobby.close(lobby.tables[code], reason)


def keep_going(tournament: Tournament, lobby: Lobby, now: float) -> None:
    """Have the tables play on without their people, unless the tournament is adjourned."""
    awaited = not tournament.adjourned
    for code, is_playing in list(tournament.tables.items()):
        table = lobby.tables.get(code)
        if table and is_playing and table.absence.holds_others_up != awaited:
            lobby.change(table, now, partial(clock.set_waiting, table, others_wait=awaited))
