"""The other people on a server: who is here, the lobby's chat, and invitations."""

from math import inf

from sixes_client.core.intents import Open
from sixes_client.core.state import State, Visit
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import CHAT_CHARACTERS, clean

_FEW = 20  # people online, up to which the list is kept fresh and each arrival is news
_SECONDS_FOR_FEW, _SECONDS_FOR_MANY = 2.0, 10.0
_INVITATIONS_KEPT = 3
_PAGES = Open("who"), Open("invite")


def ask_at(state: State, visit: Visit) -> float:
    """Nobody is told of arrivals, which would cost the square of the players. So clients ask."""
    in_sight = visit.table is None or state.top in _PAGES
    able = visit.link == "up" and "who" in visit.features and not state.profile.television
    return visit.lobby.who_at if in_sight and able and visit.role != "solo" else inf


def opened(state: State, visit: Visit) -> None:
    """A list of people opens fresh, and at its start."""
    if state.top in _PAGES:
        visit.lobby.who_at, visit.lobby.who_after = state.now, ""


def refresh(state: State, visit: Visit) -> None:
    ask(state, visit, visit.lobby.who_after if state.top in _PAGES else "")


def ask(state: State, visit: Visit, after: str) -> None:
    lobby = visit.lobby
    crowd = lobby.who is not None and lobby.who.online > _FEW
    lobby.who_after = after
    lobby.who_at = state.now + (_SECONDS_FOR_MANY if crowd else _SECONDS_FOR_FEW)
    state.send(requests.Who(after, chat=visit.table is None and not lobby.caught_up))


def answered(state: State, visit: Visit, who: events.Who) -> None:
    lobby, before = visit.lobby, visit.lobby.who
    lobby.who = who
    if visit.table:
        return
    if not lobby.caught_up:
        lobby.caught_up = True
        for said in who.chat:
            state.story.chat(said)
    elif before and max(before.online, who.online) <= _FEW and not visit.tournament:
        known = {each.name for each in before.players}
        for name in (clean(each.name) for each in who.players if each.name not in known):
            if name != visit.name:
                state.story.add("news", _("{name} is here", name=name))


def heard(state: State, visit: Visit, said: events.LobbyChat) -> None:
    if visit.lobby.caught_up:  # Otherwise it is among the last lines, which are on their way.
        state.story.chat(said)


def say(state: State, visit: Visit, text: str) -> None:
    line = clean(text[:CHAT_CHARACTERS])
    if not line or state.profile.television:
        return
    if visit.table:
        state.send(requests.Chat(line))
    elif "lobby_chat" in visit.features:
        state.send(requests.LobbyChat(line))


def invited(state: State, visit: Visit, invitation: events.Invited) -> None:
    name, code = clean(invitation.name), clean(invitation.table)
    if state.story.is_muted(name) or code == visit.code or visit.invitations.get(code) == name:
        return
    visit.invitations = dict([*visit.invitations.items(), (code, name)][-_INVITATIONS_KEPT:])
    news = _("{name} invites you to {code}.", name=name, code=code)
    if visit.table or visit.tournament:
        news += " " + _("Between games, you can accept from the menu.")
    state.story.add("news", news)
    if not visit.in_mid_game and state.preferences.bell:
        state.bells += 1
