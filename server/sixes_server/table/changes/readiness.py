"""Ready marks, and the game that starts by itself when nobody is awaited."""

from sixes_server.players import Player
from sixes_server.table.changes import turns
from sixes_server.table.settling import settle
from sixes_server.table.table import Table


def mark(table: Table, player: Player, ready: bool, now: float) -> None:
    if seat := table.seating.seat_of(player):
        seat.ready, seat.away = ready, False
    settle(table, now, newcomer=player)
    start_if_ready(table, now)


def start_if_ready(table: Table, now: float, *, await_stragglers: bool = False) -> None:
    """After an outage people trickle back, and the first must not start without the rest."""
    if table.phase == "playing":
        return
    # Most scripts never say that they are ready, and so neither count nor are awaited.
    people = [seat for seat in table.seating.people().values() if seat.ready or not seat.script]
    present = [seat for seat in people if not seat.absent]
    awaited = [seat for seat in people if not seat.away] if await_stragglers else present
    if len(people) >= 2 and present and all(seat.ready for seat in awaited):
        turns.start(table, now)
