"""What is in front of the player right now."""

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages.final import final
from sixes_client.pages.home import home
from sixes_client.pages.lobby import lobby
from sixes_client.pages.page import Page, Text
from sixes_client.pages.waiting import waiting_room
from sixes_client.play.review import Review
from sixes_protocol.view import View


def scene(client: Client) -> Page | Review | View:
    """A view is the table: the live one, or a finished round while that is on show."""
    if client.stack:
        top = client.stack[-1]
        return top if isinstance(top, Review) else top()
    visit = client.visit
    if visit is None:
        return home(client) if client.machine and not client.finished else _moment(client, "")
    session, view = visit.session, visit.session.view
    if (
        session.arriving
        or not (view or session.tables)  # or the cursor would settle before the tables are listed
        or (view and (session.wish.start or (view.lesson and view.phase == "waiting")))
        or (visit.alone and (not view or view.phase == "waiting"))
    ):
        own = visit.alone or visit.hosting or not visit.where
        doing = (
            _("Getting the table ready…")
            if own
            else _("Connecting to {address}…", address=visit.where)
        )
        return _moment(client, doing)
    if view is None:
        return lobby(client, visit)
    if session.result:
        return session.result
    if view.phase == "waiting":
        return waiting_room(client, visit, view)
    return final(client, session, view) if view.phase == "over" else view


def _moment(client: Client, doing: str) -> Page:
    return Page("moment", _("Sixes"), client.hang_up, [Text(doing, "row")])
