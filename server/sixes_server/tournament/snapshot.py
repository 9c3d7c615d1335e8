"""A tournament as the protocol describes it: to one receiver, or in the lobby's list."""

from math import inf

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.options import option_fields
from sixes_server.players import Player
from sixes_server.tournament.scoring import places
from sixes_server.tournament.tournament import Tournament


def common(tournament: Tournament) -> events.Tournament:
    """All that is the same for everyone, and at any moment."""
    setup, organiser = tournament.setup, tournament.organiser
    return events.Tournament(
        code=tournament.code,
        phase=tournament.phase,
        game=tournament.begun,
        games=tournament.games,
        standings=_standings(tournament),
        organiser=tournament.organiser_name,
        tables=[events.TournamentTable(*each) for each in tournament.tables.items()],
        organiser_offline=organiser is None or organiser.link is None,
        **option_fields(setup),
    )


def role_of(tournament: Tournament, player: Player) -> tuple[bool, bool]:
    return tournament.is_entered(player), player is tournament.organiser


def for_role(
    shared: events.Tournament, role: tuple[bool, bool], starts_in: float
) -> events.Tournament:
    seconds = None if starts_in == inf else round(max(0, starts_in), 1)
    return replace(shared, starts_in=seconds, entered=role[0], organising=role[1])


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
    return [
        events.Entrant(
            (each := tournament.entrants[id]).name,
            place,
            each.points,
            each.chips,
            each.games,
            tournament.table_of(each),
            offline=not (each.withdrawn or tournament.over or id in online),
            withdrawn=each.withdrawn,
        )
        for id, place in places(tournament.entrants).items()
    ]
