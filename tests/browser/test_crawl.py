"""A crawl of every scene that the core can show a browser, on screens of every shape."""

import json
from collections import defaultdict
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from sixes_client.core import intents
from tests.browser.crawl.explore import Explorer
from tests.browser.crawl.situations import situations
from tests.harness.browser import LAPTOP, PHONE

SCRIPTS = Path(__file__).with_name("crawl")
ONLY_AT_HOME = {"address"}


def sized(kind, width, height):
    return kind | {"viewport": {"width": width, "height": height}}


# Each has the size of its text, and picks the scenes that it is for.
SCREENS = {
    "a small phone": (sized(PHONE, 320, 568), 16, lambda stop: not stop.television),
    "a phone on its side": (sized(PHONE, 667, 331), 16, lambda stop: not stop.television),
    "a laptop": (LAPTOP, 16, lambda stop: not stop.television),
    "a television": (sized(LAPTOP, 1920, 1080), 16, lambda stop: stop.television),
    "large text": (sized(PHONE, 390, 720), 24, lambda stop: not stop.television),
    "a keyboard": (sized(PHONE, 390, 380), 16, lambda stop: stop.name.endswith("your turn")),
}


@pytest.fixture(scope="module")
def explorer():
    found = Explorer()
    for name, person in situations():
        found.explore(name, person)
    return found


def open_page(device, server, screen, text_size):
    phone = device(server, screen)
    phone.page.add_init_script(path=SCRIPTS / "stand_ins.js")
    sizes = {"fontSizes": {"standard": text_size}}
    phone.context.new_cdp_session(phone.page).send("Page.setFontSizes", sizes)
    return phone


@pytest.mark.long
def test_every_scene_can_be_read_and_every_control_does_something(explorer, device, server):
    faults, pressed = {}, defaultdict(list)
    for name, (screen, text_size, is_for) in SCREENS.items():
        stops = list(filter(is_for, explorer.stops))
        phone = open_page(device, server, screen, text_size)
        page = phone.open("KRMW/watch" if stops[0].television else "").page
        page.evaluate(f"() => {{ {(SCRIPTS / 'inspect.js').read_text()} }}")
        # In one call, so that the browser lays each scene out but spends nothing on painting it.
        scenes = [(stop.update, pressed[stop]) for stop in stops]
        reports = json.loads(page.evaluate("all => crawl.inspectAll(all)", json.dumps(scenes)))
        for stop, report in zip(stops, reports, strict=True):
            pressed[stop] += report["pressed"]
            for control, sent in report["sent"]:
                if not stop.has_an_effect(msgspec.convert(sent, intents.Intent)):
                    report["faults"].append(f"{control} gets no answer")
            for fault in report["faults"]:
                faults.setdefault(f"{name}: {fault}", stop.name)
    assert not faults, "\n".join(f"{fault} ({where})" for fault, where in faults.items())
    assert explorer.pages == set(get_args(intents.PageName)) - ONLY_AT_HOME


@pytest.mark.long
def test_the_next_mistakes_reason_is_not_left_scrolled_out_of_sight(explorer, device, server):
    first, *_, last = (it for it in explorer.stops if it.name.endswith("with every hand"))
    page = open_page(device, server, sized(PHONE, 375, 553), 24).open().page
    page.evaluate(f"() => {{ {(SCRIPTS / 'inspect.js').read_text()} }}")
    notes = page.locator(".notes-on-move")
    page.evaluate("update => crawl.show(update)", last.update)
    assert notes.evaluate("it => (it.scrollTop = 500) && it.scrollTop") > 0
    page.evaluate("update => crawl.show(update)", first.update)
    assert notes.evaluate("it => it.scrollTop") == 0
    assert notes.evaluate("it => it.scrollHeight > it.clientHeight")


@pytest.mark.long
def test_a_television_never_scrolls_the_winner_away(explorer, device, server):
    stop = next(it for it in explorer.stops if it.television and '"game over"' in it.update)
    screen = sized(LAPTOP, 1280, 600) | {"reduced_motion": "reduce"}
    television = open_page(device, server, screen, 16)
    television.page.clock.install()
    page = television.open("KRMW/watch").page
    page.evaluate(f"() => {{ {(SCRIPTS / 'inspect.js').read_text()} }}")
    page.evaluate("update => crawl.show(update)", stop.update)
    assert page.locator(".scroll").evaluate("it => it.scrollHeight > it.clientHeight")
    page.clock.run_for(8_000)
    assert page.locator(".scroll").evaluate("it => it.scrollTop") == 0
