"""Remake the README's picture of a phone and a television, from a real game.

python -m tools.browser_picture        (needs Chromium)
"""

import tempfile
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.harness.browser import LAPTOP, PHONE, Device, launch
from tests.harness.environment import isolate
from tests.harness.manual import ROOT
from tests.harness.processes import Processes

GAP = 24


def screens(server, browser):
    site, opener = f"http://127.0.0.1:{server.web_port}", server.guest("Opener")
    code = opener.open_table(pace=0.05, turn_seconds=60)
    tall = PHONE | {"viewport": {"width": 375, "height": 720}}
    phone = Device(browser, site, **tall, color_scheme="dark").arrive("Ana", code)
    phone.shows("Opener")
    opener.send("leave")
    television = Device(browser, site, **LAPTOP).open(f"{code}/watch")
    phone.press("Start")
    for _ in range(3):
        phone.play()
    phone.playable()
    television.shows("Ana's turn")
    return [Image.open(BytesIO(each.page.screenshot())) for each in (phone, television)]


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        pytest.MonkeyPatch.context() as patch,
        Processes(Path(folder)) as processes,
        sync_playwright() as playwright,
    ):
        isolate(patch, Path(folder))
        server = processes.server("--web-port", 0, "--web-url", "http://192.168.1.20:6680")
        phone, television = screens(server, launch(playwright))
    picture = Image.new("RGBA", (phone.width + GAP + television.width, phone.height))
    picture.paste(phone, (0, 0))
    picture.paste(television, (phone.width + GAP, 0))
    picture.save(ROOT / "docs" / "phones.png", optimize=True)
