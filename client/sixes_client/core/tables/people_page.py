"""The page about the people at this table, and how more can come."""

from sixes_client.core.chat import people_pages
from sixes_client.core.intents import Open, TableRequest, do
from sixes_client.core.pages.confirming import are_you_sure
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State
from sixes_client.core.state.session import Somebody
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.text import clean
from sixes_protocol.view import View


def page(state: State) -> Page:
    session = state.session
    lines = []
    choices = []
    link = ""
    if session and session.code:
        lines = invitation.ways_in(state, session.code)
        link = invitation.link(session, session.code)
        if session.table:
            others = _others(session, session.table.view)
            choices += [people_pages.way_to(state, each) for each in others]
        if not (session.table and session.table.view.lesson):
            choices.append(Choice(_("Invite someone on this server"), Open("invite")))
            choices += invitation.choices(session, session.code)
        if not session.table:
            choices.append(people_pages.who_is_here())
    return Page("people", _("People and invitations"), [*lines], choices, link=link)


def _others(session: Session, view: View) -> list[Somebody]:
    people: list[Somebody] = [each for each in view.sitters if each and not each.bot]
    return [each for each in (*people, *view.status.spectators) if not session.me.is_(each)]


def person(state: State, session: Session, name: str) -> Page:
    """Build the page of what can be done about one person, here or elsewhere on the server."""
    view = session.table.view if session.table else None
    here = [each for each in _others(session, view) if clean(each.name) == name] if view else []
    if view and here:
        choices = _about_someone_here(state, view, here[0])
    else:
        choices = people_pages.about_someone_elsewhere(state, session, name)
    lines = [] if choices else [Text(_("That person is no longer there."))]
    return Page(f"person {name}", name, [*lines], choices)


def _about_someone_here(state: State, view: View, person: Somebody) -> list[Choice]:
    name = clean(person.name)
    choices = [people_pages.mute(state, person)]
    if not view.hosting:
        return choices
    could_host = [
        each
        for seat, each in enumerate(view.sitters)
        if each and not (each.bot or each.script or each.away or seat in view.status.offline)
    ]
    if person in could_host:
        hand_over = TableRequest(requests.HandOver(name))
        choices.append(Choice(_("Make {name} the host", name=name), hand_over, theirs=True))
    return [*choices, Choice(_("Remove {name}", name=name), do(_remove, name), theirs=True)]


def _remove(state: State, name: str) -> Page:
    kick = Choice(_("Remove {name}", name=name), TableRequest(requests.Kick(name)))
    cost = _("{name} will not be able to come back to this table.", name=name)
    return are_you_sure("remove", cost, kick)
