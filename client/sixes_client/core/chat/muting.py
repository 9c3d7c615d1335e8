"""Muting a player. The server keeps the list, and the client hides what they say."""

from sixes_client.core.state import Session, State
from sixes_protocol import events, requests


def mute(state: State, session: Session, player: int, muted: bool) -> None:
    state.log.mute(player, muted)
    session.mutes_unstored[player] = muted
    if session.progress.online:
        state.send(requests.Mute(player, muted))


def signed_in(state: State, session: Session, stored: list[int]) -> None:
    """Take the server's list, and send again any change that a break has kept from it."""
    state.log.muted = set(stored)
    for player, muted in list(session.mutes_unstored.items()):
        mute(state, session, player, muted)


def stored(session: Session, answer: events.Muted) -> None:
    if session.mutes_unstored.get(answer.player) == answer.muted:
        del session.mutes_unstored[answer.player]


def refused(state: State, session: Session, change: requests.Mute) -> None:
    """Undo a change, so that the screen shows no mute which a restart would lose."""
    if session.mutes_unstored.get(change.player) == change.muted:
        del session.mutes_unstored[change.player]
        state.log.mute(change.player, not change.muted)
