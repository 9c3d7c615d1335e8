"""What a table remembers of people who have left it, when they move token or are forgotten."""

from msgspec.structs import replace

from sixes_server.store.facts import FORGOTTEN_NAME
from sixes_server.table import broadcast, saving
from sixes_server.table.table import Table


def follow_move(table: Table, id: str, to: str) -> None:
    if id == to:
        return
    table.chat.follow(id, to)
    if id in table.kicked:
        table.kicked[table.kicked.index(id)] = to
        saving.save(table)
    if id in table.hands_seen:
        table.hands_seen[to] = table.hands_seen.pop(id)
        saving.save(table)


def strike_from_result(table: Table, seat: int) -> None:
    match = table.match
    assert match is not None and match.result is not None
    names = list(match.result.names)
    names[seat] = FORGOTTEN_NAME
    match.result = replace(match.result, names=names)
    broadcast.show_table(table)
