"""The people at this table, how more can come, and giving a held seat back to its owner."""

from sixes_client.core import words
from sixes_client.core.chat import people_pages
from sixes_client.core.intents import Open, do
from sixes_client.core.pages.parts import are_you_sure, listing, send
from sixes_client.core.scenes import Choice, Page
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State
from sixes_client.core.state.session import Somebody
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.view import Sitter, View


def page(state: State) -> Page:
    session = state.here
    view = session.table.view if session.table else None
    code = session.code
    choices = [people_pages.way_to(state, each) for each in _others(session, view)] if view else []
    if code and not (view and view.lesson):
        choices.append(Choice(_("Invite someone on this server"), Open("invite")))
        choices += invitation.choices(session, code)
    if not view:
        choices.append(people_pages.who_is_here())
    lines = invitation.ways_in(state, code) if code else []
    link = invitation.link(session, code) if code else ""
    return Page("people", _("People and invitations"), [*lines], choices, link=link)


def _others(session: Session, view: View) -> list[Somebody]:
    people: list[Somebody] = [each for each in view.sitters if each and not each.bot]
    return [each for each in (*people, *view.status.spectators) if not session.me.is_(each)]


def person(state: State, name: str) -> Page:
    """Build the page of what can be done about one person, here or elsewhere on the server."""
    session = state.here
    view = session.table.view if session.table else None
    here = [each for each in _others(session, view) if each.name == name] if view else []
    if view and here:
        choices = _about_someone_here(state, view, here[0])
    else:
        choices = people_pages.about_someone_elsewhere(state, session, name)
    return listing(f"person {name}", name, choices, _("That person is no longer there."))


def _about_someone_here(state: State, view: View, person: Somebody) -> list[Choice]:
    name = person.name
    choices = [people_pages.mute(state, person)]
    if not view.hosting:
        return choices
    could_host = [
        each
        for seat, each in enumerate(view.sitters)
        if each and not (each.bot or each.script or each.away or seat in view.status.offline)
    ]
    if person in could_host:
        hand_over = send(requests.HandOver(name))
        choices.append(Choice(_("Make {name} the host", name=name), hand_over, theirs=True))
    return [*choices, Choice(_("Remove {name}", name=name), do(_remove, name), theirs=True)]


def _remove(state: State, name: str) -> Page:
    kick = Choice(_("Remove {name}", name=name), send(requests.Kick(name)))
    cost = _("{name} will not be able to come back to this table.", name=name)
    return are_you_sure("remove", cost, kick)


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
            return words.claim(newcomer.name, name, host_may_give)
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
            name = newcomer.name
            label = _("Give {newcomer} the seat of {name}", newcomer=name, name=view.name(seat))
            choices.append(Choice(label, send(requests.GiveSeat(name)), theirs=True))
    return choices
