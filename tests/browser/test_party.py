"""Phones, terminals and a television at one table."""

import json
import re
import shlex
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.harness.browser import CHROMIUM, LAPTOP, PHONE, PLAYABLE, Device, launch
from tests.harness.camera import picture_of, scanned
from tests.harness.network import private_network
from tests.harness.processes import SIXES, run

A_CARD = re.compile(r'"((?:[A2-9JQK]|10)[DHSC])"')
THEIR_CARDS = "places => places.map(place => place.dataset.down)"


def test_a_phone_a_terminal_and_an_ssh_user_play_a_whole_game(processes, device, ssh, tmp_path):
    server = processes.server("--web-port", 0, ssh=True)
    opener = server.guest("Opener")
    code = opener.open_table(rules={"rounds": 1}, pace=0.01)
    phone = device(server).open(code.lower())
    expect(phone.page.locator("input")).to_have_count(1)
    phone.answer("Ana")
    phone.shows("Opener")
    opener.send("leave")
    terminals = [processes.sixes("join", server.address, code, "--name", "Bo")]
    terminals.append(ssh.session(server, "Carmen", code))
    television = device(server, LAPTOP).open(f"{code}/watch")
    for each in terminals:
        each.shows("Ana")
    television.shows("Carmen")
    assert scanned(television.page.screenshot()) == [f"{phone.site}/{code}"]

    phone.press("Start")
    expect(phone.page.locator("[data-card]")).to_have_count(8)
    own = set(phone.hand())
    played = set()
    with ThreadPoolExecutor() as beside:
        typing = beside.submit(
            processes.play, terminals, until=lambda: all("Review" in it.text for it in terminals)
        )
        while phone.has_a_turn():
            # Nothing moves until the phone does, so all that has been sent can be judged.
            down = phone.page.locator("[data-down]").evaluate_all(THEIR_CARDS)
            assert own <= set(A_CARD.findall("".join(phone.received))) <= own | set(down)
            assert set(A_CARD.findall("".join(television.received))) <= set(down)
            expect(phone.page).to_have_title("Your turn - Sixes")
            played.add(phone.play())
        typing.result()
    assert set(phone.hand()) == own - played
    (watcher := server.guest("Watcher")).send("watch", table=code)
    told = watcher.until("table")["game_over"]
    expect(television.page.locator("[data-card], button")).to_have_count(0)
    assert "verified" not in "".join(phone.received)

    phone.go_on()
    for name, chips in zip(told["names"], told["chips"], strict=True):
        row = phone.page.locator(".history li", has_text=name)
        expect(row.locator(".chips")).to_have_text(str(chips))
    phone.press("Figures")
    with phone.page.expect_download() as saving:
        phone.press("Save")
    saving.value.save_as(saved := tmp_path / saving.value.suggested_filename)
    assert json.loads(saved.read_text())["names"] == told["names"]
    assert run(*SIXES, "verify", saved).returncode == 0
    phone.press("Back", "Review")
    phone.shows(re.compile("Round 1/1, move |Which card is best"))
    if phone.page.get_by_role("button", name="Skip").count():
        phone.press("Skip")
    phone.shows("Round 1/1, move ")
    # The review opens on the costliest choice, wherever that fell.
    move = int(phone.page.get_by_role("slider").input_value())
    phone.press("Next move")
    phone.shows(f"move {move + 1}/")
    phone.press("Back", "Rematch")
    expect(television.page.locator(".result, .podium")).to_have_count(0)
    television.shows("round 1/1")


@pytest.mark.long
def test_a_guest_scans_the_hosts_screen_and_keeps_the_seat_on_another_network(
    processes, playwright, tmp_path
):
    with private_network() as network:
        for name, address in ("laptop", "10.66.0.1/24"), ("phone", "10.66.0.2/24"):
            network.machine(name)
            network.plug(name, address)
        hosting = [*network.on("laptop"), "env", "-u", "SIXES_WEB_PORT", *SIXES, "host"]
        host = processes.terminal(*hosting, "--no-ssh", "--clock", 0, "--pace", 3600)
        link = host.shows(r"http://10.66.0.1:6680/[A-Z]{4}")[0]
        processes.watch(lambda: scanned(picture_of(host, "black")) == [link])

        inside = shlex.join(map(str, [*network.on("phone"), CHROMIUM]))
        (program := tmp_path / "chromium").write_text(f'#!/bin/sh\nexec {inside} "$@"\n')
        program.chmod(0o700)
        browser = launch(playwright, program)
        site, _slash, code = link.rpartition("/")
        phone = Device(browser, site, **PHONE).arrive("Bo", code)
        assert not phone.page.evaluate("isSecureContext")
        host.shows("Bo sits down")
        host.keys("\r")
        expect(phone.page.locator("[data-card]")).to_have_count(8)
        hand = phone.hand()

        network.shell("ip address flush dev eth0", "phone")
        phone.shows("Reconnecting")
        expect(phone.page.locator(PLAYABLE)).to_have_count(0)
        network.shell("ip address add 10.66.0.3/24 dev eth0", "phone")
        expect(phone.page.get_by_role("alert")).to_have_count(0)
        phone.say("moved")
        host.shows("Bo: moved")
        assert phone.hand() == hand
        (log,) = tmp_path.glob("data/sixes/host/*/server.log")
        assert "Bo connected from 10.66.0.3" in log.read_text()
        assert phone.errors == []
        browser.close()


