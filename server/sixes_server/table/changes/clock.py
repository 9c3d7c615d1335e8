"""Time at a table: when something is next due, doing it, and stopping the clock for a break."""

from math import inf

from msgspec.structs import replace

from sixes_server.players import Player
from sixes_server.settings import DAY
from sixes_server.table.changes import turns
from sixes_server.table.changes.readiness import start_if_ready
from sixes_server.table.messages import broadcast
from sixes_server.table.seats.absence import Asker
from sixes_server.table.settling import refresh, settle
from sixes_server.table.table import Table

PACES_BETWEEN_ROUNDS = 7.5  # six seconds at the usual pace


def deadline(table: Table) -> float:
    return min(table.absence.due, _game_due(table))


def expired(table: Table, now: float) -> bool:
    """Whether its game has been paused for longer than one is kept."""
    return table.paused is not None and now >= _game_due(table)


def overdue(table: Table, now: float) -> list[Player]:
    """Those whose seats are held no longer."""
    return [] if table.phase == "playing" else table.absence.overdue(now)


def wake(table: Table, now: float) -> None:
    """Do what is due, but at most one move: a table of quick bots must not hog the server."""
    if now >= table.absence.due:
        table.absence.stand_in(now)
        settle(table, now)
        start_if_ready(table, now, await_stragglers=True)
    if table.paused or now < _game_due(table):
        return
    if not table.turn_open:
        turns.deal(table, now)
        return
    seat = table.seat_in_turn
    turns.move_by_bot(table, now)
    if seat.player and not seat.away:
        seat.timeouts += 1
        seat.away = seat.timeouts >= table.settings.away_turns or not table.setup.turn_seconds
        settle(table, now)


def take_break(table: Table, now: float) -> None:
    table.absence.on_break = True
    settle(table, now)


def resume(table: Table, asker: Asker, now: float) -> None:
    table.absence.excuse(asker)
    settle(table, now)
    table.absence.stragglers_until = -inf


def set_pace(table: Table, pace: float, now: float) -> None:
    table.setup = replace(table.setup, pace=pace)
    refresh(table, now)
    broadcast.everything(table, now)


def restart(table: Table, now: float) -> None:
    """After time in which the server took no requests, and nobody could come back."""
    table.absence.restart_clocks(now)
    table.turn += 1
    table.since = now
    refresh(table, now)
    broadcast.everything(table, now)


def _game_due(table: Table) -> float:
    if table.match is None or table.match.result:
        return inf
    if table.absence.paused:
        return table.since + table.settings.keep_paused_days * DAY
    setup = table.setup
    if not table.turn_open:
        return table.since + setup.pace * PACES_BETWEEN_ROUNDS
    seat = table.seat_in_turn
    if seat.player and not seat.away:
        idle = table.settings.idle_seconds if setup.tournament else inf
        return table.since + (setup.turn_seconds or idle)
    due = table.since + setup.pace
    return max(due, table.absence.stragglers_until) if seat.offline else due
