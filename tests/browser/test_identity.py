"""Who a browser is: its secret, transfer links, and what one player leaves for the next."""

import hmac
import json

import pytest
from playwright.sync_api import expect

from tests.harness.browser import dealt_in


def transfer_link(phone):
    phone.press("Settings", "Move to another machine")
    phone.shows("Keep this to yourself")
    return "move/" + phone.page.locator("p.command").first.inner_text()


def test_a_transfer_link_changes_nothing_until_a_tap_and_can_be_undone(server, device):
    ana = device(server)
    dealt_in(server, ana, "Ana")
    hand = ana.hand()
    ana.press("Menu")
    link = transfer_link(ana)
    scanner = device(server).open(link)
    scanner.shows("Are you Ana?")
    assert "data-card" not in scanner.page.content()
    ana.shows("Keep this to yourself")

    sol = device(server).arrive("Sol")
    sol.shows("You are Sol")
    sol.open(link).press("Play as Ana here")
    sol.shows("You are now Ana")
    ana.shows("Your player has moved")
    sol.page.reload()
    sol.press("Continue", "Menu", "Settings", "Go back to being Sol")
    sol.shows("You are Sol")
    ana.page.reload()
    ana.press("Bring Ana back here")
    ana.playable()
    assert ana.hand() == hand
    scanner.press("Play as Ana here")
    scanner.shows("That transfer code has been used")


def test_a_screen_reader_finds_no_line_of_the_last_player(server, device):
    nuria = server.guest("Nuria")
    nuria.send("move_code")
    code = nuria.until("move_code")["code"]
    teo = device(server).arrive("Teo")
    teo.shows("You are Teo")
    teo.press("Play with friends", "Enter a code")
    teo.answer("KRMW")
    announcements = teo.page.locator("#announcements")
    expect(announcements).to_contain_text("no table")
    teo.press("Play with friends", "Enter a code")
    teo.answer(code)
    teo.press("Play as Nuria here")
    teo.shows("You are now Nuria")
    expect(announcements).not_to_contain_text("no table")


@pytest.mark.parametrize("then", ["waits", "reloads"])
def test_the_next_person_gets_no_line_language_or_password(processes, device, then):
    cut = []

    def relay(socket):
        gateway, born = socket.connect_to_server(), len(cut)
        gateway.on_message(lambda message: len(cut) == born and socket.send(message))
        socket.on_message(lambda message: len(cut) == born and gateway.send(message))

    def give_password(phone):
        phone.shows("This server has a password")
        phone.answer("olé")

    server = processes.server("--web-port", 0, "--password", "olé", "--dead-seconds", 3600)
    host, old = server.guest("Host", password="olé"), device(server)
    old.page.clock.install()
    old.page.route_web_socket("**/socket", relay)
    give_password(old.arrive("Ana"))
    link = transfer_link(old)
    old.press("Back", "Language", "Esperanto")
    old.shows("Agordoj")
    old.press("Reen")
    old.shows("Vi estas Ana")
    old.page.clock.pause_at(old.page.evaluate("Date.now()") / 1000 + 1)
    cut.append("dead")
    old.touch(old.page.locator(".chat-button"))
    old.page.locator("#say").fill("my secret")
    old.page.keyboard.press("Enter")
    old.page.locator("#say").fill("a draft")
    new = device(server).open(link)
    give_password(new)
    new.press("Play as Ana here")
    new.shows("Vi estas Ana")

    old.page.clock.resume()
    old.page.reload() if then == "reloads" else old.page.clock.fast_forward(3_100)
    old.press("Start as someone else")
    old.answer("Berta")
    give_password(old)
    old.shows("You are Berta")
    old.press("Chat")
    expect(old.page.locator("#say")).to_have_value("")
    old.page.locator("#say").fill("hello")
    old.page.keyboard.press("Enter")
    assert host.until("lobby_chat")["text"] == "hello"
    assert "my secret" not in json.dumps(old.context.storage_state())


def test_cookies_do_not_make_anyone_a_player(server, device):
    ana, other = device(server).arrive("Ana"), device(server)
    ana.shows("Lobby")
    other.context.add_cookies(ana.context.cookies())
    other.open().shows("What is your name?")


def test_a_cookie_of_the_last_release_keeps_its_player_and_then_opens_nothing(server, device):
    key = (server.directory / "visitors.key").read_bytes()

    def keyed(text):
        return hmac.new(key, text.encode(), "sha256").hexdigest()

    value = "c" * 43
    old = server.guest("Old", token=keyed(f"web\0{value}"))
    code = old.open_table()
    phone, other = device(server), device(server)
    for each in (phone, other):
        cookie = {"name": f"sixes-{keyed('cookie')[:8]}", "value": value, "url": each.site}
        each.context.add_cookies([cookie])
    phone.open().shows(code)
    other.open().shows("What is your name?")
    phone.context.clear_cookies()
    phone.open().shows(code)


def test_a_browser_that_stores_nothing_is_told_why_it_cannot_play(server, device):
    phone = device(server)
    phone.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('denied') }")
    phone.open().shows("Allow cookies and site data")
