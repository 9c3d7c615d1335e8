"""When one player takes another's place at a table: a seat that is given, a merge, a deletion.

A newcomer who asks for a held seat's name may be its player, back without their token. A name
proves nothing, so someone else decides.
"""

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.players.players import Player
from sixes_server.tables.table import Table


def is_held_against(table: Table, id: int) -> bool:
    """Return whether the player was kicked, or has seen a hand of the round in play."""
    return id in table.kicked or id in table.hands_seen


def pass_on(table: Table, id: int, to: int) -> None:
    """Give another player what this one has earned here: the table, and a turn."""
    table.host.pass_rights(id, to)
    table.queue.pass_on(id, to)
    for seat in table.seating.people().values():
        if seat.trusted and id in seat.trusted:
            seat.trusted = [to if each == id else each for each in seat.trusted]


def merge(table: Table, keep: int, other: int) -> None:
    pass_on(table, other, keep)
    for player, _seat in table.seating.audience():
        if player.is_elsewhere and player.id == other:
            player.id = keep
    for ids in (table.kicked, table.invited):
        if other in ids:
            ids[ids.index(other)] = keep
    if other in table.hands_seen:
        table.hands_seen.setdefault(keep, table.hands_seen.pop(other))
    for stint in table.match.scorer.stints.values() if table.match else ():
        if stint.player == other:
            stint.player = keep


def forget(table: Table, id: int) -> None:
    """Drop all but what is held against the player, which they could otherwise shed."""
    table.host.pass_rights(id, None)
    table.queue.remove(id)
    if (match := table.match) and match.result:
        for seat, stint in match.scorer.stints.items():
            if stint.player == id and stint.last_round is None:
                match.result.names[seat] = FORGOTTEN_NAME
                table.show_to_all()


def seat_to_give(table: Table, newcomer: Player, host: Player | None) -> int:
    """Return the seat that a newcomer claims, or raise a Refusal if it cannot be given now.

    With host=None it is the administrator who gives it.
    """
    number = table.seating.claimed_by(newcomer)
    if number is None:
        raise Refusal(
            Code.NO_SUCH_PLAYER,
            f"{newcomer.name} did not ask for the name of anyone who is offline at this table.",
        )
    if host:
        check_trusted(table, number, host)
    if not table.may_see_hand(newcomer, number):
        raise Refusal(
            Code.NOT_NOW,
            f"{newcomer.name} has seen another hand. Give them the seat when this round has ended.",
        )
    return number


def check_trusted(table: Table, number: int, host: Player) -> None:
    if not table.may_dispose_of(number, host):
        name = table.seating[number].name
        raise Refusal(
            Code.NOT_HOST,
            f"You came after {name} went offline. That seat is for someone who was here before,"
            " or the administrator, to decide on.",
        )


def give(table: Table, newcomer: Player, number: int, now: float) -> None:
    seating = table.seating
    holder = seating[number].player
    own = seating.number_of(newcomer)
    assert holder is not None
    if table.match and table.phase == "playing":
        table.match.scorer.give(number, newcomer.record)
        if own is not None:
            table.match.scorer.discard(own)
    table.note_hand_seen(holder, number)
    pass_on(table, holder.id, newcomer.id)
    if table.host.appointed is holder:
        table.host.appointed = newcomer
    seating.sit(newcomer, number, now)
    if own is not None:
        # It was acknowledged, so their client will look for it in the next deal.
        seating[number].contribution = seating[own].contribution
        seating.vacate(own, for_a_bot=table.match is not None)
    table.give_new_clock(seating[number], now)
