"""The waiting room: who is here, how friends get in, and the house rules."""

from functools import partial

from sixes_client.client import Client, Visit
from sixes_client.language import _
from sixes_client.pages.lobby import return_code
from sixes_client.pages.menu import invitation, rules_line, table_menu
from sixes_client.pages.page import Choice, Page, Text
from sixes_client.play import words
from sixes_protocol import requests
from sixes_protocol.view import View


def waiting_room(client: Client, visit: Visit, view: View) -> Page:
    send, menu = visit.session.send, partial(client.open, table_menu)
    bots = [seat for seat, sitter in enumerate(view.sitters) if sitter and sitter.bot]
    free = None in view.sitters
    lines = [*invitation(visit, view), *return_code(visit.session), Text()]
    lines += [Text(f"{seat + 1}  {_seat(view, seat)}", "row") for seat in range(view.rules.players)]
    lines += rules_line(view)
    choices = []
    if view.hosting:
        start = _("Start: bots fill the free seats") if free else _("Start the game")
        choices.append(Choice(start, partial(send, requests.Start())))
        if free:
            choices.append(Choice(_("Add a bot"), partial(send, requests.AddBot())))
        if bots:
            choices.append(Choice(_("Remove a bot"), partial(send, requests.RemoveBot(bots[-1]))))
    else:
        lines.insert(
            0, Text(_("Waiting for {name} to start.", name=view.name(view.host)), "strong")
        )
        if view.seat is None and free:
            choices.append(Choice(_("Sit down"), partial(send, requests.Join(view.code))))
    title = (
        _("Private table {code}", code=view.code)
        if view.private
        else _("Table {code}", code=view.code)
    )
    return Page("waiting", title, menu, [*lines], choices, chat=True)


def _seat(view: View, seat: int) -> str:
    sitter = view.sitters[seat]
    if sitter is None:
        return _("(free)")
    notes = [_("you")] * (seat == view.seat) + [_("host")] * (seat == view.host)
    notes += words.tags(view, seat) + [words.level(sitter.level)] * sitter.bot
    return " · ".join([sitter.name, *notes])
