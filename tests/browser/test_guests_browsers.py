"""The browsers that guests bring, and what they do with them."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.harness.browser import LAPTOP, dealt_in


def picture_of(locator):
    return Image.open(io.BytesIO(locator.screenshot())).convert("L")


def test_a_name_can_be_changed_during_a_round_and_the_turn_leads_back(server, device):
    phone = device(server)
    dealt_in(server, phone, "Before", turn_seconds=600)
    phone.press("Menu", "Settings", "Name")
    phone.page.locator("#answer").fill("After")
    phone.press("Continue")
    expect(phone.page.get_by_role("button", name="Name After")).to_be_visible()
    expect(phone.page.locator(".turn-call")).to_contain_text(re.compile(r"Your turn · \d+ s"))
    phone.press("To my hand")
    phone.play()


def test_a_card_is_played_and_a_quick_reply_sent_with_the_chat_open(server, device):
    phone = device(server)
    host = dealt_in(server, phone, "Chatty")
    phone.press("Chat", "Thanks!")
    assert host.until("chat")["text"] == "Thanks!"
    phone.play()
    expect(phone.page.locator("#say")).to_be_visible()


@pytest.mark.parametrize("mode", ["automatic dark", "contrast"])
def test_cards_can_be_read_and_the_code_scanned_whatever_is_done_to_colours(server, device, mode):
    forced = "active" if mode == "contrast" else "none"
    laptop = device(server, LAPTOP, color_scheme="dark", forced_colors=forced).arrive(mode)
    laptop.press("Settings", "Background", "light", "Back")
    if mode == "automatic dark":
        tools = laptop.context.new_cdp_session(laptop.page)
        tools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    spades = picture_of(laptop.page.locator(".sixes .card").nth(2).locator("text"))
    darkest, lightest = spades.getextrema()
    assert darkest < 50 < 220 < lightest
    laptop.press("Play with friends", "New table", "Open the table")
    (code,) = zxingcpp.read_barcodes(picture_of(laptop.page.locator(".qr-code")), try_invert=False)
    assert code.text.endswith(laptop.page.locator("p.code").inner_text())


def test_a_link_works_with_its_full_stop_and_a_wrong_code_is_admitted_at_once(server, device):
    code = server.guest("Linker").open_table()
    device(server).arrive("Stop", f"{code}.").shows("Linker")
    device(server).open("XXXX").shows("There is no table with the code XXXX.")
    device(server).open("watch").shows("To show a table here")


def test_names_are_shown_as_typed_and_keep_to_their_side(server, device):
    host = server.guest("🇪🇸 سمير")
    laptop = device(server, LAPTOP).arrive("👩🏽‍🚀", host.open_table())
    expect(laptop.page.locator(".chair .avatar").nth(0)).to_have_text("🇪🇸")
    expect(laptop.page.locator(".chair.you .name[translate=no]")).to_have_text("👩🏽‍🚀")
    host.send("chat", text="10 minutes")
    line = laptop.page.locator("li.chat", has_text="10 minutes")
    sides = """line => {
        const range = new Range()
        range.setStart(line.lastChild, 2)
        range.setEnd(line.lastChild, 4)
        return [line.firstChild.getBoundingClientRect().right, range.getBoundingClientRect().left]
    }"""
    end_of_name, start_of_figure = line.evaluate(sides)
    assert end_of_name < start_of_figure


def test_the_first_words_of_a_load_are_in_the_language_that_was_chosen(server, device):
    phone = device(server).arrive("Elige")
    phone.press("Settings", "Language", "Español")
    phone.shows("Ajustes")
    assert "Preparando la mesa" in phone.page.reload().text()


def test_past_games_are_in_the_phones_own_time(server, device):
    times = []
    for zone in ("Pacific/Kiritimati", "Pacific/Honolulu"):  # They are a whole day apart.
        phone = device(server, timezone_id=zone)
        host = dealt_in(server, phone, zone[8:], rules={"rounds": 1}, pace=0)
        phone.press("Menu", "Leave", "Let a bot play for me")
        while not host.until("table")["seats"][1]["away"]:  # Only then is there a pause to end.
            pass
        host.send("resume")
        phone.page.locator(".result, .podium").first.wait_for()
        phone.go_on()
        phone.press("Leave", "Your games", "Your finished games")
        times.append(phone.page.get_by_text(re.compile(r"\d{4}-\d\d-\d\d")).inner_text())
    assert times[0][:10] > times[1][:10]


def test_a_socket_that_never_opens_gets_advice_and_is_not_closed_while_it_connects(server, device):
    phone = device(server)
    phone.page.clock.install()
    phone.page.add_init_script(
        "window.WebSocket = class { static CONNECTING = 0; static OPEN = 1; readyState = 0;"
        " close() { throw new Error('closed while connecting') } }"
    )
    phone.open().page.clock.run_for(15_000)
    phone.shows("Check that you are on the host's Wi-Fi")


def test_a_browser_that_is_too_old_is_told_what_to_do(server, device):
    phone = device(server)
    phone.page.add_init_script("delete Array.prototype.at")
    phone.open().shows("This browser is too old for Sixes. Update it")
    assert len(phone.errors) == 1
    phone.errors.clear()


def test_the_screen_is_kept_on_during_a_game(server, device):
    phone = device(server)
    phone.page.add_init_script(
        "navigator.wakeLock.request = async () => { document.body.dataset.awake = 1 }"
    )
    dealt_in(server, phone, "Awake")
    expect(phone.page.locator("[data-awake]")).to_have_count(1)
