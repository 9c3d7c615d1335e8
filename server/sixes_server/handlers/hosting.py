"""What a table's host may ask: bots, the start, and breaks."""

from sixes_protocol import requests
from sixes_protocol.errors import Code, Refusal
from sixes_server.handlers.sender import Sender
from sixes_server.table import clock, people, turns


def check_empty_seat(sender: Sender, request: requests.AddBot, now: float) -> None:
    if not sender.table.seating.empty():
        raise Refusal(Code.TABLE_FULL, "Every seat is taken.")


def add_bot(sender: Sender, request: requests.AddBot, now: float) -> None:
    people.add_bot(sender.table, request.level, now)


def remove_bot(sender: Sender, request: requests.RemoveBot, now: float) -> None:
    table = sender.table
    if table.match or request.seat not in table.seating.bots():
        raise Refusal(Code.NOT_NOW, "Only a bot can be removed, and only before a game.")
    people.remove_bot(table, request.seat, now)


def start(sender: Sender, request: requests.Start, now: float) -> None:
    if sender.table.phase == "playing":
        raise Refusal(Code.NOT_NOW, "The game has already started.")
    turns.start(sender.table, now)


def pause(sender: Sender, request: requests.Pause, now: float) -> None:
    table = sender.table
    if table.phase != "playing" or table.paused == "break":
        raise Refusal(Code.NOT_NOW, "There is no running game to pause.")
    clock.take_break(table, now)


def pace(sender: Sender, request: requests.Pace, now: float) -> None:
    clock.set_pace(sender.table, request.pace, now)


def resume(sender: Sender, request: requests.Resume, now: float) -> None:
    if not sender.table.paused:
        raise Refusal(Code.NOT_NOW, "The game is not paused.")
    clock.resume(sender.table, "table", now)
