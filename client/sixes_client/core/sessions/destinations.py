"""Asking the server for the place that the player wants, and what to do if it refuses."""

from typing import assert_never

from msgspec.structs import replace

from sixes_client.core import intents
from sixes_client.core.sessions import sessions
from sixes_client.core.state import State, Visit
from sixes_client.core.state.progress import (
    Become,
    GoBack,
    GoTo,
    Open,
    StartingServer,
    Wish,
)
from sixes_client.text.language import _
from sixes_protocol import events, requests

_NO_SEAT = "table_full", "not_now"  # The first is a table's, and the second a tournament's.


def sit_down(state: State, intent: intents.SitDown) -> None:
    request = intent.request
    wish: Wish
    if isinstance(request, requests.Join | requests.Watch):
        wish = GoTo(request)
    else:
        wish = Open(request, deal=intent.start)
    if state.visit and (state.visit.role == "daily" or not state.visit.alone):
        pursue(state, state.visit, wish)
    elif isinstance(request, requests.Daily):
        sessions.visit_solo_server(state, "daily", wish)
    elif isinstance(request, requests.Lesson):  # Its server keeps no record of the player.
        sessions.start_own_server(state, "solo", "lesson", StartingServer(wish))
    else:
        sessions.start_own_server(state, "solo", "solo", StartingServer(wish))


def pursue(state: State, visit: Visit, wish: Wish) -> None:
    state.pages.close_all()
    visit.progress.wished(wish)
    ask_for(state, visit, wish)


def ask_for(state: State, visit: Visit, wish: Wish) -> None:
    match wish:
        case Open(requests.Daily() as request):
            state.send(replace(request, set_aside=visit.alone), "wish")
        case Open(request):
            state.send(request, "wish")
        case GoTo(request):
            visit.lobby.invitations.pop(request.table, None)
            if request.table == visit.left_tournament:
                visit.left_tournament = ""
            state.send(request, "wish")
        case GoBack(code):
            state.send(requests.Join(code), "wish")
        case Become(code):
            state.send(requests.CheckCode(code), "wish")
        case None:
            pass
        case _:
            assert_never(wish)


def refused(state: State, visit: Visit, error: events.Error) -> bool:
    """Deal with the refusal of a wish. Return whether the player has been told enough."""
    wish = visit.progress.wish
    if error.code in _NO_SEAT and (code := _could_watch_instead(state, visit, wish)):
        _watch_instead(state, visit, code, is_full=error.code == "table_full")
        return True
    visit.progress.wish_ended()
    match wish:
        case GoBack() if error.code == "no_such_table":
            return True  # It has closed since, and the lobby shows where everyone is.
        case GoTo(request) if error.code in ("no_such_table", "kicked"):
            # The player has just been told more exactly what became of that table.
            return state.log.has_unseen_news_of(request.table) and bool(state.remark)
    return False


def _could_watch_instead(state: State, visit: Visit, wish: Wish) -> str:
    """Return the code that the player tried to join, unless they cannot be a spectator."""
    if visit.in_mid_game or state.profile.script:
        return ""
    match wish:
        case GoTo(requests.Join(code)) | GoBack(code):
            return code
    return ""


def _watch_instead(state: State, visit: Visit, code: str, *, is_full: bool) -> None:
    if is_full:
        why = _("Every seat is taken, so you are watching.")
    else:
        why = _("It is too late to enter, so you are watching.")
    has_news = state.log.has_unseen_news_of(code)
    state.tell(f"{state.remark} {why}".strip() if has_news else why)
    pursue(state, visit, GoTo(requests.Watch(code), queue=is_full))
