"""Someone with no seat at a table cannot change what becomes of it, by any request."""

import json
from itertools import product

import msgspec
import pytest

from sixes_protocol import requests
from sixes_protocol.framing import by_type
from tests.harness.memory import Server, play

REQUESTS = by_type(requests.Request)
# Asking for a seat is the one way in. What a new seat may do has tests of its own.
ASKS_FOR_A_SEAT = "join", "queue"


def samples(kind, table):
    """Yield a request's fields, with every choice of its flags. A new field needs a value here."""
    values = {
        "protocol": 1,
        "name": "Ana",
        "text": "hi",
        "key": "k",
        "table": table.code,
        "tournament": table.code,
        "code": "AAAA-AAAA",
        "seat": 1,
        "turn": table.turn,
        "card": (table.turn_open and [*table.game.playable(), None][0]) or "6D",
        "commitment": table.commitment,
        "contribution": "a" * 64,
        "pace": 3,
        "turn_seconds": 7,
        "id": 1,
        "player": 1,
        "game": 1,
        "round": 1,
        "number": 1,
        "mistake": {"game": 1, "round": 1, "move": 1},
        "preferences": {},
        "other": "Bo",
    }
    fields = msgspec.structs.fields(REQUESTS[kind])
    flags = [each.name for each in fields if each.type is bool]
    given = {
        each.name: values[each.name]
        for each in fields
        if each.name not in flags and (each.required or each.name in ("pace", "turn_seconds"))
    }
    for chosen in product([False, True], repeat=len(flags)):
        yield given | dict(zip(flags, chosen, strict=True))


def waiting(server):
    return server.table(1, start=False)


def ready_but_for_a_sleeping_phone(server):
    ana, bo = server.table(2, start=False)
    server.crash()
    ana.connect()
    table = server.lobby.find(ana.view.code)
    table.seating[0].ready = True  # As it is after a restart, while Bo is awaited.
    return [ana, bo]


def playing(server):
    return server.table(1)


def over(server):
    guests = server.table(1, rules={"rounds": 1})
    play(guests)
    return guests


def asleep(situation):
    def make(server):
        guests = situation(server)
        guests[0].drop()
        return guests

    make.__name__ = f"{situation.__name__}_asleep"
    return make


def fate(server, code):
    """All that is stored of a table and its game, but for who watches it."""
    fact = json.loads(
        server.database.execute("SELECT state FROM tables WHERE code = ?", (code,)).get
    )
    fact = fact["state"]
    del fact["seating"]["spectators"], fact["queue"], fact["invited"]
    games = "SELECT ended_at, moves FROM games JOIN rounds ON game = games.id WHERE code = ?"
    table = server.lobby.find(code)
    return table and table.paused, fact, server.database.execute(games, (code,)).fetchall()


@pytest.mark.parametrize(
    "situation",
    [
        *(waiting, playing, over, ready_but_for_a_sleeping_phone),
        *map(asleep, (waiting, playing, over)),
    ],
)
def test_no_request_from_a_spectator_changes_a_table(situation):
    for kind in REQUESTS.keys() - ASKS_FOR_A_SEAT:
        server = Server(request_burst=10**6)
        code = situation(server)[0].view.code
        screen = server.screen(code)  # It wakes the table for long enough to look at it.
        table = server.lobby.find(code)
        screen.drop()
        before = fate(server, code)
        for fields in samples(kind, table):
            watcher = server.guest("Wes")
            watcher.send("watch", table=table.code)
            assert watcher.view.seat is None
            answers = watcher.send(kind, **fields)
            assert not any("In `" in each.get("message", "") for each in answers), answers
            watcher.send("leave")
            assert fate(server, code) == before, (kind, fields)
