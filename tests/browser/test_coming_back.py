"""Whatever happens to a phone, it is led back to the same seat and hand, with nothing typed."""

import json
import os
import signal

import pytest
from playwright.sync_api import expect

from tests.harness.browser import LAPTOP, PLAYABLE, dealt_in
from tests.harness.processes import KILL


@pytest.fixture
def phone(server, device):
    return device(server)


def is_back(phone, hand):
    expect(phone.page.locator(PLAYABLE).first).to_be_visible()
    assert phone.hand() == hand
    return phone.play() in hand


def test_a_reload_and_the_back_button(server, phone):
    dealt_in(server, phone)
    hand, address = phone.hand(), phone.page.url
    phone.page.reload()
    phone.press("Menu", "Settings")
    phone.shows("Language")
    # The browser's own Back skips a page that has added an entry with no gesture.
    phone.page.evaluate("history.pushState = () => { throw new Error('no gesture') }; 0")
    phone.page.go_back()
    phone.shows("Scores and review")
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert phone.page.url == address
    phone.page.goto("about:blank")
    phone.page.go_back()
    phone.playable()
    phone.open()
    expect(phone.page).to_have_url(address)
    assert is_back(phone, hand)


@pytest.mark.parametrize("noticed", ["on waking", "by silence"])
def test_a_socket_that_dies_in_a_pocket_with_no_close_event(server, phone, noticed):
    cut, held = [], []

    def relay(socket):
        if cut and "mended" not in cut:
            return held.append(socket)  # which never hears anything
        gateway, born = socket.connect_to_server(), len(cut)
        gateway.on_message(lambda message: len(cut) == born and socket.send(message))
        socket.on_message(lambda message: len(cut) == born and gateway.send(message))
        return None

    phone.page.clock.install()
    phone.page.route_web_socket("**/socket", relay)
    dealt_in(server, phone)
    hand = phone.hand()
    cut.append("dead")
    if noticed == "on waking":
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.clock.fast_forward(3_100 if noticed == "on waking" else 12_100)
    assert "Reconnecting" in phone.page.locator("#app").inner_text()
    expect(phone.page.locator(PLAYABLE)).to_have_count(0)
    cut.append("mended")
    phone.page.clock.fast_forward(10_000)
    assert is_back(phone, hand)


def test_a_page_with_no_link_says_so_closes_its_sheet_and_drops_nothing_unsaid(server, device):
    phone, is_up = device(server, viewport={"width": 375, "height": 553}), [True]

    def relay(socket):
        if is_up:
            gateway = socket.connect_to_server()
            gateway.on_message(lambda message: is_up and socket.send(message))
            socket.on_message(lambda message: is_up and gateway.send(message))

    phone.page.clock.install()
    phone.page.route_web_socket("**/socket", relay)
    dealt_in(server, phone)
    hand, app = phone.hand(), phone.page.locator("#app")
    server.admin("say", "Dinner is at nine, so this is the last game")
    phone.shows("Dinner is at nine")
    phone.page.keyboard.press("T")
    expect(phone.page.locator(".hand .hinted")).to_have_count(1)
    phone.press("Menu", "Settings")
    phone.shows("Language")
    is_up.clear()
    phone.page.get_by_role("switch").first.tap()
    phone.page.clock.fast_forward(1_600)
    assert "Waiting for the server" in app.inner_text()
    assert "Your turn" not in app.inner_text()
    phone.page.clock.fast_forward(1_500)
    assert "Not connected. Try again" in app.inner_text()
    phone.press("Back")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.press("Menu")
    assert "Not connected. Try again" in app.inner_text()
    expect(phone.page.locator(".clock")).to_have_count(0)
    is_up.append(True)
    phone.page.clock.fast_forward(10_000)
    phone.page.clock.fast_forward(3_000)
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    assert is_back(phone, hand)
    phone.page.reload()
    phone.page.locator(".unread button").tap()
    expect(phone.page.locator(".unread")).to_have_count(0)


def test_a_television_keeps_a_table_that_is_made_private(server, device):
    host = server.guest("Host")
    code = host.open_table()
    television = device(server, LAPTOP)
    television.open(f"{code}/watch").shows("Host")
    host.send("configure", private=True)
    television.page.wait_for_url(lambda url: f"/{code}/" not in url)
    television.page.reload()
    television.shows("Host")


def test_the_table_hears_of_a_phone_that_stays_away_and_it_still_comes_back(server, phone):
    host = dealt_in(server, phone)
    hand, address = phone.hand(), phone.page.url
    phone.page.goto("about:blank")
    while (told := host.until("status", "table")).get("status", told).get("offline") != [1]:
        pass
    phone.page.goto(address)
    assert is_back(phone, hand)


