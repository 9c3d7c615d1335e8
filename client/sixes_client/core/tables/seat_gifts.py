"""Someone is back without their token, and their name's seat is held. The host can give it."""

from sixes_client.core import words
from sixes_client.core.intents import TableRequest
from sixes_client.core.scenes import Choice
from sixes_client.core.state import Session
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean
from sixes_protocol.view import Sitter, View


def claimants(view: View) -> list[tuple[Sitter | events.Spectator, int]]:
    """Return each newcomer who came with the name of a held seat, and that seat."""
    people: list[Sitter | events.Spectator] = [*filter(None, view.sitters), *view.status.spectators]
    return [(each, each.claims) for each in people if each.claims is not None]


def advice(session: Session, view: View) -> str:
    """Say what can be done, to the newcomer and the host, unless they are busy playing."""
    if view.seat is not None and view.phase == "playing" and not view.status.paused:
        return ""
    for newcomer, seat in claimants(view):
        name = view.name(seat)
        host_may_give = seat not in view.status.owner_gives
        is_me = session.me.is_(newcomer)
        if view.hosting and not is_me:
            return words.claim(clean(newcomer.name), name, host_may_give)
        if is_me and not host_may_give:
            return _("{name}'s seat is held. If it is yours, ask the administrator.", name=name)
        if is_me and not view.hosting:
            return _(
                "{name}'s seat is held. If it is yours, the host can give it to you.", name=name
            )
    return ""


def gifts(session: Session, view: View) -> list[Choice]:
    choices = []
    for newcomer, seat in claimants(view):
        if view.hosting and not session.me.is_(newcomer) and seat not in view.status.owner_gives:
            name = clean(newcomer.name)
            label = _("Give {newcomer} the seat of {name}", newcomer=name, name=view.name(seat))
            choices.append(Choice(label, TableRequest(requests.GiveSeat(name)), theirs=True))
    return choices
