"""The menu at a table, or in a tournament."""

from sixes_client.core import option_words
from sixes_client.core.intents import Back, LeaveTable, LookUp, Open, Quit, StandIn, TableRequest
from sixes_client.core.lobby import people_pages
from sixes_client.core.scenes import HELP, Choice, Page, Text
from sixes_client.core.state import State, Visit
from sixes_client.core.table import between_games, held_seats, pace, turns
from sixes_client.core.tournament import tournament_menu
from sixes_client.core.visit import invitation
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.view import View


def menu(state: State) -> Page:
    visit, view = state.visit, state.table.view if state.table else None
    choices = [Choice(_("Back to the table") if view else _("Back"), Back())]
    if visit:
        choices += people_pages.invitations(visit)
        choices += _at_a_table(visit, view) if view else []
        choices += tournament_menu.choices(visit, visit.tournament) if visit.tournament else []
    if speed := pace.field(state):
        choices.append(speed.choice())
    if visit and not visit.alone:
        choices.append(Choice(_("People and invitations"), Open("people")))
        choices.append(Choice(_("Move to another machine"), LookUp(requests.MoveCode())))
    if not (view and view.lesson):
        choices.append(Choice(_("Score and standings"), Open("score")))
    choices += [Choice(_("Settings"), Open("settings")), Choice(_("How to play"), HELP)]
    if view:
        choices.append(Choice(_("Leave the table"), LeaveTable()))
    if not state.profile.browser:
        choices.append(Choice(_("Quit"), Quit()))
    after = [*(rules_line(view) if view else ()), *invitation.way_back(state)]
    return Page("menu", _("Menu"), choices=choices, after=after)


def _at_a_table(visit: Visit, view: View) -> list[Choice]:
    gifts = held_seats.gifts(visit, view)
    if view.phase == "playing":
        return gifts + _during_a_game(visit, view)
    return gifts + between_games.options(visit, view) + between_games.make_tournament(visit, view)


def _during_a_game(visit: Visit, view: View) -> list[Choice]:
    choices = []
    if view.status.paused and turns.may_go_on(view):
        choices.append(Choice(_("Go on with the game"), TableRequest(requests.Resume())))
    elif view.hosting:
        choices.append(Choice(_("Pause for a break"), TableRequest(requests.Pause())))
    if view.seat is None:
        choices += between_games.seat_choices(visit, view)
    elif view.away:
        choices.append(Choice(_("Take my seat back"), StandIn(False)))
    elif not view.lesson:
        choices.append(Choice(_("Let a bot play for me"), StandIn(True)))
    if view.history and view.game_number is not None:
        review = LookUp(requests.Review(view.game_number, view.game.round - view.game.in_play))
        choices.append(Choice(_("Review the last round"), review))
    return choices


def rules_line(view: View) -> list[Text]:
    changes = option_words.unusual_options(view.options)
    return [Text(), Text(option_words.house_rules_line(changes))] if changes else []
