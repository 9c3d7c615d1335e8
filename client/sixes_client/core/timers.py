"""What happens by itself. The runtime sends a `Tick` when the deadline comes."""

from math import inf

from sixes_client.core.chat import chat, presence
from sixes_client.core.state import State, Visit
from sixes_client.core.tables import turns
from sixes_client.core.tournaments import tournament_messages
from sixes_protocol import requests

_LIST_SECONDS = 2.0


def deadline(state: State) -> float:
    if (visit := state.visit) is None:
        return inf
    due = [_list_at(visit), chat.send_at(visit)]
    due += [presence.ask_at(state, visit), tournament_messages.count_down_at(visit)]
    if table := visit.table:
        due += [turns.result_ends_at(table), turns.forced_move_at(state, table)]
    return min(due)


def tick(state: State, visit: Visit) -> None:
    if table := visit.table:
        if state.now >= turns.result_ends_at(table):
            table.result = None
        if state.now >= turns.forced_move_at(state, table):
            turns.make_forced_move(state, table)
    if state.now >= presence.ask_at(state, visit):  # First, so that the lobby opens with it.
        presence.refresh(state, visit)
    if state.now >= _list_at(visit):
        list_tables(state, visit, visit.lobby.after)
    chat.send_if_due(state, visit)
    if visit.tournament:
        visit.tournament.counted_at = state.now


def list_tables(state: State, visit: Visit, after: str) -> None:
    visit.lobby.after = after
    visit.lobby.list_at = state.now + _LIST_SECONDS
    state.send(requests.List(after))


def _list_at(visit: Visit) -> float:
    """Return when next to ask for the tables.

    A host goes on asking at a table, to know how many people quitting would cut off.
    """
    wanted = visit.progress.online and (visit.table is None or visit.role == "host")
    return visit.lobby.list_at if wanted and visit.role != "screen" else inf
