"""The menu at a table or in a tournament: the controls of whoever runs it, and the people there."""

from sixes_client.core import words
from sixes_client.core.chat import people_pages
from sixes_client.core.intents import Open, StandIn, do
from sixes_client.core.pages.new_table import option_field
from sixes_client.core.pages.parts import Field, listing, send, sure_to_remove
from sixes_client.core.scenes import HELP, Choice, Page
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State
from sixes_client.core.state.session import Somebody
from sixes_client.core.tables import between_games, turns
from sixes_client.core.tournaments import tournament_pages
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.view import Sitter, View


def menu(state: State) -> Page:
    session = state.here
    view = session.view
    choices = people_pages.invitations(session)
    choices += _wanted_now(session, view) if view else []
    if _controls(state):
        choices.append(Choice(_("Game controls"), Open("controls")))
    if session.tournament and view:
        choices.append(Choice(_("Tournament"), Open("tournament"), name="tournament"))
    if not session.alone and not (view and view.daily):
        choices.append(Choice(_("People and invitations"), Open("people")))
    if not (view and view.lesson):
        choices.append(Choice(_("Scores and review"), Open("score")))
    choices += [
        Choice(_("Settings"), Open("settings")),
        Choice(_("How to play"), HELP),
        Choice(_("Leave"), Open("leave")),
    ]
    after = [*(between_games.rules_line(view) if view else ()), *invitation.way_back(state)]
    return Page("menu", _("Menu"), choices=choices, after=after)


def _wanted_now(session: Session, view: View) -> list[Choice]:
    """Return what the player has most likely opened the menu for, if something is waiting."""
    choices = _gifts(session, view)
    if view.phase != "playing":
        return choices
    if view.status.paused and turns.may_go_on(view):
        choices.append(Choice(_("Go on with the game"), send(requests.Resume())))
    if view.seat is None:
        choices += between_games.seat_choices(session, view)
    elif view.away:
        choices.append(Choice(_("Take my seat back"), StandIn(False)))
    return choices


def controls(state: State) -> Page:
    nothing = _("Only the table's host can do that.")
    return listing("controls", _("Game controls"), _controls(state), nothing)


def _controls(state: State) -> list[Choice]:
    """Return what only a host or an organiser can do."""
    session = state.here
    choices = []
    if view := session.view:
        if view.phase == "playing" and view.hosting and not view.status.paused:
            choices.append(Choice(_("Pause for a break"), send(requests.Pause())))
        choices += between_games.options(view)
        choices += between_games.make_tournament(session, view)
    if speed := _pace_field(state):
        choices.append(speed.choice())
    if session.tournament:
        choices += tournament_pages.controls(session.tournament)
    return choices


def _pace_field(state: State) -> Field | None:
    """Return the field for the bots' pace, if this player hosts a table with bots."""
    view = state.here.view
    if not (view and view.hosting and any(each and each.bot for each in view.sitters)):
        return None
    return option_field(view.options, "pace", lambda state, name, to: state.send(requests.Pace(to)))


def hurry(state: State, faster: bool) -> None:
    if (current := _pace_field(state)) is None:
        state.tell(_("Only the host of a table with bots can change their pace."))
        return
    now = float(current.current)
    beyond = [pace for pace in map(float, current.values) if (pace < now if faster else pace > now)]
    pace = min(beyond, key=lambda each: abs(each - now), default=now)
    state.tell(f"{current.label}: {phrases.seconds(pace)}")
    state.send(requests.Pace(pace))


def people(state: State) -> Page:
    session = state.here
    view = session.view
    code = session.code
    choices = [people_pages.way_to(state, each) for each in _others(session, view)] if view else []
    if code and not (view and view.lesson):
        choices.append(Choice(_("Invite someone on this server"), Open("invite")))
        choices += invitation.choices(session, code)
    if not view:
        choices.append(Choice(_("Who is here"), Open("who")))
    lines = invitation.ways_in(state, code) if code else []
    link = invitation.link(session, code) if code else ""
    return Page("people", _("People and invitations"), [*lines], choices, link=link)


def _others(session: Session, view: View) -> list[Somebody]:
    people: list[Somebody] = [each for each in view.sitters if each and not each.bot]
    return [each for each in (*people, *view.status.spectators) if not session.me.is_(each)]


def person(state: State, name: str) -> Page:
    """Build the page of what can be done about one person, here or elsewhere on the server."""
    session = state.here
    view = session.view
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
    remove = do(sure_to_remove, name, requests.Kick(name))
    return [*choices, Choice(_("Remove {name}", name=name), remove, theirs=True)]


def _claimants(view: View) -> list[tuple[Sitter | events.Spectator, int]]:
    """Return each newcomer who came with the name of a held seat, and that seat."""
    people: list[Sitter | events.Spectator] = [*filter(None, view.sitters), *view.status.spectators]
    return [(each, each.claims) for each in people if each.claims is not None]


def advice(session: Session, view: View) -> str:
    """Say what can be done, to the newcomer and the host, unless they are busy playing."""
    if view.seat is not None and view.phase == "playing" and not view.status.paused:
        return ""
    for newcomer, seat in _claimants(view):
        name = view.name(seat)
        host_may_give = seat not in view.status.owner_gives
        is_me = session.me.is_(newcomer)
        if view.hosting and not is_me:
            return words.claim(newcomer.name, name, host_may_give)
        held = _("{name}'s seat is held.", name=name)
        if is_me and not host_may_give:
            return f"{held} {_('If it is yours, ask the administrator.')}"
        if is_me and not view.hosting:
            return f"{held} {_('If it is yours, the host can give it to you.')}"
    return ""


def _gifts(session: Session, view: View) -> list[Choice]:
    choices = []
    for newcomer, seat in _claimants(view):
        if view.hosting and not session.me.is_(newcomer) and seat not in view.status.owner_gives:
            name = newcomer.name
            label = _("Give {newcomer} the seat of {name}", newcomer=name, name=view.name(seat))
            choices.append(Choice(label, send(requests.GiveSeat(name)), theirs=True))
    return choices
