"""Changing a table's options and bots between games."""

from sixes_protocol.options import Level
from sixes_server.tables.kinds import Setup
from sixes_server.tables.table import LastGame, Table


def configure(table: Table, setup: Setup) -> None:
    """Change a table's options. The people who are seated must fit the new rules."""
    seating = table.seating
    old = table.setup
    if setup.rules != old.rules:
        _put_result_away(table)
        seating.resize(setup.rules.players)
    if setup.bots != old.bots:
        seating.set_level(setup.bots)
    if setup != old:  # They were ready for another game.
        for seat in seating.people().values():
            seat.ready = False
    table.setup = setup
    table.show_to_all()


def add_bot(table: Table, level: Level | None) -> None:
    table.seating.add_bot(table.seating.empty()[0], level)


def remove_bot(table: Table, number: int) -> None:
    _put_result_away(table)
    table.seating.vacate(number, for_a_bot=False)


def _put_result_away(table: Table) -> None:
    """Stop showing the last result, which holds only for the rules and seats that it had."""
    match = table.match
    seating = table.seating
    if match is None:
        return
    table.last_game = LastGame(match.id, match.game.face_up.round, match.proof())
    table.match = None
    for number in seating.bots():
        if seating[number].level == seating.level:  # The start brings back as many as are needed.
            seating.vacate(number, for_a_bot=False)
