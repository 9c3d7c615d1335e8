"""A tournament as the protocol describes it: to one receiver, or in the lobby's list."""

from collections.abc import Iterable, Iterator
from math import inf

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.options import option_fields
from sixes_protocol.text import shared_names
from sixes_server.players.players import Player
from sixes_server.tournaments.tournament import Tournament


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
