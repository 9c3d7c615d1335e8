"""Random keys, pastes, clicks, resizes and server messages, all at once."""

from random import Random

import pytest

from sixes_client.core import effects, intents, reports
from sixes_protocol import requests
from tests.harness.keyboard import Mouse, Parser, Paste
from tests.harness.memory import Server, in_turn
from tests.harness.people import Person

KEYS = [
    *("enter", "enter", "escape", "tab", "up", "down", "left", "right", "home", "end", "pageup"),
    *("backspace", "alt-backspace", "c-w", "c-u", "c-left", "delete", *"/?vrslq 67dhé六"),
]
TEXTS = ["6d\r", "\x1b[A", "Ana🇪🇸", "\u202e\ue005", "1" * 3000, "KRMW", "casa:0", ""]
SIZES = [(80, 24), (40, 16), (120, 45), (20, 5), (1, 1), (250, 100), (41, 90)]


def watch_moves(person):
    """Fails as soon as a card is sent for anything but a `Play` of that very card."""
    dispatch, causes, meant, played = person.runtime.dispatch, [], [], []

    def noting(happened):
        causes.append(happened)
        if isinstance(happened, intents.Play):
            meant.append(happened.card)
        dispatch(happened)
        causes.pop()

    def send(effect):
        if isinstance(request := effect.request, requests.Play):
            chosen_ahead = causes[-1] == reports.Tick() and request.card in meant
            assert chosen_ahead or causes[-1] == intents.Play(request.card, request.turn)
            meant.clear()
            played.append(request.card)
        person.send(request, effect.id)

    person.runtime.dispatch = noting
    person.runtime.handle(effects.Send, send)
    for effect in (effects.SaveGame, effects.SavePreferences):
        person.runtime.handle(effect, lambda effect: None)
    return played


def evening(seed):
    """Returns how many cards were played, and how many keys went into the chat box."""
    rng, server = Random(seed), Server(seed)
    rules = {"chips": 2, "players": rng.choice([3, 5, 6]), "deck": rng.choice([40, 52])}
    (bo,) = server.table(1, start=False, rules=rules, pace=rng.choice([0, 0.3]), turn_seconds=20)
    ana = Person(server, "User", requests.Join(bo.view.code))
    played, chatted = watch_moves(ana), 0
    bo.send("start")
    for _ in range(400):
        chatting, before = (
            "Say:" in "".join(c.char for c in ana.canvas().rows[-1]),
            len(played),
        )
        match rng.choices(["key", "bytes", "paste", "click", "size", "world"], [10, 1, 1, 2, 1, 8]):
            case ["key"]:
                ana.press(rng.choice(KEYS))
                chatted += chatting
                assert not chatting or (len(played) == before and not ana.state.exit)
            case ["bytes"]:
                text = rng.randbytes(3).replace(b"\x03", b"").decode(errors="replace")
                ana.press_together(*Parser().feed(text))
            case ["paste"]:
                ana.press(Paste(rng.choice(TEXTS)))
                assert len(played) == before
            case ["click"]:
                ana.press(Mouse(rng.choice([0, 0, 2, 64]), *map(rng.randrange, ana.size)))
            case ["size"]:
                ana.size = rng.choice(SIZES[:3] * 3 + SIZES)
            case _:
                _something_happens(rng, ana, bo)
        if ana.state.exit:
            break
    return len(played), chatted


def _something_happens(rng, ana, bo):
    roll = rng.random()
    if roll < 0.03 and ana.session:
        ana.drop()
        ana.connect()
    elif roll < 0.04 and ana.session:
        ana.do(reports.PasswordWanted(""))
    elif roll < 0.05:
        bo.send("kick", name="User")
    elif roll < 0.2:
        bo.send(rng.choice(["pause", "resume", "resume", "start", "chat"]), text=rng.choice(TEXTS))
    elif in_turn([bo]):
        bo.move(rng)
    else:
        ana.wait(rng.choice([0.1, 0.5, 2]))


@pytest.mark.parametrize("first", range(0, 24, 6))
def test_nothing_raises_and_no_card_is_played_unless_that_was_meant(first):
    played, chatted = map(sum, zip(*map(evening, range(first, first + 6)), strict=True))
    assert played > 0
    assert chatted > 0
