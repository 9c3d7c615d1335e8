"""The pages about the other people on a server: who is here, and whom to invite."""

from sixes_client.core.intents import (
    Invite,
    ListPeople,
    Mute,
    Open,
    SitDown,
)
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State, Visit
from sixes_client.core.state.session import Somebody
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean

_NAMED_IN_THE_LOBBY = 6


def way_to(state: State, person: Somebody, where: str = "") -> Choice:
    """Return the row that leads to what can be done about someone."""
    name = clean(person.name)
    notes = [where, _("muted") if person.player in state.log.muted else ""]
    return Choice(name, Open("person", name), " · ".join(filter(None, notes)), theirs=True)


def mute(state: State, person: Somebody) -> Choice:
    name = clean(person.name)
    muted = person.player in state.log.muted
    label = _("Unmute {name}", name=name) if muted else _("Mute {name}", name=name)
    return Choice(label, Mute(person.player, not muted), theirs=True)


def about_someone_elsewhere(state: State, visit: Visit, name: str) -> list[Choice]:
    """Return what can be done about someone who is not at the player's table."""
    person = next((each for each in _others(visit) if clean(each.name) == name), None)
    if person is None:
        return []
    choices = []
    if person.table and not visit.in_mid_game:
        code = clean(person.table)
        join = _("Join {name} at {code}", name=name, code=code)
        choices.append(Choice(join, SitDown(requests.Join(code)), theirs=True))
    if visit.code and not person.script and name not in _names_here(visit):
        choices.append(Choice(_("Invite {name}", name=name), Invite(name), theirs=True))
    return [*choices, mute(state, person)]


def who_is_here() -> Choice:
    return Choice(_("Who is here"), Open("who"))


def here_line(visit: Visit) -> list[Text]:
    if not (visit.lobby.who and (others := _others(visit))):
        return []
    names = [clean(each.name) for each in others]
    listed = phrases.some_names(names, _NAMED_IN_THE_LOBBY, of=visit.lobby.who.online - 1)
    return [Text(_("Also here: {names}.", names=listed), "row")]


def invitations(visit: Visit) -> list[Choice]:
    return [
        Choice(
            _("Join {name} at {code}", name=name, code=code),
            SitDown(requests.Join(code)),
            _("you are invited"),
            theirs=True,
        )
        for code, name in reversed(visit.lobby.invitations.items())
        if not visit.in_mid_game
    ]


def on_server(state: State) -> Page:
    choices = [way_to(state, each, _where(each)) for each in _others(state.visit)]
    return _list(state.visit, "who", _("Who is here"), choices)


def whom_to_invite(state: State) -> Page:
    visit = state.visit
    here = _names_here(visit) if visit else set()
    choices = [
        Choice(_("Invite {name}", name=name), Invite(name), _where(each), theirs=True)
        for each in _others(visit)
        if (name := clean(each.name)) not in here and not each.script
    ]
    return _list(visit, "invite", _("Invite someone on this server"), choices)


def _names_here(visit: Visit) -> set[str]:
    if visit.tournament and visit.tournament.code == visit.code:
        return {clean(each.name) for each in visit.tournament.told.standings if not each.withdrawn}
    if visit.table is None:
        return set()
    view = visit.table.view
    return {clean(each.name) for each in (*view.sitters, *view.status.spectators) if each}


def _list(visit: Visit | None, id: str, title: str, choices: list[Choice]) -> Page:
    lines = [] if choices else [Text(_("Nobody else is here."))]
    if visit and (who := visit.lobby.who):
        if who.more and who.players:
            choices.append(Choice(_("More people"), ListPeople(who.players[-1].name)))
        elif visit.lobby.who_after:
            choices.append(Choice(_("First people"), ListPeople("")))
    return Page(id, title, [*lines], choices)


def _others(visit: Visit | None) -> list[events.Present]:
    if visit is None or visit.lobby.who is None:
        return []
    return [each for each in visit.lobby.who.players if not visit.me.is_(each)]


def _where(person: events.Present) -> str:
    """Say where someone is. A private table looks the same as none."""
    notes = [_("table {code}", code=clean(person.table))] if person.table else []
    if person.script:
        notes.append(_("script"))
    return " · ".join(notes)
