"""The other people on a server: who is here, and what they say in the lobby."""

from sixes_client.core.chat import chat
from sixes_client.core.state import Session, State, jobs
from sixes_client.core.state.jobs import Steps
from sixes_client.text.language import _later
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_FEW = 20  # With up to this many people online, the list is kept fresh and arrivals are logged.


def is_crowd(session: Session) -> bool:
    return session.lobby.who is not None and session.lobby.who.online > _FEW


def list_people(state: State, after: str) -> Steps[None]:
    """Ask who is here. Nobody is told of arrivals, since that would cost the square of a crowd."""
    session = state.here
    lobby = session.lobby
    lobby.who_after = after
    request = requests.Who(after, chat=session.table is None and not lobby.caught_up)
    who = yield from jobs.ask(request, events.Who)
    before = lobby.who
    lobby.who = who
    if session.table:
        return
    if request.chat:
        lobby.caught_up = True
        for said in who.chat:
            chat.heard(state, session, said, background=True)
    elif before and max(before.online, who.online) <= _FEW and not session.tournament:
        known = {each.player for each in before.players}
        for each in who.players:
            if each.player not in known and not session.me.is_(each):
                state.log.note(_later("{name} is here", name=clean(each.name)))
