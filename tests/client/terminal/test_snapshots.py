"""After a change that is meant, look at the difference that UPDATE_SNAPSHOTS=1 makes."""

import os
import re
from functools import cache
from pathlib import Path

import pytest

from sixes_protocol.text import cells
from tests.client.every_screen import every_screen

SIZES = [(40, 16), (80, 24), (120, 40)]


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
    cut, width_of = [], cache(cells)  # Most rows come up many times.
    for name, person in every_screen(language=language, ascii=ascii):
        for person.size in [
            *SIZES,
            (41, 17),
            (62, 20),
            (79, 50),
            (200, 23),
            (80, 23),
            (80, 38),
            (110, 34),
            (200, 60),
            (250, 100),
        ]:
            canvas = person.canvas()
            cut += [(name, person.size, text) for text in canvas.cut]
            for row in canvas.rows:
                line = "".join([cell.char for cell in row])
                assert len(row) == width_of(line) == canvas.width
                assert line.isascii() or not ascii
    assert cut == []


@pytest.mark.parametrize("language", ["en", "es", "eo"])
def test_what_enter_would_choose_is_in_sight_in_the_smallest_window(language):
    for name, person in every_screen(language=language, size=SIZES[0]):
        page = person.scene.page
        if page and page.choices and page.selected is not None:
            assert "▶" in person.sees(), name
