"""Muting a player. The server keeps the list, and the client hides what they say."""

from sixes_client.core.state import Session, State, jobs
from sixes_client.core.state.jobs import Steps
from sixes_protocol import events, requests


def mute(state: State, player: int, muted: bool) -> None:
    state.log.mute(player, muted)
    state.here.mutes_unstored[player] = muted
    if state.here.progress.online:
        state.run(_store(state, player, muted))


def _store(state: State, player: int, muted: bool) -> Steps[None]:
    answer = yield requests.Mute(player, muted)
    is_latest = state.here.mutes_unstored.get(player) == muted
    if is_latest:
        del state.here.mutes_unstored[player]
    if is_latest and isinstance(answer, events.Error):  # A restart would lose such a mute.
        state.log.mute(player, not muted)
        raise jobs.refused(answer)


def signed_in(state: State, session: Session, stored: list[int]) -> None:
    """Take the server's list, and send again any change that a break has kept from it."""
    state.log.muted = set(stored)
    for player, muted in list(session.mutes_unstored.items()):
        mute(state, player, muted)
