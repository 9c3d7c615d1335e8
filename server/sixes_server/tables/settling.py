"""What follows from any change at a table. `Lobby.change` has it settled after each one."""

from sixes_server.players.players import Player
from sixes_server.tables import messages, saving
from sixes_server.tables.seats.absence import Pause
from sixes_server.tables.table import Table


def settle(table: Table, now: float) -> None:
    """Work out what follows from a change, save the table, and tell those who need to know."""
    review(table, now)
    saving.save(table)
    messages.changes(table, now)


def review(table: Table, now: float) -> None:
    """Give out free seats, pause or go on, and note who is at the game."""
    was_paused = table.paused
    serve_queue(table, now)
    table.absence.review(now, playing=table.phase == "playing")
    if latecomer := _to_seat_early(table):
        table.seating.sit(*latecomer, now)
        table.absence.review(now, playing=True)
    table.host.review()
    note_who_is_trusted(table)
    if table.paused != was_paused:
        _stop_or_start_clock(table, was_paused, now)
        if was_paused == "break":
            table.turn += 1  # A move refused during the break can be made again.
        if was_paused and table.paused != "break":
            table.show_to_all()
    if table.match and not table.match.result:
        table.match.scorer.take_attendance(dict(table.seating.audience()))


def _stop_or_start_clock(table: Table, was_paused: Pause, now: float) -> None:
    """Stop or start the turn's clock.

    A pause does not wind it back, or a player could renew their own turn.
    """
    if was_paused:
        used = max(0.0, table.paused_at - table.since)
        keeps_nobody_waiting = len(table.seating.people()) == 1 and not table.kind.is_awaited
        is_timed = table.turn_open and table.seat_in_turn.player and not keeps_nobody_waiting
        table.since = now - used if is_timed else now
    table.paused_at = now


def serve_queue(table: Table, now: float) -> None:
    """Give each open seat to whoever has waited longest. In mid-game it is only promised."""
    table.queue.review()
    for player in table.queue.in_order(table.setup.take_turns):
        if not (seats := table.seats_for(player)):
            return
        if table.phase == "playing":
            table.seating.watch(player, promised=seats[0])
        else:
            table.seating.sit(player, seats[0], now)
            table.queue.remove(player.id)
            table.tell(player, "seated")


def note_who_is_trusted(table: Table) -> None:
    """Note who has played here so far, for each seat whose player has just gone offline."""
    seats = table.seating.people().values()
    for seat in seats:
        if not seat.offline:
            seat.trusted = None
        elif seat.trusted is None:
            seated = {each.player.id for each in seats if each.player}
            seat.trusted = sorted(seated | table.tonight.scores.keys())


def _to_seat_early(table: Table) -> tuple[Player, int] | None:
    """Return a latecomer to seat now, with their seat.

    With nobody seated to end a pause, the deal that they wait for would never come.
    """
    seating = table.seating
    for player, spectator in seating.spectators.items():
        # Once they had seen a bot's hand, they could not be given the seat that they claim.
        claims = seating.claimed_by(player) is not None
        number = spectator.promised
        if number is not None and not claims and table.may_sit_early(player, number):
            return player, number
    return None
