"""Several people take whatever their scenes offer, at random, as a browser would send it."""

from random import Random

from sixes_client.core import effects, intents, leaving, reports
from sixes_client.core.intents import do
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import MENU, Scene
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.memory import Server
from tests.harness.people import Person, through_json

SHORT = Rules(players=3, rounds=1)
# These end a session or make it a long one, and have tests of their own.
AVOIDED = intents.Quit(), intents.Leave("server"), do(leaving._go, True), do(leaving._go, False)
DULL = intents.Open("settings"), intents.Open("help"), do(records_pages.records)


def act(rng, person):
    scene = person.scene
    assert through_json(scene, Scene) == scene
    assert scene.page is None or scene.page.kind != "progress", "nothing is on its way"
    assert not person.session.auditor.caught
    person.canvas()
    offers = [it for it in scene.offers() if it not in AVOIDED + DULL]
    if person.to_move and rng.random() < 0.9:
        person.do(intents.Play(next(iter(person.view.playable), None), person.view.turn.turn))
    elif offers and (scene.page or rng.random() < 0.1):
        intent = rng.choice([it for it in offers if it != MENU or rng.random() < 0.3] or offers)
        person.do(through_json(intent, intents.Intent))


def look(person):
    """A result on show and an answer belong to a moment, and the log tells of the break."""
    scene = person.scene
    table = scene.table and not scene.table.result and scene.table
    cards = table and (table.hand, table.board, table.you, table.role, table.away)
    return cards, scene.page and (scene.page.id, person.labels), scene.holdup, scene.notification


def evening(seed, steps=300):
    """Returns the pages that were seen."""
    rng, server, seen = Random(seed), Server(seed), set()
    kind = requests.CreateTournament if seed % 2 else requests.Create
    ana = Person(server, "Ana", kind(rules=SHORT, pace=0, turn_seconds=1))
    destination = intents.JoinServer(None, ana.session.code)
    people = [ana, *(Person(server, name, destination) for name in ("Bo", "Carmen", "Dani"))]
    television = Person.television(server, ana.session.code)
    for each in people:
        for saving in effects.SavePreferences, effects.SaveGame, effects.SaveFile:
            each.runtime.handle(saving, lambda effect: None)
    for _ in range(steps):
        person, roll = rng.choice(people), rng.random()
        if roll < 0.01:
            server.crash()
            for each in (*people, television):
                each.drop()
                each.connect()
        elif roll < 0.03:
            person.drop()
            other = rng.choice([each for each in people if each is not person])
            other.wait(0)
            act(rng, other)
            person.connect()
        elif roll < 0.08:
            person.wait(0)
            before = look(person)
            person.go_silent()
            person.runtime.dispatch(reports.Disconnected(server.now))
            person.connect()
            assert look(person) == before
        elif roll < 0.2:
            person.wait(3)
        for each in people:
            each.wait(0)
        act(rng, person)
        assert "did not accept" not in television.scene.status_message + person.scene.status_message
        seen.add(person.scene.page and person.scene.page.id.split()[0])
    return seen


def test_nothing_raises_nobody_is_stranded_and_no_honest_deal_fails():
    assert {"tournament", "waiting", "lobby", "menu"} <= evening(0) | evening(1) | evening(16)
