"""What a table remembers of a player, when their record is joined to another's or deleted."""

from collections.abc import Iterable

from msgspec.structs import replace

from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.tables.table import Table


def remembers(table: Table, id: int) -> bool:
    """Return whether anything that is kept of the table is about this player."""
    return (
        id in (table.host.creator, table.host.returns_to)
        or is_held_against(table, id)
        or id in table.invited
        or id in table.tonight.scores
        or table.queue.knows(id)
    )


def is_held_against(table: Table, id: int) -> bool:
    """Return whether the player was kicked, or has seen a hand of the round in play."""
    return id in table.kicked or id in table.hands_seen


def pass_on(table: Table, id: int, to: int) -> None:
    """Give another player what this one has earned here: the table, a score, and a turn."""
    table.host.pass_rights(id, to)
    table.tonight.pass_on(id, to)
    table.queue.pass_on(id, to)
    for seat in table.seating.people().values():
        if seat.trusted and id in seat.trusted:
            seat.trusted = [to if each == id else each for each in seat.trusted]


def merge(table: Table, keep: int, other: int, doubled: Iterable[tuple[bool, int]]) -> None:
    """Join two players. `doubled` has the win and the chips of each game that both finished."""
    pass_on(table, other, keep)
    for won, chips in doubled:
        table.tonight.uncount(keep, won, chips)
    for ids in (table.kicked, table.invited):
        if other in ids:
            ids[ids.index(other)] = keep
    if other in table.hands_seen:
        table.hands_seen.setdefault(keep, table.hands_seen.pop(other))
    if keep in table.tonight.scores:
        table.show_to_all()


def forget(table: Table, id: int) -> None:
    """Drop all but what is held against the player, which they could otherwise shed."""
    table.host.pass_rights(id, None)
    table.queue.remove(id)
    if id in table.tonight.scores:
        table.tonight.forget(id)
        table.show_to_all()


def strike_from_result(table: Table, seat: int) -> None:
    match = table.match
    assert match is not None and match.result is not None
    names = list(match.result.names)
    names[seat] = FORGOTTEN_NAME
    match.result = replace(match.result, names=names)
    table.show_to_all()
