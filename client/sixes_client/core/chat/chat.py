"""The chat: lines that come, the player's own, which are kept until accepted, and muting."""

from math import inf

from sixes_client.core import intents
from sixes_client.core.scenes import Line
from sixes_client.core.state import Session, State, Steps, jobs
from sixes_client.core.state.progress import Transfer
from sixes_client.text import complaints
from sixes_client.text.language import _, _later
from sixes_protocol import events, requests
from sixes_protocol.text import CHAT_CHARACTERS, clean

_MOST_WAITING = 20
_RETRY_SECONDS = 1.0
_TEMPORARY = "too_fast", "cannot_save", "cannot_read"


def say(state: State, session: Session, intent: intents.Say) -> None:
    outgoing = session.outgoing
    key = intent.key or state.chance.randbytes(8).hex()
    if key in outgoing.done or any(line.key == key for line in outgoing.waiting):
        return
    text = clean(intent.text[:CHAT_CHARACTERS])
    room = session.room if intent.room is None else intent.room
    # Before anyone has signed in, there is no telling who would be heard to say it.
    if not (text and session.progress.signed_in):
        outgoing.done.append(key)
    elif len(outgoing.waiting) >= _MOST_WAITING:
        outgoing.done.append(key)
        _not_sent(state, text)
    else:
        outgoing.waiting.append(requests.Say(key, text, room or None))
        if not session.progress.online:
            state.tell(_("Your line is kept, and goes when the connection is back."))
        send_if_due(state, session)


def send_at(session: Session) -> float:
    # A line that followed a transfer code would be said by that code's player.
    may_speak = session.progress.online and not isinstance(session.progress.destination, Transfer)
    has_next = session.outgoing.waiting and not session.pending.has("chat")
    return session.outgoing.retry_at if has_next and may_speak else inf


def send_if_due(state: State, session: Session) -> None:
    if state.now >= send_at(session):
        state.run(_send_first(state, session), "chat")


def _send_first(state: State, session: Session) -> Steps[None]:
    outgoing = session.outgoing
    answer = yield (line := outgoing.waiting[0])
    if isinstance(answer, events.Error):
        if answer.code in _TEMPORARY:
            outgoing.retry_at = state.now + _RETRY_SECONDS
            return
        _not_sent(state, line.text)
        state.tell(complaints.complaint(answer))
    outgoing.done.append(outgoing.waiting.pop(0).key)
    send_if_due(state, session)


def unsent(session: Session) -> tuple[Line, ...]:
    texts = (_("Sending: {text}", text=line.text) for line in session.outgoing.waiting)
    return tuple(Line(0, "chat", text) for text in texts)


def _not_sent(state: State, text: str) -> None:
    state.log.note(_later("This line could not be sent: {text}", text=text))


def mute(state: State, player: int, muted: bool) -> None:
    (state.log.muted.add if muted else state.log.muted.discard)(player)
    state.here.mutes_unstored[player] = muted
    if state.here.progress.online:
        state.run(_store(state, player, muted))


def _store(state: State, player: int, muted: bool) -> Steps[None]:
    answer = yield requests.Mute(player, muted)
    is_latest = state.here.mutes_unstored.get(player) == muted
    if is_latest:
        del state.here.mutes_unstored[player]
    if is_latest and isinstance(answer, events.Error):  # A restart would lose such a mute.
        (state.log.muted.discard if muted else state.log.muted.add)(player)
        raise jobs.refused(answer)


def take_mutes(state: State, session: Session, stored: list[int]) -> None:
    """Take the server's list, and send again any change that a break has kept from it."""
    state.log.muted = set(stored)
    for player, muted in list(session.mutes_unstored.items()):
        mute(state, player, muted)
