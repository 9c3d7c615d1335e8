"""When a tournament goes on without its organiser, and when it closes."""

from math import inf

from sixes_server.players.players import Player
from sixes_server.settings import Settings, in_seconds
from sixes_server.tournaments.tournament import Tournament

# An organiser who is online is waited for this many times as long.
_PATIENCE_WITH_AN_ORGANISER_ONLINE = 10


def review(tournament: Tournament, now: float) -> None:
    here = [tournament.entrants[player.id] for player in tournament.entered() if player.link]
    for entrant in here:
        entrant.attended |= entrant.playing
    online = len(here)
    organiser_online = bool(tournament.organiser and tournament.organiser.link)
    if organiser_online or 2 * online > len(tournament.entered()):
        tournament.adjourned = False
    elif not online:
        tournament.adjourned = under_way(tournament)
    is_short = online < tournament.fewest_to_play or tournament.adjourned
    if tournament.phase in ("playing", "over") or is_short:
        tournament.ready_since = None
    elif tournament.ready_since is None:
        tournament.ready_since = now
    if online or organiser_online:
        tournament.deserted_since = None
    elif tournament.deserted_since is None:
        tournament.deserted_since = now


def starts_at(tournament: Tournament, settings: Settings) -> float:
    ready = tournament.ready_since
    wait = settings.organiser_seconds
    if ready is None:
        return inf
    if tournament.held and tournament.organiser:
        return inf
    latest = ready + wait * _PATIENCE_WITH_AN_ORGANISER_ONLINE if tournament.begun else inf
    organiser = tournament.organiser
    offline_since = tournament.members[organiser] if organiser else ready
    return latest if offline_since is None else min(latest, max(ready, offline_since) + wait)


def closes_at(tournament: Tournament, settings: Settings) -> float:
    if not any(map(tournament.belongs, tournament.members)):
        return -inf
    if tournament.deserted_since is None:
        return inf
    if under_way(tournament):
        return tournament.deserted_since + in_seconds(settings.keep_paused_days)
    return tournament.deserted_since + settings.hold_seat_seconds


def followers_due(tournament: Tournament, settings: Settings) -> dict[Player, float]:
    """Return when each follower who is offline is to lose their place."""
    offline = {player: tournament.members[player] for player in tournament.followers()}
    hold = settings.hold_seat_seconds
    return {player: since + hold for player, since in offline.items() if since is not None}


def under_way(tournament: Tournament) -> bool:
    """Return whether closing it would lose something: a game that is begun, or a hold."""
    return not tournament.over and (tournament.begun > 0 or tournament.held)
