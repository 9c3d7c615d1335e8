"""Anything that a server can send, and anything that can be typed.

A real evening's messages are played back, spoiled. The client may call them nonsense; it may not
raise anything else, or pass on a character that a terminal would obey.
"""

import asyncio
import re
from contextlib import suppress
from functools import cache

from sixes_client.pages import records
from sixes_client.plain.line_mode import LineMode
from sixes_client.play.session import Wish
from sixes_client.ssh.keys import Keys
from sixes_protocol import events, requests
from sixes_protocol.errors import InvalidGameData, Refusal
from sixes_protocol.framing import EVENT_BYTES, Unframer, read_event
from sixes_protocol.rules import Rules
from tests.fuzz.dice import Dice
from tests.harness.memory import Server
from tests.harness.people import Person, text_of

_KEYS = ["enter", "tab", "down", "right", "escape", "v", "/", "?", "6", "d", "end"]
_LINES = ["", "1", "2", "hand", "table", "scores", "hint", "menu", "back", "6d"]
_SIZES = [(80, 24), (40, 16), (120, 45)]


@cache
def _evening():
    ana, heard = Person(Server(), wish=False), []
    ana.tamper = lambda fields: heard.append(fields) or fields
    ana.arrive(Wish(requests.Create(Rules(rounds=2), pace=0), start=True))
    ana.play_until(lambda: ana.view.my_turn and len(ana.view.playable) > 1)
    game = ana.view.game_number
    for request in (requests.Hint(), requests.Chat("hi"), requests.Sync(), requests.Start()):
        ana.session.send(request)
    ana.server.notify("announcement", "hello")
    ana.play_until(lambda: ana.view.phase == "over")
    for request in (
        *(requests.Sync(), requests.Review(game, 1), requests.Fetch(game), requests.Leave()),
        *(requests.Games(), requests.Standings(), requests.MoveCode(), requests.Rename("Bo")),
    ):
        ana.session.send(request)
    ana.wait(3)
    return heard


def feed(data):
    asyncio.run(_visit(data))  # Line mode sets timers.


async def _visit(data):
    dice, heard = Dice(data), _evening()
    list(Keys().feed(data))
    ana = Person(Server(), wish=False, size=dice.pick(_SIZES), ascii=not dice.below(4))
    client = ana.client
    client.visit = client.new_visit(Wish())
    client.machine.save_game = lambda game: "nowhere"
    session, unframer = client.session, Unframer(EVENT_BYTES)
    session.linked(lambda request: None)
    ana.interactive = False  # or it would ring the bell
    spoken = LineMode(client, ana) if dice.below(4) == 0 else None
    at = 0
    with suppress(InvalidGameData, Refusal):
        while dice and at < len(heard) and client.session is session and not client.finished:
            skip = dice.pick([0, 0, 0, 1, 5, 30, 80])
            for fields in heard[at : at + skip]:
                session.receive(read_event(fields))
            at += skip + 1
            fields = dice.pick(heard) if dice.below(8) == 7 else heard[min(at, len(heard)) - 1]
            _expect(client, fields["type"])
            for told in unframer.feed(dice.frame(fields)):
                if (event := read_event(told)) and not isinstance(event, events.Ping):
                    session.receive(event)
            ana.server.now += dice.pick([0, 0.2, 2])
            session.tick()
            if client.session is not session:
                break
            if spoken:
                spoken.take(dice.pick(_LINES))
            else:
                ana.said += text_of(ana.canvas())
                ana.screen.press(dice.pick(_KEYS))
    assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\u202a-\u202e]", ana.said)


def _expect(client, kind):
    """An answer that nobody asked for is ignored, so ask."""
    if kind == "review":
        records.review(client, 1, 1)
    elif kind == "fetched":
        records.save(client, 1)
    elif kind in ("games", "standings"):
        records.records(client).choices[kind == "standings"].act()
