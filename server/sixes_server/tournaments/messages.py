"""What a tournament tells whom.

Each table's progress is looked at every two seconds, so a move costs no more in a tournament.
"""

from collections.abc import Collection, Iterable, Iterator
from math import inf

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.options import option_fields
from sixes_protocol.text import shared_names
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player
from sixes_server.store.outbox import Outbox
from sixes_server.tables.context import Context
from sixes_server.tables.table import Table
from sixes_server.tournaments.tournament import Tournament

# Each message lists everyone and goes to everyone, so a crowd's changes are sent together.
_A_CROWD = 20
_GATHER_SECONDS = 0.5
_SECONDS_BETWEEN_LOOKS = 2
_WAIT_STEP_SECONDS = 5


def changes(
    tournament: Tournament, context: Context, start: float, askers: Collection[Player], now: float
) -> float:
    """Tell the members what has changed, and those who asked in any case.

    Return when the rest are due, if they have to wait.
    """
    shared = common(tournament)
    shown = tournament.shown
    due = inf
    listeners = list(askers)
    if (shared, start) != (shown, tournament.shown_start):
        same_phase = shown and (shown.phase, shown.game) == (shared.phase, shared.game)
        gathered_until = tournament.shown_at + _GATHER_SECONDS
        if same_phase and len(tournament.members) > _A_CROWD and now < gathered_until:
            due = gathered_until
        else:
            tournament.shown = shared
            tournament.shown_start = start
            tournament.shown_at = now
            listeners += (each for each in tournament.members if each not in askers)
    if listeners and due < inf:
        tournament.shown_start = -inf  # What the askers have seen may be undone before it is due.
    if online := [player for player in listeners if player.link]:
        snapshots = for_each(tournament, shared, online, start - now, context.night)
        for player, personal in snapshots:
            context.outbox.tell(player.link, personal)
    return due


def common(tournament: Tournament) -> events.Tournament:
    """Build the part of the snapshot that is the same for everyone, and at any moment."""
    setup = tournament.setup
    organiser = tournament.organiser
    return events.Tournament(
        code=tournament.code,
        phase=tournament.phase,
        game=tournament.begun,
        games=tournament.games,
        standings=_standings(tournament),
        organiser=tournament.organiser_name,
        tables=[events.TournamentTable(*each) for each in tournament.tables.items()],
        organiser_offline=organiser is None or organiser.link is None,
        held=tournament.held,
        **option_fields(setup),
    )


def for_each(
    tournament: Tournament,
    shared: events.Tournament,
    players: Iterable[Player],
    starts_in: float,
    night: int,
) -> Iterator[tuple[Player, events.Tournament]]:
    """Add to the shared snapshot what differs from one receiver to the next."""
    seconds = None if starts_in == inf else round(max(0, starts_in), 1)
    row_numbers = {row.player: number for number, row in enumerate(tournament.standings())}
    for player in players:
        rows = list(shared.standings)
        if (own := row_numbers.get(player.id)) is not None:
            rows[own] = replace(rows[own], you=True)
        personal = replace(
            shared,
            standings=rows,
            starts_in=seconds,
            entered=tournament.is_entered(player),
            organising=player is tournament.organiser,
            tonight=tournament.tonight.best_first(player.id, night),
        )
        yield player, personal


def listing(tournament: Tournament) -> events.TournamentListing:
    return events.TournamentListing(
        tournament.code,
        tournament.phase,
        tournament.organiser_name,
        sum(not each.withdrawn for each in tournament.entrants.values()),
        tournament.begun,
        tournament.games,
    )


def _standings(tournament: Tournament) -> list[events.Entrant]:
    online = {player.id for player in tournament.members if player.link}
    rows = tournament.standings()
    shared = shared_names(each.name for each in rows)
    return [
        replace(
            row,
            table=tournament.table_of(tournament.entrants[row.player]),
            offline=not (row.withdrawn or tournament.over or row.player in online),
            player=max(0, row.player) if row.name in shared else 0,
        )
        for row in rows
    ]


def show_progress(
    tournament: Tournament, lobby: Lobby, outbox: Outbox, askers: Collection[Player], now: float
) -> float:
    """Send the tables' progress to whoever has not seen it. Return when to look again."""
    viewers = [player for player in tournament.members if _is_shown(tournament, lobby, player)]
    if tournament.phase != "playing" or not viewers:
        tournament.shown_progress = {}
        return inf
    tables = [lobby.tables[code] for code, playing in tournament.tables.items() if playing]
    progress = events.TableProgress(tournament.code, [_describe(table, now) for table in tables])
    behind = [
        each.link
        for each in viewers
        if each.link and (each in askers or tournament.shown_progress.get(each.link) != progress)
    ]
    outbox.tell_all(behind, progress)
    tournament.shown_progress = {each.link: progress for each in viewers if each.link}
    return inf if all(table.paused for table in tables) else now + _SECONDS_BETWEEN_LOOKS


def _is_shown(tournament: Tournament, lobby: Lobby, player: Player) -> bool:
    """Return whether a player is sent the tables' progress.

    Older clients have no use for it, and an entrant in mid-game is not looking.
    """
    if player.link is None or not (player.catches_up or player.screen):
        return False
    return player is tournament.organiser or not lobby.is_playing(player)


def _describe(table: Table, now: float) -> events.TableInPlay:
    round = table.game.face_up.round
    away = [seat.name for seat in table.seating.people().values() if seat.away]
    seat = table.seat_in_turn if table.turn_open else None
    if seat is None or seat.player is None or seat.away:
        return events.TableInPlay(table.code, round, away=away)
    waited = int(max(0, now - table.since) // _WAIT_STEP_SECONDS) * _WAIT_STEP_SECONDS
    return events.TableInPlay(table.code, round, seat.name, waited, away)
