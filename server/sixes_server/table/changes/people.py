"""People coming to a table and going, dropping and coming back."""

from sixes_server.players import Player
from sixes_server.table.changes.readiness import start_if_ready
from sixes_server.table.settling import settle
from sixes_server.table.table import Table


def join(table: Table, player: Player, wanted: int | None, now: float) -> None:
    seating = table.seating
    if seating.number_of(player) is None:
        number = _choose_seat(table, player) if wanted is None else wanted
        if table.phase != "playing" or (wanted is not None and table.may_sit_early(player, wanted)):
            seating.sit(player, number)
        else:  # Only at a deal, or they could see two hands.
            seating.spectators[player] = number
    settle(table, now, newcomer=player)


def _choose_seat(table: Table, player: Player) -> int:
    """The one that they already wait for, or have just left, or else the first."""
    seats = table.seats_for(player)
    own = table.seating.spectators.get(player), table.hands_seen.get(player.id)
    return next((each for each in own if each in seats and each is not None), seats[0])


def watch(table: Table, player: Player, now: float) -> None:
    seating = table.seating
    if player.screen:
        if player not in seating.screens:
            seating.screens.append(player)
    elif seating.number_of(player) is None:
        returning = table.queue.knows(player.id) and seating.spectators.get(player) is None
        if table.seats_for(player) and not returning:  # They could have had a seat.
            table.queue.wish(player, False)
        seating.spectators[player] = None
    settle(table, now, newcomer=player)


def queue(table: Table, spectator: Player, for_a_seat: bool, now: float) -> None:
    table.queue.wish(spectator, for_a_seat)
    if not for_a_seat:
        table.seating.spectators[spectator] = None
    settle(table, now, newcomer=spectator)


def leave(table: Table, player: Player, now: float) -> None:
    seating = table.seating
    seating.spectators.pop(player, None)
    if player in seating.screens:
        seating.screens.remove(player)
    if (number := seating.number_of(player)) is not None:
        table.note_hand_seen(player, number)
        seating.vacate(number, for_a_bot=table.match is not None)
        if player.id == seating.maker:
            seating.rightful_owner = player.id
    if player.link:  # A spectator who has only dropped keeps their place.
        table.queue.remove(player.id)
    settle(table, now)
    if number is not None:
        start_if_ready(table, now)


def drop(table: Table, player: Player, now: float) -> None:
    if seat := table.seating.seat_of(player):
        seat.dropped_at = now
    settle(table, now)
    start_if_ready(table, now)


def come_back(table: Table, player: Player, now: float) -> None:
    if seat := table.seating.seat_of(player):
        waited_for = seat.away and seat.offline and table.turn_open
        if waited_for and seat is table.seat_in_turn and not table.paused:
            table.since = now  # Their clock ran while they could not see it.
        seat.dropped_at, seat.away, seat.timeouts = None, False, 0
    table.seating.reclaim(player)
    settle(table, now, newcomer=player)
    start_if_ready(table, now, await_stragglers=True)


def set_away(table: Table, player: Player, away: bool, now: float) -> None:
    if seat := table.seating.seat_of(player):
        seat.away, seat.timeouts = away, 0
    settle(table, now, newcomer=player)
    start_if_ready(table, now)


def hand_over(table: Table, host: Player, to: Player, now: float) -> None:
    table.seating.hand_over(host, to)
    settle(table, now, newcomer=host)
