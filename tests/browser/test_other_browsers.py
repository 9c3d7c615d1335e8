"""A whole game in Firefox and in WebKit, with a real pointer."""

import json
import os
from collections import defaultdict

import pytest

from tests.harness.browser import PLAYABLE
from tests.harness.other_browsers import FIREFOX, WEBKIT, Firefox, WebKit

# Waits for one of some elements to stand still and uncovered, and says which and where it is.
FIND = """new Promise((found) => {
    let last
    const look = () => {
        const element = document.querySelector(%s)
        element?.scrollIntoView({block: "nearest"})
        const {x, y} = element?.getBoundingClientRect() ?? {x: 0, y: 0}
        const top = document.elementFromPoint(x + 12, y + 15)
        const place = JSON.stringify([element?.dataset.card, x, y])
        if (element?.contains(top) && place === last) {
            found({x: x + 12, y: y + 15, classes: element.className})
        } else {
            last = place
            requestAnimationFrame(look)
        }
    }
    look()
})"""
NOTE_ERRORS = (
    "void (window.errors = [], addEventListener('error', (it) => errors.push(it.message)))"
)
CARD_WIDTHS = "[...document.querySelectorAll('.place')].map((it) => it.offsetWidth / innerWidth)"


def find(browser, selector):
    return browser.run(FIND % json.dumps(selector))


def press(browser, selector):
    place = find(browser, selector)
    browser.click(place["x"], place["y"])


@pytest.mark.long
@pytest.mark.parametrize(
    ("kind", "program"), [(Firefox, FIREFOX), (WebKit, WEBKIT)], ids=["Firefox", "WebKit"]
)
def test_a_whole_game(server, tmp_path, kind, program):
    if not program:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSERS") else pytest.skip
        stop(f"{kind.__name__} is not installed")
    host = server.guest(f"Host of {kind.__name__}")
    code = host.open_table(rules={"rounds": 2}, pace=0, turn_seconds=0)
    with kind.started(tmp_path) as browser:
        browser.open(f"http://127.0.0.1:{server.web_port}/{code}")
        browser.run(NOTE_ERRORS)
        find(browser, "#answer")
        browser.run(f"document.getElementById('answer').value = '{kind.__name__}'")
        press(browser, ".question button")
        find(browser, ".chairs")
        host.send("start")
        host.send("away", away=True)
        go_on = ".result .primary:not([aria-disabled=true])"
        while (place := find(browser, f"{PLAYABLE}, {go_on}, .podium"))["classes"] != "podium":
            assert all(0.02 < width < 0.25 for width in browser.run(CARD_WIDTHS))
            browser.click(place["x"], place["y"])
        made_for = defaultdict(set)
        while (told := host.until("played", "game_over"))["type"] == "played":
            made_for[told["seat"]].add(told.get("made_for"))
        shown = browser.run("document.querySelector('.history .you .chips').textContent")
        assert int(shown) == told["chips"][1]
        assert made_for[0] == {"away"}
        assert made_for[1] == {None}  # The pointer played every card, and no bot did.
        assert browser.run("errors") == []
