"""What happens by itself. The runtime sends a `Tick` when the deadline comes."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any

from sixes_client.core.chat import chat, people_pages
from sixes_client.core.daily import daily_page
from sixes_client.core.intents import Open
from sixes_client.core.lobby import lobby_page
from sixes_client.core.results import transfers
from sixes_client.core.scenes import Page
from sixes_client.core.state import Session, State
from sixes_client.core.state.jobs import Purpose, Steps
from sixes_client.core.tables import turns
from sixes_protocol import requests

_PATIENCE_SECONDS = 1.5
_LIST_SECONDS = 2.0
_FIGURES_SECONDS = 5.0
_CROWD_SECONDS = 10.0
_PING_SECONDS = 5.0
_COPY_SECONDS = 60.0
_PURPOSES: dict[str, Purpose] = {"figures": "query", "copies": "copy"}


def deadline(state: State) -> float:
    return min((at for at, _act in _timers(state, state.session)) if state.session else [inf])


def tick(state: State, session: Session) -> None:
    for at, act in _timers(state, session):
        if state.now >= at:
            act()


def _timers(state: State, session: Session) -> Iterator[tuple[float, Callable[[], object]]]:
    """Yield each thing that is to happen, after its time."""
    pending = session.pending
    if not pending.is_overdue:
        overdue_at = pending.unanswered_since + _PATIENCE_SECONDS
        yield overdue_at, partial(setattr, pending, "is_overdue", True)
    if state.profile.visual and not session.progress.question:
        yield state.answer_ends_at, partial(state.tell, "")
    if table := session.table:
        yield turns.result_ends_at(table), partial(turns.put_result_away, table)
        yield turns.forced_move_at(state, table), partial(turns.make_forced_move, state, table)
    for name, seconds, job in _polls(state, session):
        yield session.polled.get(name, -inf) + seconds, partial(_poll, state, name, job)
    yield chat.send_at(session), partial(chat.send_if_due, state, session)
    if tournament := session.tournament:
        yield tournament.count_down_at, partial(setattr, tournament, "counted_at", state.now)


def _poll(state: State, name: str, job: Callable[[State], Any]) -> None:
    state.here.polled[name] = state.now
    state.run(job(state), _PURPOSES.get(name))


def _ping(state: State) -> Steps[None]:
    yield requests.Ping()


def _polls(state: State, session: Session) -> Iterator[tuple[str, float, Callable[[State], Any]]]:
    """Yield whatever is in sight that others can change, with how often and how to ask for it."""
    if not session.progress.online or session.role == "screen":
        return
    lobby = session.lobby
    top = state.pages.top
    if session.table and session.table.view.game_over and (day := session.table.view.daily):
        yield "daily", _FIGURES_SECONDS, partial(daily_page.get_results, day=day)
    if session.alone:
        return
    is_list = top in (Open("who"), Open("invite"))
    if is_list or session.table is None:  # It is first, so that the lobby opens with it.
        is_crowd = lobby.who and lobby.who.online > people_pages.FEW
        seconds = _CROWD_SECONDS if is_crowd else _LIST_SECONDS
        after = lobby.who_after if is_list else ""
        yield "who", seconds, partial(people_pages.list_people, after=after)
    # A host goes on asking at a table, to know how many people quitting would cut off.
    if session.table is None or session.role == "host":
        yield "tables", _LIST_SECONDS, partial(lobby_page.list_tables, after=lobby.after)
    else:  # Someone who only waits for their turn must see a dead link too.
        yield "ping", _PING_SECONDS, _ping
    # A game that was left ends unannounced, and an administrator may void any.
    if session.copied is not None and not session.pending.has("copy"):
        yield "copies", _COPY_SECONDS, transfers.copy_home
    if isinstance(top, Page) and top.refresh and not session.pending.has("query"):
        yield "figures", _FIGURES_SECONDS, top.refresh.perform
