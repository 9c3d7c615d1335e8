"""Leaving a table, a server or the program, with a question first where it would cost something."""

from collections.abc import Callable

from sixes_client.client import Client, Visit
from sixes_client.language import _, _n
from sixes_client.pages.page import Choice, Page, Text
from sixes_client.play import complaints
from sixes_protocol import events, requests

_SURE = "are you sure"


def leave_table(client: Client) -> None:
    visit = client.visit
    if visit is None:
        return

    def leave() -> None:
        client.stack.clear()
        if visit.session.link == "up":
            visit.session.send(requests.Leave())
        else:
            leave_server(client)

    if not _in_mid_game(visit):
        leave()
    elif visit.alone:
        _confirm(client, _("This game will be thrown away."), _("Leave the table"), leave)
    else:
        _confirm(
            client,
            _("A bot will take your seat and your chips for good."),
            _("Leave the table"),
            leave,
        )


def leave_server(client: Client) -> None:
    _go(client, _("Leave this server"), client.hang_up)


def quit(client: Client, *, sure: bool = False) -> None:
    _go(client, _("Quit"), lambda: client.finish(farewell=_way_back(client)), sure=sure)


def server_stopped(client: Client) -> None:
    """For an SSH visitor, whose client cannot outlast the server."""
    stopped = complaints.notice(events.Notice("stopping", ""))
    client.finish(1, f"{stopped} {_way_back(client)}".strip())


def _way_back(client: Client) -> str:
    visit = client.visit
    if not (visit and _in_mid_game(visit) and visit.session.return_code):
        return ""
    return _("To get your seat back, come with the code {code}.", code=visit.session.return_code)


def interrupt(client: Client, page: object) -> None:
    """Ctrl-C asks like Quit; a second one is the answer."""
    quit(client, sure=isinstance(page, Page) and page.name == _SURE)


def _go(client: Client, label: str, away: Callable[[], None], *, sure: bool = False) -> None:
    visit = client.visit

    def go() -> None:
        # A seat in a game is kept; any other would only block someone else.
        if visit and visit.session.view and not _in_mid_game(visit) and not _guests(visit):
            visit.session.send(requests.Leave())
        away()

    if sure:
        go()
    elif visit and (guests := _guests(visit)):
        warning = _n(
            "This closes the server on {n} other player. Host again to resume the game.",
            "This closes the server on {n} other players. Host again to resume the game.",
            guests,
        )
        _confirm(client, warning, label, go)
    elif visit and _in_mid_game(visit):
        if visit.alone or visit.hosting:
            _confirm(client, _("The game is saved. You can resume it next time."), label, go)
        else:
            _confirm(client, _("A bot will play for you until you join again."), label, go)
    else:
        go()


def _confirm(client: Client, warning: str, label: str, act: Callable[[], None]) -> None:
    choices = [Choice(_("Stay"), client.back), Choice(label, act)]
    client.open(
        lambda client: Page(_SURE, _("Are you sure?"), client.back, [Text(warning)], choices)
    )


def _in_mid_game(visit: Visit) -> bool:
    view = visit.session.view
    return (
        view is not None and view.phase == "playing" and view.seat is not None and not view.lesson
    )


def _guests(visit: Visit) -> int:
    session, view = visit.session, visit.session.view
    if not visit.hosting:
        return 0
    online = (session.tables.online or 0) if session.tables else 0
    if view:
        people = sum(not each.bot for each in view.sitters if each) + len(view.status.spectators)
        online = max(online, people)  # Someone who has dropped may be on their way back.
    return max(0, online - 1)
