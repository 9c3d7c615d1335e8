"""What a table's host may ask: options, bots, the start, breaks, and another host."""

from msgspec import structs

from sixes_protocol import requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.options import TableOptions, changed_fields, option_fields
from sixes_server.handlers.sender import Sender, check_not_daily, someone_else
from sixes_server.players import Player
from sixes_server.store.facts import Setup
from sixes_server.table.changes import clock, configuring, people, starting
from sixes_server.table.table import Table


def setup_from(options: TableOptions, creator: Player) -> Setup:
    return Setup(**option_fields(options), lesson=False, origin=creator.address)


def check_between_games(table: Table) -> None:
    check_not_daily(table)
    if table.setup.lesson:
        raise Refusal(Code.NOT_NOW, "The lesson cannot be changed. Create a table instead.")
    if table.phase == "playing":
        raise Refusal(Code.NOT_NOW, "That has to wait until this game is over.")


def configure(sender: Sender, request: requests.Configure, now: float) -> None:
    table = sender.table
    check_between_games(table)
    setup = structs.replace(table.setup, **changed_fields(table.setup, request))
    seated = len(table.seating.people())
    if seated > setup.rules.players:
        raise Refusal(Code.TABLE_FULL, f"{seated} people are seated, so keep as many seats.")
    configuring.configure(table, setup)


def hand_over(sender: Sender, request: requests.HandOver, now: float) -> None:
    table = sender.table
    other = someone_else(sender, request.name)
    seat = table.seating.seat_of(other)
    if seat is None or seat.script or seat.absent:
        raise Refusal(Code.NOT_NOW, "Only a person who is present, and has a seat, can host.")
    people.hand_over(table, sender.player, other)


def check_empty_seat(sender: Sender, request: requests.AddBot, now: float) -> None:
    if not sender.table.seating.empty():
        raise Refusal(Code.TABLE_FULL, "Every seat is taken.")


def add_bot(sender: Sender, request: requests.AddBot, now: float) -> None:
    configuring.add_bot(sender.table, request.level)


def remove_bot(sender: Sender, request: requests.RemoveBot, now: float) -> None:
    table = sender.table
    if request.seat not in table.seating.bots():
        raise Refusal(Code.NOT_NOW, "Only a bot can be removed.")
    check_between_games(table)
    configuring.remove_bot(table, request.seat)


def start(sender: Sender, request: requests.Start, now: float) -> None:
    if sender.table.phase == "playing":
        raise Refusal(Code.NOT_NOW, "The game has already started.")
    check_not_daily(sender.table)
    sender.table.context.storage_limit.check(sender.table.setup.origin, now)
    starting.start(sender.table, now)


def pause(sender: Sender, request: requests.Pause, now: float) -> None:
    table = sender.table
    if table.phase != "playing" or table.paused == "break":
        raise Refusal(Code.NOT_NOW, "There is no running game to pause.")
    clock.take_break(table)


def pace(sender: Sender, request: requests.Pace, now: float) -> None:
    clock.set_pace(sender.table, request.pace)


def resume(sender: Sender, request: requests.Resume, now: float) -> None:
    if not sender.table.paused:
        raise Refusal(Code.NOT_NOW, "The game is not paused.")
    clock.resume(sender.table, now)
