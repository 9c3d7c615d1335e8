"""When a tournament goes on without its organiser, and when it closes."""

from math import inf

from sixes_server.players import Player
from sixes_server.settings import DAY, Settings
from sixes_server.tournament.tournament import Tournament

# An organiser who is online is waited for this many times as long.
_PATIENCE_WITH_AN_ORGANISER_ONLINE = 10
# A hold outlasts a phone that sleeps through a meal, but not an organiser who has gone home.
_HOLD_WITHOUT_ORGANISER_SECONDS = 3600


def review(tournament: Tournament, now: float) -> None:
    here = [tournament.entrants[player.id] for player in tournament.entered() if player.link]
    for entrant in here:
        entrant.attended |= entrant.playing
    online = len(here)
    if tournament.phase in ("playing", "over") or online < tournament.fewest_to_play:
        tournament.ready_since = None
    elif tournament.ready_since is None:
        tournament.ready_since = now
    if online or (tournament.organiser and tournament.organiser.link):
        tournament.deserted_since = None
    elif tournament.deserted_since is None:
        tournament.deserted_since = now


def starts_at(tournament: Tournament, settings: Settings) -> float:
    ready = tournament.ready_since
    wait = settings.organiser_seconds
    if ready is None:
        return inf
    if tournament.held and tournament.organiser:
        left_at = tournament.members[tournament.organiser]
        return (
            inf if left_at is None else max(ready + wait, left_at + _HOLD_WITHOUT_ORGANISER_SECONDS)
        )
    latest = ready + wait * _PATIENCE_WITH_AN_ORGANISER_ONLINE if tournament.begun else inf
    organiser = tournament.organiser
    offline_since = tournament.members[organiser] if organiser else ready
    return latest if offline_since is None else min(latest, max(ready, offline_since) + wait)


def closes_at(tournament: Tournament, settings: Settings) -> float:
    if not any(map(tournament.belongs, tournament.members)):
        return -inf
    if tournament.deserted_since is None:
        return inf
    kept = settings.keep_paused_days * DAY if under_way(tournament) else settings.hold_seat_seconds
    return tournament.deserted_since + kept


def followers_due(tournament: Tournament, settings: Settings) -> dict[Player, float]:
    """Return when each follower who is offline is to lose their place."""
    offline = {player: tournament.members[player] for player in tournament.followers()}
    hold = settings.hold_seat_seconds
    return {player: since + hold for player, since in offline.items() if since is not None}


def under_way(tournament: Tournament) -> bool:
    return tournament.phase in ("playing", "between")


def restart(tournament: Tournament, now: float) -> None:
    """Start every wait afresh, after a time in which nobody could reach the server."""
    tournament.ready_since = tournament.deserted_since = None
    for player in tournament.members:
        tournament.members[player] = None if player.link else now
