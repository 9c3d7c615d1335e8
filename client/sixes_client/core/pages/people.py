"""The pages about other people: at this table, on this server, and whom to invite."""

from sixes_client.core.intents import (
    Invite,
    ListPeople,
    Mute,
    Open,
    Remove,
    SitDown,
    TableRequest,
)
from sixes_client.core.pages import invitation
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State, Visit
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text import clean
from sixes_protocol.view import View

_NAMED_IN_THE_LOBBY = 6


def at_table(state: State) -> Page:
    visit, lines, choices, link = state.visit, [], [], ""
    if visit and visit.code:
        lines, link = invitation.ways_in(visit, visit.code), invitation.link(visit, visit.code)
        choices += _each_person(state, visit, visit.table.view) if visit.table else []
        if "invite" in visit.features and not (visit.table and visit.table.view.lesson):
            choices.append(Choice(_("Invite someone on this server"), Open("invite")))
        if not visit.table:
            choices += who_is_here(visit)
    return Page("people", _("People and invitations"), [*lines], choices, link=link)


def _each_person(state: State, visit: Visit, view: View) -> list[Choice]:
    names = [each.name for each in view.sitters if each and not each.bot]
    names += [clean(each.name) for each in view.status.spectators]
    could_host = {
        each.name
        for seat, each in enumerate(view.sitters)
        if each and not (each.bot or each.script or each.away or seat in view.status.offline)
    }
    choices = []
    for name in (each for each in names if each != visit.name):
        choices.append(_mute(state, name))
        if view.hosting:
            choices.append(Choice(_("Remove {name}", name=name), Remove(name)))
        if view.hosting and name in could_host and "hand_over" in visit.features:
            hand_over = TableRequest(requests.HandOver(name))
            choices.append(Choice(_("Make {name} the host", name=name), hand_over, theirs=True))
    return choices


def _mute(state: State, name: str, value: str = "") -> Choice:
    muted = state.story.is_muted(name)
    label = _("Unmute {name}", name=name) if muted else _("Mute {name}", name=name)
    return Choice(label, Mute(name, not muted), value, theirs=bool(value))


def remove(name: str) -> Page:
    kick = Choice(_("Remove {name}", name=name), TableRequest(requests.Kick(name)))
    cost = _("{name} will not be able to come back to this table.", name=name)
    return are_you_sure("remove", cost, kick)


# On this server


def who_is_here(visit: Visit) -> list[Choice]:
    return [Choice(_("Who is here"), Open("who"))] if "who" in visit.features else []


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
        for code, name in reversed(visit.invitations.items())
        if not visit.in_mid_game
    ]


def on_server(state: State) -> Page:
    choices = [_mute(state, clean(each.name), _where(each)) for each in _others(state.visit)]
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
    return [each for each in visit.lobby.who.players if clean(each.name) != visit.name]


def _where(person: events.Present) -> str:
    """Nothing tells someone at a private table from someone at none."""
    notes = [_("table {code}", code=clean(person.table))] if person.table else []
    return " · ".join(notes + [_("script")] * person.script)