def test_a_crash_of_the_gateway_and_a_restart_of_a_server_with_a_password(processes, device):
    server = processes.server("--web-port", 0, "--password", "olé")
    host = server.guest("Host", password="olé")
    phone = device(server).arrive("Bo", host.open_table())
    phone.shows("This server has a password")
    phone.answer("ole")
    phone.shows("That is not the password")
    phone.answer("olé")
    phone.shows("Host")
    host.send("leave")
    phone.press("Start")
    phone.playable()
    hand = phone.hand()
    assert "olé" not in json.dumps(phone.context.storage_state(), ensure_ascii=False)

    os.kill(json.loads(server.admin("status", "--json").stdout)["web_pid"], KILL)
    phone.shows("The connection to the server is lost. Reconnecting")
    phone.playable()
    for how in signal.SIGTERM, KILL:
        server.kill(how)
        phone.shows("The server has stopped")
        server.start()
        phone.playable()
    assert is_back(phone, hand)


def test_a_double_tap_plays_one_card_even_if_the_next_turn_comes_between(server, phone):
    phone.page.clock.install()
    dealt_in(server, phone, rules={"players": 3, "deck": 52})
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    count, first = len(phone.hand()), phone.playable()
    phone.touch(phone.card(first))
    expect(phone.card(first)).to_have_count(0)
    phone.page.locator(".my-turn .fits").first.dispatch_event("click")
    phone.say("done")
    phone.shows("done")
    assert len(phone.hand()) == count - 1


def test_a_second_tab_takes_over_and_the_first_does_not_fight(server, phone):
    phone.page.clock.install()
    dealt_in(server, phone)
    first, hand, sockets = phone.page, phone.hand(), []
    first.on("websocket", lambda socket: sockets.append(socket))
    phone.page = phone.new_tab()
    phone.open().playable()
    expect(first.locator("#app")).to_contain_text("You are now playing from another window")
    first.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    first.clock.fast_forward(8_000)
    assert is_back(phone, hand)
    assert sockets == []

    first.get_by_role("button", name="Play here").tap()
    phone.shows("You are now playing from another window")
    expect(first.locator(PLAYABLE).first).to_be_visible()


def test_a_tab_that_slept_through_a_takeover_does_not_fight_either(server, phone):
    dealt_in(server, phone)
    hand = phone.hand()
    (told,) = phone.talk({"type": "Arrival", "tab": "the sleeper", "resumed": True})
    assert told["parting"]["final"]
    assert is_back(phone, hand)


@pytest.mark.parametrize("then", ["waits", "reloads", "opens a new tab"])
def test_a_line_typed_into_a_dead_socket_is_kept_and_arrives_once(server, phone, then):
    cut = []

    def relay(socket):
        gateway, born = socket.connect_to_server(), len(cut)
        gateway.on_message(lambda message: len(cut) == born and socket.send(message))
        socket.on_message(lambda message: len(cut) == born and gateway.send(message))

    phone.page.clock.install()
    phone.page.route_web_socket("**/socket", relay)
    host = server.guest("Host")
    phone.arrive("Bo", host.open_table()).shows("Host")
    cut.append("dead")
    phone.say("anyone?")
    phone.shows("Sending: anyone?")
    host.send("chat", text="missed")
    host.until("chat")
    if then == "reloads":
        phone.page.reload()
        phone.press("Chat")
    elif then == "opens a new tab":
        closing, phone.page = phone.page, phone.new_tab()
        closing.close()
        phone.open().press("Chat")
    else:
        phone.page.clock.fast_forward(3_100)
        phone.page.clock.fast_forward(1_000)
    phone.shows(": anyone?")
    expect(phone.page.locator(".unsent")).to_have_count(0)
    host.send("sync")
    assert [each["text"] for each in host.until("table")["chat"]] == ["missed", "anyone?"]
    expect(phone.page.locator("li.chat")).to_have_count(2)


def test_a_form_over_a_game_in_play_can_be_sent(server, phone):
    host = dealt_in(server, phone)
    phone.press("Menu", "Settings", "Name")
    phone.page.locator("#answer").fill("Dina")
    phone.press("Continue")
    while "Dina" not in str(host.until("table")):
        pass
    phone.shows("Language")


def test_unread_lines_outlast_a_reload_and_read_ones_stay_read(server, phone):
    host = server.guest("Host")
    code = host.open_table()
    host.send("chat", text="old")
    host.until("chat")
    phone.arrive("Bo", code).shows("Host")
    badge = phone.page.locator(".badge")
    expect(phone.page.locator(".bubble, .badge")).to_have_count(0)
    host.send("chat", text="new")
    expect(badge).to_have_text("1")
    phone.page.reload()
    expect(badge).to_have_text("1")
    phone.press("Chat", "Close")
    expect(badge).to_have_count(0)
    phone.page.reload()
    phone.shows("Host")
    expect(badge).to_have_count(0)
