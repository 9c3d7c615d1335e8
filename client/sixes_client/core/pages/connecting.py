"""What is shown, and asked, on the way to a server."""

from sixes_client.core import intents
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import Visit
from sixes_client.text.language import _
from sixes_protocol.text import NAME_CELLS

_GIVE_UP = intents.LeaveServer(sure=True)


def progress(visit: Visit | None) -> Page:
    doing = _("Getting the table ready…")
    if visit and visit.role == "guest" and visit.addresses:
        doing = _("Connecting to {address}…", address=visit.addresses[0])
    return Page("progress", _("Sixes"), [Text(doing, "row")], back=_GIVE_UP, kind="progress")


def newcomer(code: str) -> Page:
    where = (
        _("You are joining {code}.", code=code) if code else _("The Spanish card game for five.")
    )
    question = Question("newcomer", 2 * NAME_CELLS)
    title = _("What is your name?")
    return Page("newcomer", title, [Text(where)], back=_GIVE_UP, question=question, kind="title")


def no_table() -> Page:
    """On a television. The remark says why."""
    line = Text(_("To show a table here, put its code in this page's address."))
    return Page("no table", _("Sixes"), [line], back=_GIVE_UP, kind="progress")


def password() -> Page:
    line = Text(_("This server has a password. Ask the host for it."))
    question = Question("password", 200, secret=True)
    return Page("password", _("Password"), [line], back=_GIVE_UP, question=question)


def changed_key() -> Page:
    warning = _(
        "This is not the server that was at this address before. It may have been set up"
        " afresh, or be posing as the old one to learn the password."
    )
    choices = [
        Choice(_("Do not connect"), _GIVE_UP),
        Choice(_("Send the password anyway"), intents.TrustServer()),
    ]
    return Page("changed key", _("The server has changed"), [Text(warning)], choices, _GIVE_UP)


def unfinished_game() -> Page:
    choices = [
        Choice(_("Resume it"), intents.ResumeGame(True)),
        Choice(_("Start a new game"), intents.ResumeGame(False)),
    ]
    return Page("resume", _("You have an unfinished game"), choices=choices, back=_GIVE_UP)
