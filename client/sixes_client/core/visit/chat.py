"""The chat: lines that come, and the player's own, which are kept until they are accepted."""

from math import inf

from sixes_client.core import intents
from sixes_client.core.scenes import Line
from sixes_client.core.state import State, Visit, happenings
from sixes_client.core.state.progress import Become
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import CHAT_CHARACTERS, clean

_MOST_WAITING = 20
_RETRY_SECONDS = 1.0
_PASSING = "too_fast", "cannot_save", "cannot_read"


def heard(
    state: State, visit: Visit, said: events.Said | events.LobbyChat, *, background: bool = False
) -> None:
    mine = visit.me.is_(said)
    state.log.add_line(said, background=background or said.earlier, mine=mine)
    waiting = visit.outgoing.waiting
    # An older server shows that it has accepted a line only by repeating it.
    is_echo = mine and waiting and waiting[0].text == clean(said.text)
    if is_echo and not visit.me.gets_news:
        _done_with_first(state, visit)


def say(state: State, visit: Visit, intent: intents.Say) -> None:
    outgoing = visit.outgoing
    key = intent.key or state.chance.randbytes(8).hex()
    if key in outgoing.done or any(line.key == key for line in outgoing.waiting):
        return
    text = clean(intent.text[:CHAT_CHARACTERS])
    room = visit.room if intent.room is None else intent.room
    # Before anyone has signed in, there is no telling who would be heard to say it.
    has_chat = visit.progress.signed_in and (room or "lobby_chat" in visit.features)
    if not (text and has_chat):
        outgoing.done.append(key)
    elif len(outgoing.waiting) >= _MOST_WAITING:
        outgoing.done.append(key)
        state.log.add(happenings.NotSent(text))
    else:
        outgoing.waiting.append(requests.Say(key, text, room or None))
        if not visit.progress.online:
            state.tell(_("Your line is kept, and goes when the connection is back."))
        send_if_due(state, visit)


def send_at(visit: Visit) -> float:
    # A line that followed a move code would be said by that code's player.
    may_speak = visit.progress.online and not isinstance(visit.progress.wish, Become)
    return visit.outgoing.send_at if visit.outgoing.waiting and may_speak else inf


def send_if_due(state: State, visit: Visit) -> None:
    if state.now < send_at(visit):
        return
    line = visit.outgoing.waiting[0]
    visit.outgoing.send_at = inf
    if visit.me.gets_news:
        state.send(line)
    elif (line.table or "") != visit.room:
        _give_up_first(state, visit)
    else:
        state.send(requests.Chat(line.text) if line.table else requests.LobbyChat(line.text))


def send_again(state: State, visit: Visit) -> None:
    """Send the first waiting line again after a break.

    An older server is given time to show whether it had arrived.
    """
    wait = 0 if visit.me.gets_news or not visit.outgoing.waiting else _RETRY_SECONDS
    visit.outgoing.send_at = state.now + wait


def accepted(state: State, visit: Visit, answer: events.Accepted) -> None:
    waiting = visit.outgoing.waiting
    if waiting and waiting[0].key == answer.key:
        _done_with_first(state, visit)


def refused(state: State, visit: Visit, error: events.Error) -> bool:
    """Deal with the refusal of a line. Return False if the error is about something else."""
    outgoing = visit.outgoing
    is_awaited = outgoing.waiting and outgoing.send_at == inf
    if not is_awaited or error.request not in (None, "say"):
        return False
    if error.code in _PASSING:
        outgoing.send_at = state.now + _RETRY_SECONDS
    else:
        _give_up_first(state, visit)
    if error.code == "bad_message":
        state.tell(complaints.complaint(error))
    return True


def _give_up_first(state: State, visit: Visit) -> None:
    state.log.add(happenings.NotSent(visit.outgoing.waiting[0].text))
    _done_with_first(state, visit)


def _done_with_first(state: State, visit: Visit) -> None:
    outgoing = visit.outgoing
    outgoing.done.append(outgoing.waiting.pop(0).key)
    outgoing.send_at = state.now
    send_if_due(state, visit)


def unsent(visit: Visit) -> tuple[Line, ...]:
    texts = (_("Sending: {text}", text=line.text) for line in visit.outgoing.waiting)
    return tuple(Line(0, "chat", text) for text in texts)


def quick_replies() -> tuple[str, ...]:
    return _("Well played!"), _("Thanks!"), _("Oh no!"), _("One moment"), _("Again?")