@pytest.mark.parametrize(("paper", "colours"), [("black", "15;0"), ("white", "0;15")])
def test_the_code_scans_at_80_by_24(processes, server, paper, colours):
    code = server.guest().open_table(private=True)
    guest = processes.sixes("join", server.address, code, COLORFGBG=colours)
    link = f"http://127.0.0.1:{server.web_port}/{code}"
    guest.shows(link)
    assert processes.watch(lambda: scanned(picture_of(guest, paper))) == [link]


def test_hosting_goes_on_and_says_so_if_the_port_is_taken(processes):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        host = processes.sixes("host", "--port", 0, "--no-ssh", "--web-port", port)
        host.shows(rf"Phones cannot join: port {port} is taken")
        host.shows("Start")


def test_a_player_moves_to_a_terminal_and_back(processes, server, device):
    host = server.guest("Host")
    phone = device(server).arrive("Mia", host.open_table(pace=3600))
    phone.shows("Host")
    host.send("start")
    expect(phone.page.locator("[data-card]")).to_have_count(8)
    hand = phone.hand()
    phone.press("Menu", "Settings", "Move to another machine")
    command = phone.page.get_by_text("sixes join").inner_text()
    terminal = processes.sixes(*command.split()[1:], "--plain")
    terminal.keys(terminal.shows(r"(\d+)\W+Play as Mia here")[1] + "\r")
    terminal.shows("Your hand")
    phone.shows("Your player has moved")

    terminal.keys("menu\r")
    terminal.keys(terminal.shows(r"(\d+)\W+Settings")[1] + "\r")
    terminal.keys(terminal.shows(r"(\d+)\W+Move to another machine")[1] + "\r")
    phone.page.goto(terminal.shows(r"http://\S+/\w{4}-\w{4}")[0])
    phone.press("Play as Mia here")
    expect(phone.page.locator("[data-card]")).to_have_count(8)
    assert phone.hand() == hand
    expect(phone.page.locator(".me")).to_contain_text("Mia")


def test_the_gateway_is_shut_unless_it_is_asked_for(processes, monkeypatch):
    monkeypatch.delenv("SIXES_WEB_PORT")
    assert processes.server().web_port is None
    host = processes.sixes("host", "--port", 0, "--no-ssh", "--no-web")
    host.shows("Start")
    assert "http" not in host.text


def test_a_phone_organises_a_tournament_that_a_television_follows_to_the_podium(server, device):
    bo = server.guest("Bo")
    code = bo.open_table(rules={"rounds": 1})
    phone = device(server).arrive("Org", code)
    phone.shows("Bo")
    television = device(server, LAPTOP).open(f"{code}/WATCH/")
    television.shows("Org")
    bo.send("configure", rules={"chips": 7})
    expect(phone.page.locator(".unread")).to_contain_text("Chips each: 7 (was 10)")
    bo.send("hand_over", name="Org")
    phone.press("Menu", "Game controls", "Play a tournament", "Games to play: previous")
    phone.shows("2")
    phone.press("Games to play: previous", "Open the tournament")
    television.shows("2 have entered")
    phone.press("Start game 1")
    bo.until("dealt")
    bo.send("away", away=True)
    television.shows("Game 1 of 1")
    while phone.has_a_turn():
        phone.play()
    phone.go_on()
    for each in phone, television:
        expect(each.page.locator(".podium h2")).to_contain_text("the tournament")
        # A bot played all of Bo's game, so Bo has no place on the podium.
        expect(each.page.locator(".step")).to_have_count(1)
        expect(each.page.locator(".step")).to_contain_text("Org")


def test_all_three_are_cut_off_in_mid_game_and_still_finish_it(processes, device, ssh):
    server = processes.server("--web-port", 0, ssh=True)
    opener = server.guest("Opener")
    code = opener.open_table(rules={"rounds": 1}, pace=0.01)
    phone = device(server).arrive("Ana", code)
    phone.shows("Opener")
    opener.send("leave")

    def arrive():
        installed = processes.sixes("join", server.address, code, "--name", "Bo")
        return [installed, ssh.session(server, "Carmen", code)]

    terminals = arrive()
    for each in terminals:
        each.shows("Ana")
    phone.press("Start")
    expect(phone.page.locator("[data-card]")).to_have_count(8)
    processes.watch(lambda: all(len(each.hand()) == 8 for each in terminals))
    address = phone.page.url

    # One of them has the turn. All three vanish, and then the server is killed too.
    phone.page.goto("about:blank")
    for each in terminals:
        each.close()
    server.kill()
    server.start()
    terminals = arrive()
    processes.watch(lambda: all(len(each.hand()) == 8 for each in terminals))
    phone.page.goto(address)
    with ThreadPoolExecutor() as beside:
        typing = beside.submit(
            processes.play, terminals, until=lambda: all("Review" in it.text for it in terminals)
        )
        while phone.has_a_turn():
            phone.page.reload()  # The link is cut in each of its turns.
            if phone.has_a_turn():
                phone.play()
        typing.result()
    (watcher := server.guest("Watcher")).send("watch", table=code)
    assert {"Ana", "Bo", "Carmen"} <= set(watcher.until("table")["game_over"]["names"])
