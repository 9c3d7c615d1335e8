"""People coming to a table and going, dropping and coming back."""

from sixes_server.players.players import Player
from sixes_server.tables.changes import identities
from sixes_server.tables.changes.playing import start_if_ready
from sixes_server.tables.table import Table


def join(table: Table, player: Player, wanted: int | None, now: float) -> None:
    seating = table.seating
    table.show_to(player)
    if seating.number_of(player) is not None:
        return
    number = _choose_seat(table, player) if wanted is None else wanted
    if table.phase != "playing" or (wanted is not None and table.may_sit_early(player, wanted)):
        seating.sit(player, number, now)
    else:  # They sit only at a deal, or they could see two hands.
        seating.watch(player, promised=number)


def _choose_seat(table: Table, player: Player) -> int:
    """Choose the seat that they already wait for, or have just left, or else the first."""
    seats = table.seats_for(player)
    own = table.seating.promised_to(player), table.hands_seen.get(player.id)
    return next((each for each in own if each in seats and each is not None), seats[0])


def watch(table: Table, player: Player) -> None:
    seating = table.seating
    table.show_to(player)
    if player.screen:
        if player not in seating.screens:
            seating.screens.append(player)
    elif seating.number_of(player) is None:
        returning = table.queue.knows(player.id) and seating.promised_to(player) is None
        if table.seats_for(player) and not returning:  # They could have had a seat.
            table.queue.wants_seat[player.id] = False
        seating.watch(player)


def leave(table: Table, player: Player, now: float) -> None:
    seating = table.seating
    seating.spectators.pop(player, None)
    if player in seating.screens:
        seating.screens.remove(player)
    if player.link:  # Someone whose hold has run out still keeps their turn in the queue.
        table.queue.remove(player.id)
    if (number := seating.number_of(player)) is not None:
        table.note_hand_seen(player, number)
        seating.vacate(number, for_a_bot=table.match is not None)
        table.host.note_leaving(player)
        start_if_ready(table, now)


def drop(table: Table, player: Player, now: float) -> None:
    if place := table.seating.place_of(player):
        place.dropped_at = now
    if table.seating.seat_of(player):
        start_if_ready(table, now)


def come_back(table: Table, player: Player, now: float) -> None:
    table.show_to(player)
    if seat := table.seating.seat_of(player):
        if table.absence.is_straggler(seat):
            table.give_new_clock(seat, now)
        seat.dropped_at = None
        # A phone that wakes in a pocket has not brought back someone who lets their turns run out.
        seat.away &= seat.timeouts >= table.settings.away_turns
        seat.told_of_stand_in = False
        start_if_ready(table, now, await_stragglers=True)
    elif spectator := table.seating.spectators.get(player):
        spectator.dropped_at = None
        spectator.hold_extended = False


def swap(table: Table, old: Player, new: Player, now: float) -> None:
    """Put a player and the placeholder for their seat each in the other's place."""
    seat = table.seating.seat_of(old)
    assert seat is not None
    seat.player = new
    if table.host.appointed is old:
        table.host.appointed = new
    identities.pass_on(table, old.id, new.id)
    rename(table, new)
    (come_back if new.link else drop)(table, new, now)


def call_stand_in(table: Table, player: Player) -> None:
    """Have a bot play for someone until they themselves return, and not just their phone."""
    seat = table.seating.seat_of(player)
    assert seat is not None
    seat.away = True
    seat.timeouts = table.settings.away_turns
    table.tell(player, "stand_in_called")


def rename(table: Table, player: Player) -> None:
    """Show the name that a player now has."""
    if seat := table.seating.seat_of(player):
        seat.name = player.name
        table.seating.rename_namesakes(player)
    table.show_to_all()
