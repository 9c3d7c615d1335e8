"""What happens by itself. The runtime sends a `Tick` when the deadline comes."""

from math import inf

from sixes_client.core.chat import chat, presence
from sixes_client.core.state import Session, State
from sixes_client.core.tables import turns
from sixes_client.core.tournaments import tournament_messages
from sixes_protocol import requests

_LIST_SECONDS = 2.0


def deadline(state: State) -> float:
    if (session := state.session) is None:
        return inf
    due = [_list_at(session), chat.send_at(session)]
    due += [presence.ask_at(state, session), tournament_messages.count_down_at(session)]
    if table := session.table:
        due += [turns.result_ends_at(table), turns.forced_move_at(state, table)]
    return min(due)


def tick(state: State, session: Session) -> None:
    if table := session.table:
        if state.now >= turns.result_ends_at(table):
            table.result = None
        if state.now >= turns.forced_move_at(state, table):
            turns.make_forced_move(state, table)
    if state.now >= presence.ask_at(state, session):  # First, so that the lobby opens with it.
        presence.refresh(state, session)
    if state.now >= _list_at(session):
        list_tables(state, session, session.lobby.after)
    chat.send_if_due(state, session)
    if session.tournament:
        session.tournament.counted_at = state.now


def list_tables(state: State, session: Session, after: str) -> None:
    session.lobby.after = after
    session.lobby.list_at = state.now + _LIST_SECONDS
    if session.lobby.unfinished is None and session.table is None:
        state.send(requests.Unfinished())
    state.send(requests.List(after))


def _list_at(session: Session) -> float:
    """Return when next to ask for the tables.

    A host goes on asking at a table, to know how many people quitting would cut off.
    """
    wanted = session.progress.online and (session.table is None or session.role == "host")
    return session.lobby.list_at if wanted and session.role in ("host", "guest") else inf
