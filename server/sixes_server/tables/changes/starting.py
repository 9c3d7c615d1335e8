"""Starting a game: when the host says so, or by itself when everyone is ready."""

from contextlib import suppress

from sixes_protocol.errors import Refusal
from sixes_server.players.players import Player
from sixes_server.tables import settling
from sixes_server.tables.changes import making_moves
from sixes_server.tables.game.match import Match
from sixes_server.tables.table import Table


def mark_ready(table: Table, player: Player, ready: bool, now: float) -> None:
    if seat := table.seating.seat_of(player):
        seat.ready = ready
        seat.away = False
    else:
        table.queue.ready = [id for id in table.queue.ready if id != player.id]
        table.queue.ready += [player.id] * ready
    table.show_to(player)
    start_if_ready(table, now)


def clear_ready_mark(table: Table, player: Player) -> None:
    if seat := table.seating.seat_of(player):
        seat.ready = False


def start_if_ready(table: Table, now: float, *, await_stragglers: bool = False) -> None:
    """Start a game if nobody is awaited.

    After an outage people trickle back. With `await_stragglers`, the first of them do not start
    without the rest.
    """
    if table.phase == "playing":
        return
    settling.serve_queue(table, now)  # Whoever gets a seat by this change is awaited too.
    # Most scripts never say that they are ready, and so neither count nor are awaited.
    people = {n: it for n, it in table.seating.people().items() if it.ready or not it.script}
    # Whoever takes a turn answers for that seat, and whoever sits out is not awaited.
    coming = exchanges(table)
    staying = [seat for number, seat in people.items() if number not in coming.values()]
    marks = [each.id in table.queue.ready for each in coming if each.link and not each.script]
    is_anyone_here = bool(marks) or any(not seat.absent for seat in staying)
    marks += [it.ready for it in staying if not (it.away if await_stragglers else it.absent)]
    if len(staying) + len(coming) >= 2 and is_anyone_here and all(marks):
        with suppress(Refusal):  # The host's `start` is told why.
            table.context.storage_limit.check(table.setup.origin, now)
            start(table, now)


def exchanges(table: Table) -> dict[Player, int]:
    return table.queue.exchanges() if table.setup.take_turns else {}


def start(table: Table, now: float) -> None:
    seating = table.seating
    if table.setup.take_turns:
        _change_places(table, now)
    for number in seating.empty():
        seating.add_bot(number)
    for seat in seating.people().values():
        seat.ready = False
    table.queue.ready = []
    table.host.review()
    table.last_game = None
    dealer = table.host.seat or 0
    table.match = Match.begin(table.context, table.code, table.setup, dealer, table.tonight.id)
    table.tonight.id = table.match.scorer.evening
    making_moves.deal(table, now)


def _change_places(table: Table, now: float) -> None:
    seating = table.seating
    exchanges = table.queue.exchanges()
    table.host.pass_on_from(exchanges.values())
    for player, number in exchanges.items():
        before = seating[number]
        assert before.player is not None
        seating.sit(player, number, now)
        # It was acknowledged, so their client will look for it in the deal that it now watches.
        seating[number].contribution = before.contribution
        seating.watch(before.player)
        seating.spectators[before.player].dropped_at = before.dropped_at
        table.queue.note_exchange(player, before.player)
        table.tell(player, "seated")
        table.tell(before.player, "turns", about=player)
