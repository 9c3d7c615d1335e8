"""What a table remembers of people who have left it, when they move token or are forgotten."""

from msgspec.structs import replace

from sixes_server.store.facts import FORGOTTEN_NAME
from sixes_server.table import saving
from sixes_server.table.messages import broadcast
from sixes_server.table.table import Table


def follow_move(table: Table, id: str, to: str) -> None:
    table.chat.follow(id, to)
    if id == to or not remembers(table, id):
        return
    if id in table.kicked:
        table.kicked[table.kicked.index(id)] = to
    if id in table.hands_seen:
        table.hands_seen[to] = table.hands_seen.pop(id)
    pass_on(table, id, to)
    saving.save(table)


def pass_on(table: Table, id: str, to: str) -> None:
    """What they have earned here: the table itself, their score, and their turn."""
    table.seating.follow(id, to)
    table.tonight.follow(id, to)
    table.queue.follow(id, to)


def remembers(table: Table, id: str) -> bool:
    """Whether anything that is stored of the table is about them. It is asked of every table."""
    seating = table.seating
    return (
        id in (seating.maker, seating.rightful_owner)
        or id in table.kicked
        or id in table.hands_seen
        or id in table.tonight.scores
        or table.queue.knows(id)
    )


def forget(table: Table, id: str) -> None:
    """But for a kick and a hand that was seen, which the same token could otherwise shed."""
    table.seating.follow(id, None)
    table.queue.remove(id)
    if id in table.tonight.scores:
        table.tonight.forget(id)
        broadcast.show_table(table)
    saving.save(table)


def strike_from_result(table: Table, seat: int) -> None:
    match = table.match
    assert match is not None and match.result is not None
    names = list(match.result.names)
    names[seat] = FORGOTTEN_NAME
    match.result = replace(match.result, names=names)
    broadcast.show_table(table)
