"""The other people on a server: who is here, and what they say in the lobby."""

from math import inf

from sixes_client.core.chat import chat
from sixes_client.core.intents import Open
from sixes_client.core.state import Session, State, log_entries
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_FEW = 20  # With up to this many people online, the list is kept fresh and arrivals are logged.
_SECONDS_FOR_FEW = 2.0
_SECONDS_FOR_MANY = 10.0
_PAGES = Open("who"), Open("invite")


def ask_at(state: State, session: Session) -> float:
    """Return when next to ask who is here.

    Nobody is told of arrivals, since that would cost the square of the players.
    """
    in_sight = session.table is None or state.pages.top in _PAGES
    able = session.progress.online and session.role != "screen"
    return session.lobby.who_at if in_sight and able and not session.alone else inf


def opened(state: State, session: Session) -> None:
    """Ask for a list of people from its start, if one has just been opened."""
    if state.pages.top in _PAGES:
        session.lobby.who_at = state.now
        session.lobby.who_after = ""


def refresh(state: State, session: Session) -> None:
    ask(state, session, session.lobby.who_after if state.pages.top in _PAGES else "")


def ask(state: State, session: Session, after: str) -> None:
    lobby = session.lobby
    crowd = lobby.who is not None and lobby.who.online > _FEW
    lobby.who_after = after
    lobby.who_at = state.now + (_SECONDS_FOR_MANY if crowd else _SECONDS_FOR_FEW)
    state.send(requests.Who(after, chat=session.table is None and not lobby.caught_up))


def answered(state: State, session: Session, who: events.Who, request: requests.Who) -> None:
    lobby = session.lobby
    before = session.lobby.who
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
                state.log.add(log_entries.Person(clean(each.name), "arrives"))


def heard(state: State, session: Session, said: events.LobbyChat) -> None:
    if session.lobby.caught_up:  # Otherwise it is among the last lines, which are on their way.
        chat.heard(state, session, said)
