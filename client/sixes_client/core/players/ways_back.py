"""The choices that undo a move to another device."""

from sixes_client.core.intents import BePlayer, Open
from sixes_client.core.scenes import Choice
from sixes_client.core.state import Session
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean


def choices(session: Session) -> list[Choice]:
    """Return the ways in which someone who is signed in can undo a move."""
    me = session.me
    if me.moved_here and not me.others:
        kept = _("The seat and the games of {name} are kept.", name=me.name)
        label = _("I am not {name}", name=me.name)
        return [Choice(label, Open("someone else"), theirs=True, about=kept)]
    return [to(other) for other in me.others]


def to(other: events.OtherPlayer) -> Choice:
    name = clean(other.name)
    if other.moved:
        label = _("Bring {name} back here", name=name)
        about = _("This signs the other device out.")
    else:
        label = _("Go back to being {name}", name=name)
        about = _("Nobody loses a seat or a game.")
    return Choice(label, BePlayer(other.player), theirs=True, about=about)
