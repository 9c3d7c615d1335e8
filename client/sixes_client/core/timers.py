"""What happens by itself. The runtime sends a `Tick` when the deadline comes."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any

from sixes_client.core.chat import chat, people_pages
from sixes_client.core.daily import daily_page
from sixes_client.core.intents import Open
from sixes_client.core.lobby import lobby_page
from sixes_client.core.scenes import Page
from sixes_client.core.state import Session, State
from sixes_client.core.tables import turns
from sixes_client.core.tournaments import tournament_messages

_PATIENCE_SECONDS = 1.5
_LIST_SECONDS = 2.0
_FIGURES_SECONDS = 5.0
_CROWD_SECONDS = 10.0


def deadline(state: State) -> float:
    if (session := state.session) is None:
        return inf
    due = [chat.send_at(session), tournament_messages.count_down_at(session)]
    due.append(_answer_ends_at(state, session))
    due.append(inf if session.pending.is_overdue else _overdue_at(session))
    due += [at for _name, at, _ask in _polls(state, session)]
    if table := session.table:
        due += [turns.result_ends_at(table), turns.forced_move_at(state, table)]
    return min(due)


def _answer_ends_at(state: State, session: Session) -> float:
    return state.answer_ends_at if state.profile.visual and not session.progress.question else inf


def _overdue_at(session: Session) -> float:
    return session.pending.unanswered_since + _PATIENCE_SECONDS


def tick(state: State, session: Session) -> None:
    session.pending.is_overdue = state.now >= _overdue_at(session)
    if state.now >= _answer_ends_at(state, session):
        state.tell("")
    if table := session.table:
        if state.now >= turns.result_ends_at(table):
            table.result = None
        if state.now >= turns.forced_move_at(state, table):
            turns.make_forced_move(state, table)
    for name, at, ask in list(_polls(state, session)):
        if state.now >= at:
            session.polled[name] = state.now
            state.run(ask(state), "query" if name == "figures" else None)
    chat.send_if_due(state, session)
    if session.tournament:
        session.tournament.counted_at = state.now


def _polls(state: State, session: Session) -> Iterator[tuple[str, float, Callable[[State], Any]]]:
    """Yield whatever is in sight that others can change, with when and how to ask for it again."""

    def due(name: str, seconds: float) -> tuple[str, float]:
        return name, session.polled.get(name, -inf) + seconds

    if not session.progress.online or session.role == "screen":
        return
    lobby = session.lobby
    top = state.pages.top
    if day := daily_page.day_on_show(state, session):
        yield *due("daily", _FIGURES_SECONDS), partial(daily_page.get_results, day=day)
    if session.alone:
        return
    is_list = top in (Open("who"), Open("invite"))
    if is_list or session.table is None:  # It is first, so that the lobby opens with it.
        seconds = _CROWD_SECONDS if people_pages.is_crowd(session) else _LIST_SECONDS
        after = lobby.who_after if is_list else ""
        yield *due("who", seconds), partial(people_pages.list_people, after=after)
    # A host goes on asking at a table, to know how many people quitting would cut off.
    if session.table is None or session.role == "host":
        yield *due("tables", _LIST_SECONDS), partial(lobby_page.list_tables, after=lobby.after)
    if isinstance(top, Page) and top.refresh and not session.pending.has("query"):
        yield *due("figures", _FIGURES_SECONDS), top.refresh.perform
