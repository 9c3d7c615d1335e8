"""The menu at a table or in a tournament, and the controls of whoever runs it."""

from sixes_client.core.chat import people_pages
from sixes_client.core.intents import Open, StandIn
from sixes_client.core.pages.new_table import option_field
from sixes_client.core.pages.parts import Field, listing, send
from sixes_client.core.scenes import HELP, Choice, Page
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State
from sixes_client.core.tables import between_games, people_page, turns
from sixes_client.core.tournaments import tournament_menu, tournament_page
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.view import View


def menu(state: State) -> Page:
    session = state.here
    view = state.table.view if state.table else None
    choices = people_pages.invitations(session)
    choices += _wanted_now(session, view) if view else []
    if _controls(state):
        choices.append(Choice(_("Game controls"), Open("controls")))
    if session.tournament and view:
        choices.append(tournament_page.way_in())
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
    choices = people_page.gifts(session, view)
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
    if session.table:
        view = session.table.view
        if view.phase == "playing" and view.hosting and not view.status.paused:
            choices.append(Choice(_("Pause for a break"), send(requests.Pause())))
        choices += between_games.options(view)
        choices += between_games.make_tournament(session, view)
    if speed := _pace_field(state):
        choices.append(speed.choice())
    if session.tournament:
        choices += tournament_menu.controls(session.tournament)
    return choices


def _pace_field(state: State) -> Field | None:
    """Return the field for the bots' pace, if this player hosts a table with bots."""
    view = state.table.view if state.table else None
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
