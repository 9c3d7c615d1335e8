"""Muting a player. The server keeps the list, and the client hides what they say."""

from sixes_client.core.state import State, Visit
from sixes_protocol import events, requests


def mute(state: State, visit: Visit, player: int, muted: bool) -> None:
    state.log.mute(player, muted)
    visit.mutes_unstored[player] = muted
    if visit.progress.online:
        state.send(requests.Mute(player, muted))


def signed_in(state: State, visit: Visit, stored: list[int]) -> None:
    """Take the server's list, and send again any change that a break has kept from it."""
    state.log.muted = set(stored)
    for player, muted in list(visit.mutes_unstored.items()):
        mute(state, visit, player, muted)


def stored(visit: Visit, answer: events.Muted) -> None:
    if visit.mutes_unstored.get(answer.player) == answer.muted:
        del visit.mutes_unstored[answer.player]


def refused(state: State, visit: Visit, change: requests.Mute) -> None:
    """Undo a change, so that the screen shows no mute which a restart would lose."""
    if visit.mutes_unstored.get(change.player) == change.muted:
        del visit.mutes_unstored[change.player]
        state.log.mute(change.player, not change.muted)
