"""What follows any change at a table other than a move."""

from sixes_server.players import Player
from sixes_server.table import saving
from sixes_server.table.messages import broadcast
from sixes_server.table.table import Table


def settle(table: Table, now: float, newcomer: Player | None = None) -> None:
    """Refresh the table, and tell those who need to know. A newcomer is shown all of it."""
    was_paused = table.paused
    refresh(table, now)
    went_on = was_paused and table.paused not in (was_paused, "break")
    if went_on or broadcast.seats_changed(table):
        broadcast.everything(table, now)
    else:
        broadcast.changes(table, now, newcomer)


def refresh(table: Table, now: float) -> None:
    """Give out free seats, pause or go on, note who is at the game, and save."""
    was_paused = table.paused
    _serve_queue(table)
    table.absence.review(now, playing=table.phase == "playing")
    if latecomer := _to_seat_early(table):
        table.seating.sit(*latecomer)
        table.absence.review(now, playing=True)
    if table.paused != was_paused:
        table.since = now
        if was_paused == "break":
            table.turn += 1  # A move refused during the break can be made again.
    if table.match and not table.match.result:
        table.match.take_attendance(dict(table.seating.audience()))
        for seat in table.seating.people().values():
            seat.first_round = seat.first_round or table.game.face_up.round
    saving.save(table)


def _serve_queue(table: Table) -> None:
    table.queue.review()
    for player in table.queue.in_order(table.setup.take_turns):
        if not (seats := table.seats_for(player)):
            return
        if table.phase == "playing":
            table.seating.spectators[player] = seats[0]
        else:
            table.seating.sit(player, seats[0])
            table.queue.remove(player.id)


def _to_seat_early(table: Table) -> tuple[Player, int] | None:
    """With nobody seated to end a pause, the deal that latecomers wait for would never come."""
    seating = table.seating
    for player, number in seating.spectators.items():
        # Once they had seen a bot's hand, they could not be given the seat that they claim.
        claims = seating.claimed_by(player) is not None
        if number is not None and not claims and table.may_sit_early(player, number):
            return player, number
    return None
