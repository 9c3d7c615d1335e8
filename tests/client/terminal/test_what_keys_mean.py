"""A key acts only on what can be seen, and means the same however it is typed or delivered."""

import re

import pytest

from sixes_client.core.preferences import Preferences
from sixes_client.core.reports import Tick
from sixes_client.core.scenes import MENU, Review
from sixes_client.core.state.session import WaysIn
from sixes_client.terminal.full_screen.painter import Painter
from sixes_client.terminal.keyboard import ESCAPE_SECONDS
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.client.terminal.test_redraw import Glass
from tests.client.terminal.test_typing import said
from tests.harness.keyboard import Mouse, Parser, Paste
from tests.harness.people import Person, play_out


@pytest.fixture
def ana(server):
    """It is her turn, and Enter or `6d` would play a card."""
    return Person(server, destination=requests.Lesson())


def cursor(person):
    return next(row for row in person.sees().split("\n") if "▶" in row).strip()


@pytest.mark.parametrize("before", ["", "/half a line", "\x1b"], ids=["table", "chat", "menu"])
@pytest.mark.parametrize("size", [(24, 6), (39, 50), (200, 15)], ids=str)
def test_no_key_acts_in_a_window_that_is_too_small(ana, before, size):
    ana.sends(before)
    shown = ana.sees()
    ana.size = size
    assert "Sixes needs" in ana.reads()
    ana.press("enter", "6", "d", "down", "backspace", Paste("x"), Mouse(65, 1, 1), "tab", "escape")
    ana.size = 80, 24
    assert ana.sees() == shown


def test_ctrl_c_still_quits_there(server):
    ana = Person(server, destination=None, size=(24, 6))
    ana.sees()
    ana.press("c-c")
    assert ana.state.exit


def test_enter_first_brings_back_a_choice_that_was_scrolled_away(server):
    ana = Person(server, destination=requests.Create(Rules(players=6)), size=(40, 16))
    ana.session.ways_in = WaysIn(
        ["192.168.1.20"], "192.168.1.20", 6606, 6622, 6680, needs_password=True
    )
    ana.do(Tick())
    assert cursor(ana).startswith("▶ Start")
    ana.press("pageup")
    assert "▶" not in ana.sees()
    ana.press("enter")
    assert cursor(ana).startswith("▶ Start")
    ana.press("enter")
    assert ana.view.phase == "playing"


def test_caps_lock_changes_no_key(server):
    ana = Person(server, destination=requests.Create(Rules(rounds=2), pace=0), start=True)
    ana.sends("/GOOD BAD\x1bB\x1bDGAME\r")
    assert said(ana) == ["GOOD GAME"]
    ana.play_until(lambda: ana.result)
    ana.wait(1)
    ana.sends("V")
    assert isinstance(ana.scene.front, Review)
    ana.sends("Q")
    assert ana.scene.front is None
    play_out(ana)
    ana.sends("F")
    assert "Save" in ana.labels


@pytest.mark.parametrize(("down", "up"), ["jk", "JK"])
def test_j_and_k_move_in_a_menu(ana, down, up):
    ana.do(MENU)
    ana.press(down, down, up)
    assert cursor(ana) == f"▶ {ana.labels[1]}"


def delivered(parts, gap):
    """The keys that come of bytes with a gap between, as the application's timer would have it."""
    parser, keys = Parser(), []
    for part in parts:
        keys += parser.feed(part)
        if gap > ESCAPE_SECONDS:
            keys += parser.give_up_waiting(gap)
        else:
            parser.now += gap
    return [(each.key, each.data) for each in keys]


SEQUENCES = ["\x1b[C", "\x1bOA", "\x1b[3~", "\x1b[1;5D", "\x1b[<0;5;9M", "\x1b[200~6d\r\x1b[201~"]


@pytest.mark.parametrize("sequence", SEQUENCES, ids=repr)
def test_a_sequence_is_the_same_key_when_a_slow_link_splits_it(sequence):
    whole = delivered([sequence], 0)
    assert len(whole) == 1
    assert delivered(sequence, 0.2) == whole
    for cut in range(2, len(sequence)):
        assert delivered([sequence[:cut], sequence[cut:]], 0.7 if cut == 2 else 30) == whole
    # Esc cannot wait for ever, but what follows it late is still no text.
    assert delivered([sequence[0], sequence[1:]], 30)[1:] == whole


@pytest.mark.parametrize(("after", "page"), [("\x1b", None), ("\r", "controls")], ids=repr)
def test_a_key_soon_after_esc_is_a_key_of_its_own(ana, after, page):
    parser = Parser()
    assert parser.feed("\x1b") == []
    parser.now += 0.1
    ana.press_together(*parser.feed(after), *parser.give_up_waiting())
    assert (ana.scene.page and ana.scene.page.id, len(ana.view.hand)) == (page, 8)


def test_the_mouse_is_left_to_the_terminal_and_taken_again(server):
    ana, glass = Person(server, destination=None), Glass(80, 24)
    painter, switches = Painter(glass.output, 256), []
    ana.choose("Settings")
    for _ in range(3):
        painter.paint(ana.canvas())
        switches.append(re.findall(r"\[\?1000(.)", glass.catch_up()))
        ana.choose("Mouse")
    assert switches == [["h"], ["l"], ["h"]]


def test_only_a_full_screen_has_that_setting(server):
    for looks in {"browser": True}, {"plain": True}:
        person = Person(server, **looks)
        person.choose("Settings")
        assert "Mouse" not in person.labels


@pytest.mark.parametrize(
    ("looks", "words"),
    [
        ({}, "Asked the terminal to copy it. To select it instead, change Mouse in Settings."),
        ({"preferences": Preferences(mouse=False)}, "Asked the terminal to copy it. If it does"),
        ({"browser": True}, "Asked the browser to copy it."),
    ],
)
def test_copy_says_only_that_it_asked(server, looks, words):
    ana = Person(server, size=(40, 16), **looks)
    ana.choose("Play with friends", "New table", "Open the table", "Copy the invitation")
    assert words in ana.reads()


def test_a_terminal_that_cannot_be_asked_is_shown_the_text(server):
    ana = Person(server, destination=requests.Create(), plain=True, term="dumb")
    answer = ana.pick("Copy the invitation")
    assert answer == f"{ana.scene.clipboard}\n"
