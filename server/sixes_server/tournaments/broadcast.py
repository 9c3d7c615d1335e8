"""What a tournament tells whom."""

from collections.abc import Collection
from math import inf

from sixes_server.players.players import Player
from sixes_server.tables.context import Context
from sixes_server.tournaments import snapshot
from sixes_server.tournaments.tournament import Tournament

# Each message lists everyone and goes to everyone, so a crowd's changes are sent together.
_A_CROWD = 20
_GATHER_SECONDS = 0.5


def changes(
    tournament: Tournament, context: Context, start: float, askers: Collection[Player], now: float
) -> float:
    """Tell the members what has changed, and those who asked in any case.

    Return when the rest are due, if they have to wait.
    """
    shared = snapshot.common(tournament)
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
        snapshots = snapshot.for_each(tournament, shared, online, start - now, context.night)
        for player, personal in snapshots:
            context.outbox.tell(player.link, personal)
    return due
