"""No name or chat line moves another cell, however a terminal measures it."""

import unicodedata

import pyte.screens
import pytest
from wcwidth import wcwidth

from sixes_client.terminal.full_screen.painter import Painter
from sixes_protocol import requests
from tests.client.terminal.test_redraw import Glass
from tests.harness.memory import Server, in_turn
from tests.harness.people import Person

NAMES = ["Ana🇪🇸", "🇪🇸🇲🇽🇪", "क्षत्रिय की", "น้ำ ｶﾞ", "👨‍👩‍👧 ❤️", "مريم ﷺ", "Ζωή ●♦", "\U0001fae9 李"]


def a_flag_is_two_letters(character):
    return 1 if "🇦" <= character <= "🇿" else wcwidth(character)


def ambiguous_is_wide(character):
    ambiguous = unicodedata.east_asian_width(character) == "A" and wcwidth(character)
    return 2 if ambiguous else wcwidth(character)


def knows_no_emoji_and_spaces_marks(character):
    if unicodedata.category(character) == "Mc":
        return 1
    return 1 if character > "\uffff" else wcwidth(character)


@pytest.mark.parametrize("size", [(80, 24), (40, 20)], ids=str)
@pytest.mark.parametrize(
    "measure", [wcwidth, a_flag_is_two_letters, ambiguous_is_wide, knows_no_emoji_and_spaces_marks]
)
def test_every_plain_cell_is_where_it_was_drawn(monkeypatch, measure, size):
    monkeypatch.setattr(pyte.screens, "wcwidth", measure)
    server = Server()
    ana, glass = Person(server, destination=requests.Create(), size=size), Glass(*size)
    guests, painter = [server.guest(name) for name in NAMES[:4]], Painter(glass.output, 256)
    for guest in guests:
        guest.send("join", table=ana.view.code)
    ana.press("enter")
    for step in range(24):
        guests[step % 4].send("chat", text=" ".join(NAMES[step % 8 :]))
        guest.move() if (guest := in_turn(guests)) else ana.press("enter")
        ana.wait(0.3)
        painter.paint(canvas := ana.canvas())
        glass.catch_up()
        for y, row in enumerate(canvas.rows):
            for x in range(canvas.width):
                drawn, shown = row[x].char, glass.shown.buffer[y][x].data
                if drawn and drawn.isascii():
                    assert shown[:1] == drawn, (step, x, y)
                else:  # Nothing of an earlier frame shows through.
                    assert not (shown[:1].isascii() and shown[:1].isalnum()), (step, x, y)


def test_a_flag_takes_two_cells_and_is_never_cut_in_half():
    canvas = Person(Server()).canvas()
    assert canvas.measure("Ana🇪🇸") == 5
    assert canvas.wrap("🇪🇸🇲🇽🇦🇷", 5) == ("🇪🇸🇲🇽", "🇦🇷")
    assert canvas.write(0, 0, "🇪🇸🇲🇽🇦🇷", room=4, theirs=True) == 3


def test_the_sign_for_away_is_no_part_of_a_name(server):
    ana, luz = Person(server, destination=requests.Create(), size=(40, 20)), server.guest("Luz")
    luz.send("join", table=ana.view.code)
    ana.press("enter")
    luz.send("away", away=True)
    assert "z" in ana.sees().partition("Luz ")[2][:3]
