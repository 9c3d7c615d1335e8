"""What a table remembers of a player, when their record is joined to another's or deleted."""

from sixes_protocol.values import FORGOTTEN_NAME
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
