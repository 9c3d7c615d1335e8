"""The other people on a server: who is here, and whom to invite."""

from sixes_client.core.chat import chat
from sixes_client.core.intents import Open, SitDown, do
from sixes_client.core.pages.parts import listing
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import Session, State, Steps, ask
from sixes_client.core.state.session import Somebody
from sixes_client.text import phrases
from sixes_client.text.language import _, _later
from sixes_protocol import events, requests

_NAMED_IN_THE_LOBBY = 6
FEW = 20  # With up to this many people online, the list is kept fresh and arrivals are logged.


def way_to(state: State, person: Somebody, where: str = "") -> Choice:
    """Return the row that leads to what can be done about someone."""
    notes = [where, _("muted") if person.player in state.log.muted else ""]
    return Choice(person.name, Open("person", person.name), phrases.dotted(notes), theirs=True)


def mute(state: State, person: Somebody) -> Choice:
    name = person.name
    muted = person.player in state.log.muted
    label = _("Unmute {name}", name=name) if muted else _("Mute {name}", name=name)
    return Choice(label, do(chat.mute, person.player, not muted), theirs=True)


def about_someone_elsewhere(state: State, session: Session, name: str) -> list[Choice]:
    """Return what can be done about someone who is not at the player's table."""
    person = next((each for each in _others(session) if each.name == name), None)
    if person is None:
        return []
    choices = []
    if person.table and not session.in_mid_game:
        join = _("Join {name} at {code}", name=name, code=person.table)
        choices.append(Choice(join, SitDown(requests.Join(person.table)), theirs=True))
    if session.code and not person.script and name not in _names_here(session):
        choices.append(_invite(name))
    return [*choices, mute(state, person)]


def here_line(session: Session) -> list[Text]:
    if not (session.lobby.who and (others := _others(session))):
        return []
    names = [each.name for each in others]
    listed = phrases.some_names(names, _NAMED_IN_THE_LOBBY, of=session.lobby.who.online - 1)
    return [Text(_("Also here: {names}.", names=listed), "row")]


def invitations(session: Session) -> list[Choice]:
    """Offer the table, and not the person who invited, since they may have moved on."""
    choices = []
    for code, name in reversed(session.lobby.invitations.items()):
        label = _("Go to {code}", code=code)
        value = _("{name} invited you", name=name)
        choices.append(Choice(label, SitDown(requests.Join(code)), value, theirs=True))
    return [] if session.in_mid_game else choices


def on_server(state: State) -> Page:
    choices = [way_to(state, each, _where(each)) for each in _others(state.here)]
    return _list(state.here, "who", _("Who is here"), choices)


def whom_to_invite(state: State) -> Page:
    here = _names_here(state.here)
    others = (it for it in _others(state.here) if it.name not in here and not it.script)
    choices = [_invite(each.name, _where(each)) for each in others]
    return _list(state.here, "invite", _("Invite someone on this server"), choices)


def _invite(name: str, where: str = "") -> Choice:
    invite = do(State.send, requests.Invite(name))
    return Choice(_("Invite {name}", name=name), invite, where, theirs=True)


def _names_here(session: Session) -> set[str]:
    if session.tournament and session.tournament.code == session.code:
        return set(session.tournament.entrants)
    people = (*session.view.sitters, *session.view.status.spectators) if session.view else ()
    return {each.name for each in people if each}


def _list(session: Session, id: str, title: str, choices: list[Choice]) -> Page:
    if who := session.lobby.who:
        if who.more and who.players:
            choices.append(Choice(_("More people"), do(list_people, who.players[-1].name)))
        elif session.lobby.who_after:
            choices.append(Choice(_("First people"), do(list_people, "")))
    return listing(id, title, choices, _("Nobody else is here."))


def _others(session: Session) -> list[events.Present]:
    everyone = session.lobby.who.players if session.lobby.who else []
    return [each for each in everyone if not session.me.is_(each)]


def _where(person: events.Present) -> str:
    """Say where someone is. A private table looks the same as none."""
    table = _("table {code}", code=person.table) if person.table else ""
    return phrases.dotted([table, _("script") if person.script else ""])


def list_people(state: State, after: str) -> Steps[None]:
    """Ask who is here. Nobody is told of arrivals, since that would cost the square of a crowd."""
    session = state.here
    lobby = session.lobby
    lobby.who_after = after
    request = requests.Who(after, chat=session.table is None and not lobby.caught_up)
    who = yield from ask(request, events.Who)
    before = lobby.who
    lobby.who = who
    if session.table:
        return
    if request.chat:
        lobby.caught_up = True
        for said in who.chat:
            state.log.add_line(said, session.me, background=True)
    elif before and max(before.online, who.online) <= FEW and not session.tournament:
        known = {each.player for each in before.players}
        for each in who.players:
            if each.player not in known and not session.me.is_(each):
                state.log.note(_later("{name} is here", name=each.name))
