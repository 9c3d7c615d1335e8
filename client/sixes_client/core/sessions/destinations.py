"""Asking the server for the place that the player wants, and what to do if it refuses."""

from sixes_client.core import intents
from sixes_client.core.pages import continuing
from sixes_client.core.sessions import sessions
from sixes_client.core.state import Session, State
from sixes_client.core.state.jobs import Steps, ask
from sixes_client.core.state.progress import Destination, GoBack, GoTo, Open, Transfer
from sixes_client.text import complaints
from sixes_client.text.language import _
from sixes_protocol import events, requests

_NO_SEAT = "table_full", "not_now"  # The first is a table's, and the second a tournament's.


def sit_down(state: State, intent: intents.SitDown) -> None:
    if state.session:
        pursue(state, _destination(intent))
    elif isinstance(intent.request, requests.Create):
        sessions.start_own_server(state, "home", intents.do(_offer_unfinished, intent))
    else:
        sessions.start_own_server(state, "home", _destination(intent))


def _destination(intent: intents.SitDown) -> Destination:
    if isinstance(intent.request, requests.Join | requests.Watch):
        return GoTo(intent.request)
    return Open(intent.request, intent.start)


def perform(state: State, intent: intents.Do) -> None:
    """Carry out a choice's action. At home, one that needs a server has to wait for it."""
    if intent.asks_server and not state.session:
        sessions.start_own_server(state, "home", intent)
    else:
        state.perform(intent)


def _offer_unfinished(state: State, new_game: intents.SitDown) -> Steps[None]:
    """Open the game that was asked for, unless the player might rather finish another."""
    unfinished = yield from ask(requests.Unfinished(), events.Unfinished)
    if code := next((each.code for each in unfinished.games if not each.daily), None):
        state.pages.open(continuing.resume_or(code, new_game))
    else:
        sit_down(state, new_game)


def pursue(state: State, destination: Destination) -> None:
    state.pages.clear()
    if state.here.progress.online:
        state.here.progress.destination = destination
    ask_for(state, state.here, destination)


def ask_for(state: State, session: Session, destination: Destination) -> None:
    match destination:
        case intents.Do():
            session.progress.clear_destination()
            state.perform(destination)
        case Open(request):
            state.send(request, "destination")
        case GoTo(request):
            session.lobby.invitations.pop(request.table, None)
            if request.table == session.left_tournament:
                session.left_tournament = ""
            state.send(request, "destination")
        case GoBack(code):
            state.send(requests.Join(code), "destination")
        case Transfer(code):
            state.send(requests.CheckCode(code), "destination")


def refused(state: State, session: Session, error: events.Error) -> bool:
    """Deal with the refusal of a destination. Return whether the player needs no other message."""
    destination = session.progress.destination
    if session.alone and session.table is None:
        sessions.fail(state, session, complaints.complaint(error))
        return True
    has_no_seat = error.code in _NO_SEAT and error.cause not in ("challenge", "lesson")
    if has_no_seat and (code := _could_watch_instead(state, session, destination)):
        is_full = error.code == "table_full"
        full = _("Every seat is taken, so you are watching.")
        state.tell(full if is_full else _("It is too late to enter, so you are watching."))
        pursue(state, GoTo(requests.Watch(code), queue=is_full))
        return True
    session.progress.clear_destination()
    match destination:
        case GoBack() if error.code == "no_such_table":
            return True  # It has closed since, and the lobby shows where everyone is.
        case GoTo(request) if error.code in ("no_such_table", "kicked"):
            # The player has just been told more exactly what became of that table.
            told = (each.notification for each in state.log.notifications(session))
            return request.table in (each.table for each in told if each)
    return False


def _could_watch_instead(state: State, session: Session, destination: Destination) -> str:
    """Return the code that the player tried to join, unless they cannot be a spectator."""
    if session.in_mid_game or state.profile.script:
        return ""
    match destination:
        case GoTo(requests.Join(code)) | GoBack(code):
            return code
    return ""
