"""What is shown, and asked, on the way to a server."""

from sixes_client.core import intents
from sixes_client.core.intents import do
from sixes_client.core.players import changing_device
from sixes_client.core.scenes import Choice, Page, PageKind, Question, Text
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State, progress
from sixes_client.text.language import _
from sixes_protocol.codes import is_transfer_code
from sixes_protocol.text import NAME_CELLS

_GIVE_UP = intents.Leave("server")


def on_the_way(session: Session | None) -> Page:
    doing = _("Getting the table ready…")
    if session and session.route.address:
        doing = _("Connecting to {address}…", address=session.route.address)
    return Page("progress", _("Sixes"), [Text(doing, "row")], back=_GIVE_UP, kind="progress")


def question(state: State, asked: progress.Question) -> Page:
    return {
        "name": _newcomer,
        "who": changing_device.who_are_you,
        "resume": _unfinished_game,
        "password": _password,
        "changed key": _changed_key,
    }[asked](state)


def _newcomer(state: State) -> Page:
    where = _("The Spanish card game for five.")
    if isinstance(destination := state.here.progress.destination, progress.GoTo):
        where = _("You are joining {code}.", code=destination.request.table)
    question = Question("newcomer", 2 * NAME_CELLS).doing(_come_in_as)
    title = _("What is your name?")
    lines = [Text(where)]
    if wrong := state.profile.wrong_code:
        no_table = _("There is no table with the code {code}. Check it with the host.", code=wrong)
        lines = [Text(no_table, "strong"), Text(_("You can still come in, and look around."))]
    # On a terminal, a title page has the game's name in place of its own.
    kind: PageKind = "title" if state.profile.browser else "plain"
    return Page("newcomer", title, [*lines], back=_GIVE_UP, question=question, kind=kind)


def _come_in_as(state: State, typed: str) -> None:
    if is_transfer_code(typed):
        state.here.progress.destination = sessions.destination_for_code(typed)
    else:
        state.profile.login = changing_device.checked_name(typed)
        state.profile.nameless = False
    sessions.connect(state)


def _password(state: State) -> Page:
    def try_it(state: State, typed: str) -> None:
        state.here.route.password = typed
        sessions.connect(state)

    line = Text(_("This server has a password. Ask the host for it."))
    question = Question("password", 200, secret=True).doing(try_it)
    return Page("password", _("Password"), [line], back=_GIVE_UP, question=question)


def _changed_key(state: State) -> Page:
    warning = _(
        "This is not the server that was at this address before. It may have been set up"
        " afresh, or be posing as the old one to learn the password."
    )
    choices = [
        Choice(_("Do not connect"), _GIVE_UP),
        Choice(_("Send the password anyway"), intents.TrustServer()),
    ]
    return Page("changed key", _("The server has changed"), [Text(warning)], choices, _GIVE_UP)


def _unfinished_game(state: State) -> Page:
    cost = _("You lose your seat. The game is thrown away, unless others have seats in it.")
    choices = [
        Choice(_("Resume it"), do(sessions.resume, True)),
        Choice(_("Start a new game"), do(sessions.resume, False), about=cost),
    ]
    return Page("resume", _("You have an unfinished game"), choices=choices, back=_GIVE_UP)
