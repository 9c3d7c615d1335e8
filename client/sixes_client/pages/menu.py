"""The menu at a table, and the pages about its people."""

from collections.abc import Callable
from functools import partial

from sixes_client.client import Client, Visit
from sixes_client.language import _
from sixes_client.pages import leaving, records
from sixes_client.pages.help import how_to_play
from sixes_client.pages.page import Choice, Page, Text
from sixes_client.pages.settings import settings
from sixes_client.play import words
from sixes_protocol import requests
from sixes_protocol.text import clean, name_key
from sixes_protocol.view import View


def table_menu(client: Client) -> Page:
    visit = client.visit
    view = visit.session.view if visit else None
    choices = [Choice(_("Back to the table"), client.back)]
    if visit and view:
        choices += _during_a_game(client, visit, view) if view.phase == "playing" else []
        if not visit.alone:
            choices.append(Choice(_("People and invitations"), partial(client.open, _people)))
            choices.append(Choice(_("Move to another machine"), partial(records.move, client)))
    choices += [
        Choice(_("Settings"), partial(client.open, settings)),
        Choice(_("How to play"), partial(client.open, how_to_play)),
        Choice(_("Leave the table"), partial(leaving.leave_table, client)),
        Choice(_("Quit"), partial(leaving.quit, client)),
    ]
    return Page(
        "menu", _("Menu"), client.back, choices=choices, after=rules_line(view) if view else []
    )


def _during_a_game(client: Client, visit: Visit, view: View) -> list[Choice]:
    session, choices = visit.session, []

    def offer(label: str, act: Callable[[], None]) -> None:
        def act_and_return() -> None:
            client.back()
            act()

        choices.append(Choice(label, act_and_return))

    if view.hosting and view.status.paused:
        offer(_("Go on with the game"), partial(session.send, requests.Resume()))
    elif view.hosting:
        offer(_("Pause for a break"), partial(session.send, requests.Pause()))
    if view.seat is None:
        claimed = {each.seat for each in view.status.spectators}
        for seat, sitter in enumerate(view.sitters):
            if sitter and sitter.bot and seat not in claimed:
                take = partial(session.send, requests.Join(view.code, seat))
                offer(_("Take {name}'s seat", name=sitter.name), take)
    elif view.away:
        offer(_("Take my seat back"), partial(session.turn.set_stand_in, False))
    elif not view.lesson:
        offer(_("Let a bot play for me"), partial(session.turn.set_stand_in, True))
    if view.history and view.game_number is not None:
        offer(
            _("Review the last round"),
            partial(records.review, client, view.game_number, len(view.history)),
        )
    return choices


def rules_line(view: View) -> list[Text]:
    changes = words.house_rules(view)
    return [Text(), Text(_("House rules: {rules}.", rules=", ".join(changes)))] if changes else []


def invitation(visit: Visit, view: View) -> list[Text]:
    if not visit.ways_in:
        return [Text(_("Friends on this server enter the code {code}.", code=view.code))]
    first, *ssh = (Text(way(view.code), "command") for way in visit.ways_in)
    lines = [Text(_("Friends join by typing:")), first]
    lines += [Text(_("or, with nothing installed:")), *ssh] if ssh else []
    return lines + ([Text(visit.note, "faint")] if visit.note else [])


def _people(client: Client) -> Page:
    visit = client.visit
    view = visit.session.view if visit else None
    lines, choices = [], []
    if visit and view:
        lines = invitation(visit, view)
        names = [each.name for each in view.sitters if each and not each.bot]
        names += [clean(each.name) for each in view.status.spectators]
        muted = visit.session.story.muted
        for name in names:
            if name == visit.session.name:
                continue
            label = (
                _("Unmute {name}", name=name)
                if name_key(name) in muted
                else _("Mute {name}", name=name)
            )
            choices.append(
                Choice(label, partial(muted.symmetric_difference_update, {name_key(name)}))
            )
            if view.hosting:
                choices.append(
                    Choice(
                        _("Remove {name}", name=name), partial(client.open, partial(_kick, name))
                    )
                )
    return Page("people", _("People and invitations"), client.back, [*lines], choices)


def _kick(name: str, client: Client) -> Page:
    def kick() -> None:
        client.back()
        if client.session:
            client.session.send(requests.Kick(name))

    choices = [Choice(_("Cancel"), client.back), Choice(_("Remove {name}", name=name), kick)]
    line = Text(_("{name} will not be able to come back to this table.", name=name))
    return Page("kick", _("Are you sure?"), client.back, [line], choices)
