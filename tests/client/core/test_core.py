"""The core as a distant front end sees it: scenes and intents, and both as JSON."""

from random import Random

import msgspec
import pytest

from sixes_client.core import effects, intents, leaving
from sixes_client.core.intents import Intent, do
from sixes_client.core.results import standings_page, transfers
from sixes_client.core.scenes import Page, Puzzle, Review, Scene
from sixes_client.core.state import State
from sixes_client.runtime.runner import Runtime
from sixes_protocol import requests
from sixes_protocol.audit import check_game
from sixes_protocol.rules import Rules
from tests.client.every_screen import every_screen
from tests.harness.memory import Server, cards_in, play
from tests.harness.people import Person, through_json


class Browser:
    """Has only what came over the wire, and sends only JSON back."""

    def __init__(self, server):
        self._person = Person(server)

    @property
    def scene(self):
        return msgspec.json.decode(msgspec.json.encode(self._person.scene))

    def send(self, intent):
        self._person.do(through_json(intent, Intent))
        self._person.wait(0)

    def choose(self, label):
        (choice,) = (each for each in self.scene["front"]["choices"] if each["label"] == label)
        self.send(choice["intent"])

    def play_the_game(self):
        while not (scene := self.scene)["front"]:
            if cards := scene["table"]["playable"]:
                self.send(
                    {"type": "Play", "card": cards[0], "turn": scene["table"]["turn"]["number"]}
                )
            self._person.go_on_if_awaited()
            self._person.wait(0.5)


def test_a_game_a_review_and_a_change_of_settings_need_only_scenes_and_intents(server):
    ana = Browser(server)
    for label in ("Play with friends", "New table", "More options", "Chips each"):
        ana.choose(label)
    ana.send({"type": "Answer", "question": ana.scene["front"]["question"]["name"], "text": "2"})
    ana.send({"type": "Back"})
    ana.choose("Open the table")
    ana.choose("Start: bots fill the free seats")
    ana.play_the_game()
    finishers = ana.scene["front"]["podium"]["finishers"]
    assert sum(each["chips"][-1] for each in finishers) == 10
    assert [each["name"] for each in finishers if each["you"]] == ["Ana"]

    ana.choose("Review")
    assert [len(hand["cards"]) for hand in ana.scene["front"]["hands"]] == [8] * 5
    ana.send({"type": "Step", "moves": 1})
    assert ana.scene["front"]["board"]["columns"][0]["down"] == ["6D"]
    ana.send({"type": "Back"})

    ana.send({"type": "Open", "page": "menu"})
    ana.choose("Settings")
    ana.choose("Language")
    ana.choose("Español")
    assert ana.scene["front"]["title"] == "Ajustes"
    assert ana.scene["style"]["spanish_deck"]


def test_every_scene_survives_json():
    fronts = set()
    for name, person in every_screen():
        assert through_json(person.scene, Scene) == person.scene, name
        fronts.add(type(person.scene.front))
    assert fronts == {Page, Review, Puzzle, type(None)}


def test_a_scene_names_no_card_that_another_seat_holds(server):
    bo = server.table(1, start=False)[0]
    ana = Person(server, destination=requests.Join(bo.view.code))
    bo.send("start")
    table = msgspec.to_builtins(ana.scene.table)
    board = table.pop("board")  # It names every place, whoever holds its card.
    assert cards_in(through_json(table, dict)) == set(ana.view.hand)
    assert {
        card for each in board["columns"] for card in each["down"]
    } == ana.view.game.columns.down


@pytest.mark.parametrize(
    "forged",
    [
        intents.do(leaving.leave, "table"),
        intents.do(leaving._go, True),
        intents.Host(requests.Create()),
        do(State.send, requests.Forget()),
        intents.Change("version", 2),
        intents.Answer("name", "Root"),
        intents.Open("address"),
        intents.Back(),
    ],
    ids=repr,
)
def test_an_intent_that_is_not_on_offer_does_nothing(server, forged):
    ana = Person(server, destination=requests.Create(), start=True)
    before = ana.scene
    ana.runtime.dispatch(forged)
    assert (ana.scene, ana.wire.outgoing, ana.state.exit) == (before, [], None)


def test_a_tap_for_a_turn_that_has_passed_plays_nothing(server):
    ana = Person(server, destination=requests.Create(pace=0), start=True)
    ana.play_until(lambda: ana.to_move and ana.view.playable)
    old = ana.view.turn.turn
    ana.press("enter")
    ana.play_until(lambda: ana.to_move and ana.view.playable)
    ana.runtime.dispatch(intents.Play(ana.view.playable[0], old))
    assert ana.wire.outgoing == []


def test_an_answer_that_is_no_longer_awaited_opens_no_page(server):
    ana = Person(server)
    ana.click("Your games and standings")
    ana.runtime.dispatch(do(standings_page.page, "all"))
    assert ana.session.pending.has("query")
    ana.do(intents.Back())
    assert ana.scene.page.id == "lobby"


def test_a_users_runtime_can_touch_no_file_and_start_no_process():
    bare = Runtime(None, credentials=None)
    assert bare.state.abilities == {
        effects.Connect,
        effects.Send,
        effects.Disconnect,
        effects.RememberName,
    }


# Saving


def at_the_end_of(server, rules):
    """Ana has watched a whole game, and every game that she saves is kept in the list."""
    guests = server.table(1, rules=msgspec.to_builtins(rules), bots="easy")
    play(guests)
    ana, saved = Person(server, "Watcher", requests.Watch(guests[0].view.code)), []
    ana.runtime.handle(effects.SaveGame, lambda save: saved.append(save.game))
    return ana, saved, len(guests[0].view.history)


def test_saving_twice_at_once_saves_each_round_once(server):
    ana, saved, rounds = at_the_end_of(server, Rules(chips=100, rounds=45))
    ana.choose("Figures")
    for _ in range(2):
        ana.runtime.dispatch(do(transfers.save, ana.view.game_number))
    ana.wait(5)
    (game,) = saved
    check_game(game)
    assert len(game.rounds) == rounds == 45


def test_a_long_game_is_saved_through_foreign_errors_doubled_answers_and_a_drop():
    server, rng = Server(seed=1), Random(1)
    ana, saved, rounds = at_the_end_of(server, Rules(chips=60, players=3))
    assert rounds > 220

    def spoil(fields):
        if fields["type"] == "fetched" and rng.random() < 0.3:
            ana.receive({"type": "error", "code": "too_fast", "message": "", "re": 0})
            ana.receive(fields)
        return fields

    def lose_the_fifth_page(fields):
        is_fifth = fields["type"] == "fetched" and fields["saved"]["rounds"][0]["number"] == 81
        return None if is_fifth else spoil(fields)

    ana.tamper = lose_the_fifth_page
    ana.press("f", "enter")
    assert not saved
    ana.drop()
    ana.tamper = spoil
    ana.connect()
    ana.wait(120)
    (game,) = saved
    check_game(game)
    assert "Too fast" not in ana.scene.status_message
