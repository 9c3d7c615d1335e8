"""After a change that is meant, look at the difference that UPDATE_SNAPSHOTS=1 makes."""

import os
import re
from pathlib import Path

import pytest

from sixes_client.core.preferences import Preferences
from sixes_client.terminal.full_screen.theme import THEMES
from sixes_protocol.text import cells
from tests.client.every_screen import every_screen

SIZES = [(40, 16), (80, 24), (120, 45)]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_screen(size):
    path = Path(__file__).with_name("snapshots") / "{}x{}.txt".format(*size)
    drawn = "".join(
        f"=== {name}\n{person.sees().rstrip()}\n" for name, person in every_screen(size=size)
    )
    drawn = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", drawn)  # local time
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(drawn, encoding="utf-8")
    assert drawn == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("ascii", [False, True], ids=["unicode", "ascii"])
@pytest.mark.parametrize("language", ["en", "es", "eo"])
def test_nothing_is_cut_off_or_out_of_line_at_any_size(language, ascii):
    cut = []
    for name, person in every_screen(language=language, ascii=ascii):
        for person.size in [*SIZES, (41, 17), (62, 20), (79, 50), (200, 23), (80, 38), (250, 100)]:
            canvas = person.canvas()
            cut += [(name, person.size, text) for text in canvas.cut]
            for row in canvas.rows:
                line = "".join(row[x].char if x in row else " " for x in range(canvas.width))
                assert cells(line) == canvas.width
                assert line.isascii() or not ascii
    assert cut == []


def brightness(colour):
    parts = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
    red, green, blue = (
        each / 12.92 if each < 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def test_every_colour_is_legible_on_dark_and_on_light():
    colours = set(re.findall("#[0-9a-f]{6}", str(THEMES)))
    assert len(colours) > 5
    for colour in colours:
        assert brightness("#ffffff") / brightness(colour) >= 3
        assert brightness(colour) / brightness("#1e1e1e") >= 3


@pytest.mark.parametrize("theme", THEMES)
def test_spades_and_clubs_differ_in_shape_or_in_brightness(theme):
    _, person = next(every_screen(preferences=Preferences(theme=theme)))
    hollow = person.notation.symbol("C") == "♧"
    # The terminal's own ink is near white or near black; the clubs' colour is neither.
    assert hollow or ("#" in THEMES[theme]["C"] and "#" not in THEMES[theme]["S"])


@pytest.mark.parametrize("language", ["en", "es", "eo"])
def test_what_enter_would_choose_is_in_sight_in_the_smallest_window(language):
    for name, person in every_screen(language=language, size=SIZES[0]):
        page = person.scene.page
        if page and page.choices and not page.podium:
            assert "▶" in person.sees(), name
