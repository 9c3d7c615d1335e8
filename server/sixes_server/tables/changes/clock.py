"""Time at a table: when something is next due, doing it, and stopping the clock for a break."""

from math import inf

from sixes_server.players.players import Player
from sixes_server.tables.changes import playing
from sixes_server.tables.changes.playing import start_if_ready
from sixes_server.tables.settling import review
from sixes_server.tables.table import Table

PACES_BETWEEN_ROUNDS = 7.5  # That is six seconds at the usual pace.


def deadline(table: Table) -> float:
    return min(table.absence.due, _game_due(table))


def overdue(table: Table, now: float) -> list[Player]:
    """Return those who have been offline too long to keep their places."""
    return [] if table.phase == "playing" else table.absence.overdue(now)


def let_bots_stand_in(table: Table, now: float) -> None:
    table.absence.stand_in(now)
    start_if_ready(table, now, await_stragglers=True)


def is_due(table: Table, now: float) -> bool:
    """Return whether it is time for the next deal, or for a bot to move."""
    return now >= _game_due(table)


def move_when_due(table: Table, now: float) -> None:
    """Make a bot's move, or the move of a person who is away or out of time."""
    seat = table.seat_in_turn
    playing.move_by_bot(table, now)
    if seat.player and not seat.away:
        seat.timeouts += 1
        if seat.timeouts >= table.settings.away_turns or not table.setup.turn_seconds:
            seat.away = True
            table.show_to_all()


def resume(table: Table, now: float) -> None:
    table.absence.excuse()
    review(table, now)
    table.absence.stragglers_until = -inf  # Whoever asked has chosen not to wait for them.


def set_waiting(table: Table, *, others_wait: bool) -> None:
    """Note whether other tables wait for this one. If so, it does not pause for its own people."""
    table.absence.holds_others_up = others_wait


def restart(table: Table, now: float) -> None:
    """Start every clock afresh, after a time in which the server took no requests."""
    table.absence.restart_clocks(now)
    table.turn += 1
    table.since = table.paused_at = now
    table.show_to_all()


def _game_due(table: Table) -> float:
    if table.phase != "playing" or table.paused:
        return inf
    setup = table.setup
    if not table.turn_open:
        throttled = table.context.storage_limit.wait(setup.origin, table.since)
        return table.since + max(throttled, setup.pace * PACES_BETWEEN_ROUNDS)
    seat = table.seat_in_turn
    bot_due = table.since + setup.pace
    if seat.player is None:
        return bot_due
    idle = table.settings.idle_seconds if setup.kind.is_awaited else inf
    clock_due = table.since + (setup.turn_seconds or idle)
    if not seat.away:
        return clock_due
    due = min(bot_due, clock_due)  # Going away must not make a turn longer.
    return max(due, table.absence.stragglers_until) if table.absence.is_straggler(seat) else due
