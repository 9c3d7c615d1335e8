"""The menu at a table, and the pages about its people."""

from sixes_client.core import held_seats, turns, words
from sixes_client.core.intents import (
    Back,
    LeaveTable,
    LookUp,
    Mute,
    Open,
    Quit,
    Remove,
    StandIn,
    TableRequest,
)
from sixes_client.core.pages import invitation, pace
from sixes_client.core.scenes import HELP, Choice, Page, Text
from sixes_client.core.state import State
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.text import clean, name_key
from sixes_protocol.view import View


def table_menu(state: State) -> Page:
    visit, view = state.visit, state.table.view if state.table else None
    choices = [Choice(_("Back to the table"), Back())]
    if visit and view:
        choices += held_seats.gifts(visit, view)
    if view and view.phase == "playing":
        choices += _during_a_game(view)
    if speed := pace.field(state):
        choices.append(speed.choice())
    if visit and visit.role != "solo":
        choices.append(Choice(_("People and invitations"), Open("people")))
        choices.append(Choice(_("Move to another machine"), LookUp(requests.MoveCode())))
    choices += [
        Choice(_("Settings"), Open("settings")),
        Choice(_("How to play"), HELP),
        Choice(_("Leave the table"), LeaveTable()),
        *[Choice(_("Quit"), Quit())] * (not state.profile.browser),
    ]
    after = [*(rules_line(view) if view else ()), *invitation.way_back(state)]
    return Page("menu", _("Menu"), choices=choices, after=after)


def _during_a_game(view: View) -> list[Choice]:
    choices = []
    if view.status.paused and turns.may_go_on(view):
        choices.append(Choice(_("Go on with the game"), TableRequest(requests.Resume())))
    elif view.hosting:
        choices.append(Choice(_("Pause for a break"), TableRequest(requests.Pause())))
    if view.seat is None:
        claimed = {each.seat for each in view.status.spectators}
        for seat, sitter in enumerate(view.sitters):
            if sitter and sitter.bot and seat not in claimed:
                take = TableRequest(requests.Join(view.code, seat))
                choices.append(Choice(_("Take {name}'s seat", name=sitter.name), take))
    elif view.away:
        choices.append(Choice(_("Take my seat back"), StandIn(False)))
    elif not view.lesson:
        choices.append(Choice(_("Let a bot play for me"), StandIn(True)))
    if view.history and view.game_number is not None:
        review = LookUp(requests.Review(view.game_number, view.game.round - view.game.in_play))
        choices.append(Choice(_("Review the last round"), review))
    return choices


def rules_line(view: View) -> list[Text]:
    changes = words.house_rules(view)
    return [Text(), Text(words.house_rules_line(changes))] if changes else []


def people(state: State) -> Page:
    visit, lines, choices, link = state.visit, [], [], ""
    if visit and visit.table:
        view = visit.table.view
        lines, link = invitation.ways_in(visit, view.code), invitation.link(visit, view.code)
        names = [each.name for each in view.sitters if each and not each.bot]
        names += [clean(each.name) for each in view.status.spectators]
        for name in (each for each in names if each != visit.name):
            if name_key(name) in state.story.muted:
                choices.append(Choice(_("Unmute {name}", name=name), Mute(name, False)))
            else:
                choices.append(Choice(_("Mute {name}", name=name), Mute(name, True)))
            if view.hosting:
                choices.append(Choice(_("Remove {name}", name=name), Remove(name)))
    return Page("people", _("People and invitations"), [*lines], choices, link=link)


def remove(name: str) -> Page:
    kick = Choice(_("Remove {name}", name=name), TableRequest(requests.Kick(name)))
    line = Text(_("{name} will not be able to come back to this table.", name=name))
    return Page("remove", _("Are you sure?"), [line], [Choice(_("Cancel"), Back()), kick])
