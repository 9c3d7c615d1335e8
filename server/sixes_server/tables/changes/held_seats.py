"""A newcomer who asked for the name of a held seat, and handing that seat to them.

They may be its player, back without their token. A name proves nothing, so someone else decides.
"""

from sixes_protocol.errors import Code, Refusal
from sixes_server.players.players import Player
from sixes_server.tables.changes import identities
from sixes_server.tables.table import Table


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
    identities.pass_on(table, holder.id, newcomer.id)
    if table.host.appointed is holder:
        table.host.appointed = newcomer
    seating.sit(newcomer, number, now)
    if own is not None:
        # It was acknowledged, so their client will look for it in the next deal.
        seating[number].contribution = seating[own].contribution
        seating.vacate(own, for_a_bot=table.match is not None)
    table.give_new_clock(seating[number], now)
