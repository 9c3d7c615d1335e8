"""The page about the people at this table, and how more can come."""

from sixes_client.core.intents import Open, Remove, TableRequest
from sixes_client.core.lobby import people_pages
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.scenes import Choice, Page
from sixes_client.core.state import State, Visit
from sixes_client.core.state.visit import Somebody
from sixes_client.core.visit import invitation
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.text import clean
from sixes_protocol.view import View


def page(state: State) -> Page:
    visit, lines, choices, link = state.visit, [], [], ""
    if visit and visit.code:
        lines = invitation.ways_in(visit, visit.code)
        link = invitation.link(visit, visit.code)
        if visit.table:
            choices += _each_person(state, visit, visit.table.view)
        if "invite" in visit.features and not (visit.table and visit.table.view.lesson):
            choices.append(Choice(_("Invite someone on this server"), Open("invite")))
        if not visit.table:
            choices += people_pages.who_is_here(visit)
    return Page("people", _("People and invitations"), [*lines], choices, link=link)


def _each_person(state: State, visit: Visit, view: View) -> list[Choice]:
    people: list[Somebody] = [each for each in view.sitters if each and not each.bot]
    people += view.status.spectators
    could_host = [
        each
        for seat, each in enumerate(view.sitters)
        if each and not (each.bot or each.script or each.away or seat in view.status.offline)
    ]
    choices = []
    for person in people:
        if visit.me.is_(person):
            continue
        name = clean(person.name)
        choices.append(people_pages.mute(state, person))
        if view.hosting:
            choices.append(Choice(_("Remove {name}", name=name), Remove(name)))
        if view.hosting and person in could_host and "hand_over" in visit.features:
            hand_over = TableRequest(requests.HandOver(name))
            choices.append(Choice(_("Make {name} the host", name=name), hand_over, theirs=True))
    return choices


def remove(name: str) -> Page:
    kick = Choice(_("Remove {name}", name=name), TableRequest(requests.Kick(name)))
    cost = _("{name} will not be able to come back to this table.", name=name)
    return are_you_sure("remove", cost, kick)
