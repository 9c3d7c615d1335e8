"""Anything that a server can send, and anything that can be typed.

A real evening's messages are played back, spoiled. The client may call them nonsense; it may not
raise anything else, or pass on a character that a terminal would obey.
"""

import asyncio
import re
from contextlib import suppress
from functools import cache

from sixes_client.core import effects, reports
from sixes_client.core.chat import people_pages
from sixes_client.core.coach import reviews
from sixes_client.core.preferences import Preferences
from sixes_client.core.results import records_pages, standings_page, transfers
from sixes_protocol import requests
from sixes_protocol.errors import InvalidGameData, Refusal
from sixes_protocol.framing import EVENT_BYTES, Unframer, read_event
from sixes_protocol.rules import Rules
from tests.fuzz.dice import Dice
from tests.harness.keyboard import Parser
from tests.harness.memory import Server
from tests.harness.people import LOBBY, Person, text_of

_KEYS = ["enter", "tab", "down", "right", "escape", "v", "/", "?", "6", "d", "end"]
_LINES = ["", "1", "2", "hand", "table", "scores", "hint", "menu", "back", "6d"]
_SIZES = [(80, 24), (40, 16), (120, 45)]
_ASKED_BY = {
    "review": lambda state: reviews.show(state, 1, 1),
    "fetched": lambda state: transfers.save(state, 1),
    "games": records_pages.finished_games,
    "standings": lambda state: standings_page.page(state, "all"),
    "who": lambda state: people_pages.list_people(state, ""),
    "error": lambda state: state.send(requests.Start(), "destination"),
}


@cache
def _evening():
    ana, heard = Person(Server(), destination=None), []
    ana.tamper = lambda fields: heard.append(fields) or fields
    ana.arrive(requests.Create(Rules(rounds=2), pace=0), start=True)
    ana.play_until(lambda: ana.view.my_turn and len(ana.view.playable) > 1)
    game = ana.view.game_number
    for request in (requests.Hint(), requests.Chat("hi"), requests.Sync(), requests.Start()):
        ana.send(request)
    ana.server.notify("announcement", "hello")
    ana.play_until(lambda: ana.view.phase == "over")
    for request in (
        *(requests.Sync(), requests.Review(game, 1), requests.Fetch(game), requests.Leave()),
        *(requests.Games(), requests.Standings(), requests.TransferCode(), requests.Rename("Bo")),
    ):
        ana.send(request)
    ana.wait(3)
    cy = ana.server.guest("Cy")
    cy.send("lobby_chat", text="hi")
    cy.send("create_tournament", games=1, rules={"rounds": 1, "players": 3}, pace=0, turn_seconds=1)
    cy.send("invite", name="Bo")
    ana.send(requests.Enter(code := cy.last("tournament")["code"]))
    cy.send("enter", tournament=code)
    cy.send("next_game")
    ana.play_until(lambda: ana.view.phase == "over")
    return heard


def feed(data):
    asyncio.run(_session(data))  # Line mode sets timers.


async def _session(data):
    dice, heard = Dice(data), _evening()
    Parser().feed(data.decode(errors="replace"))
    looks = {"size": dice.pick(_SIZES), "ascii": not dice.below(4), "plain": not dice.below(4)}
    ana = Person(Server(), destination=None, preferences=Preferences(bell=False), **looks)
    for effect in (effects.Connect, effects.Send, effects.SaveGame):
        ana.runtime.handle(effect, lambda effect: None)
    ana.arrive(LOBBY)
    session, hear, unframer = ana.session, ana.runtime.dispatch, Unframer(EVENT_BYTES)
    at = 0
    with suppress(InvalidGameData, Refusal):
        while dice and at < len(heard) and ana.session is session and not ana.state.exit:
            skip = dice.pick([0, 0, 0, 1, 5, 30, 80])
            for fields in heard[at : at + skip]:
                ana.receive(_as_answer(ana, fields))
            at += skip + 1
            fields = dice.pick(heard) if dice.below(8) == 7 else heard[min(at, len(heard)) - 1]
            for told in unframer.feed(dice.frame(_as_answer(ana, fields))):
                if read_event(told):
                    ana.receive(told)
            ana.server.now += dice.pick([0, 0.2, 2])
            hear(reports.Tick())
            if ana.session is not session:
                break
            if ana.line_mode:
                ana.line_mode.take(dice.pick(_LINES))
            else:
                ana.said += text_of(ana.canvas())
                ana.press_together(dice.pick(_KEYS))
    assert not re.search("[\0-\t\x0b-\x1f\x7f-\x9f\u202a-\u202e]", ana.said)


def _as_answer(ana, fields):
    """An answer that nobody asked for is ignored, so have it asked for."""
    if fields["type"] not in _ASKED_BY or not ana.session:
        return fields
    if job := _ASKED_BY[fields["type"]](ana.state):
        ana.state.run(job, "query")
    return fields | {"re": ana.state.last_request_id}
