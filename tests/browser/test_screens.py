"""For thumbs, keyboards and screen readers, in any language and at any size."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.harness.browser import LAPTOP, PLAYABLE, dealt_in

# What a finger would touch in the middle of each card, and how much of the card it has to aim at.
UNDER_A_FINGER = """cards => cards.map(card => {
    const {x, y, width, height} = card.getBoundingClientRect()
    const at = dx => document.elementFromPoint(x + dx, y + height / 2)?.closest('button') === card
    return at(width / 2) && at(1) && at(25) && y + height <= innerHeight
})"""
OVERFLOWS = """[...document.querySelectorAll(
    'button:not(.replies *), #app p, h1, .place, .seat')].filter(it => {
    const {left, right} = it.getBoundingClientRect()
    return left < 0 || right > innerWidth + 1
}).map(it => it.outerHTML)"""
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then(results => results.violations)"


def serious_findings(device):
    """Axe's own `run` loads it afresh each time, and sends back every check that passed."""
    if not device.page.evaluate("'axe' in window"):
        device.page.evaluate(Axe().axe_script)
    found = device.page.evaluate(VIOLATIONS)
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]


def test_eighteen_cards_can_each_be_tapped_on_the_smallest_phone_either_way_up(server, device):
    phone, host = device(server), server.guest("W" * 20)
    code = host.open_table(rules={"players": 3, "deck": 52}, pace=3600)
    phone.arrive("M" * 20, code).shows("WWW")
    host.send("start")
    expect(phone.page.locator("[data-card]")).to_have_count(18)
    for width, height in (320, 568), (568, 320), (768, 1024), (1280, 720):
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.page.evaluate("new Promise(requestAnimationFrame)")
        assert phone.page.locator("[data-card]").evaluate_all(UNDER_A_FINGER) == [True] * 18
        assert phone.page.evaluate(OVERFLOWS) == []


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_nothing_serious(server, device, scheme):
    """The dark pages are seen on a small phone, and the light ones on a laptop."""
    small = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
    user = device(server, small if scheme == "dark" else LAPTOP, color_scheme=scheme)

    def look(sign):
        user.shows(sign)
        assert serious_findings(user) == []
        assert user.page.evaluate(OVERFLOWS) == []

    host = server.guest("Host")
    user.open(host.open_table(rules={"rounds": 1}))
    look("What is your name?")
    user.answer("Bo")
    look("(free)")
    host.send("start")
    host.send("away", away=True)
    user.playable()
    look("Your turn")
    user.press("Menu", "Settings")
    look("Language")
    user.press("Back", "Back")
    while user.has_a_turn():
        user.play()
    look("the pot")
    user.press("Review")
    user.shows(re.compile("Round 1/1, move |Which card is best"))
    if user.page.get_by_role("button", name="Skip").count():
        user.press("Skip")
    look("Round 1/1, move ")
    user.press("Back")
    user.go_on()
    look("Game over")


def test_the_lesson_by_keyboard_alone_with_every_move_announced(server, device):
    laptop = device(server, LAPTOP).open()
    keys, said = laptop.page.keyboard, laptop.page.get_by_role("log")
    laptop.shows("What is your name?")
    keys.type("Kim\n")
    laptop.shows("Learn and practise")
    while "Learn" not in laptop.page.evaluate("document.activeElement.textContent"):
        keys.press("ArrowDown")
    keys.press("Enter")
    laptop.shows("Learn by playing")
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(laptop.card("6D")).to_be_focused()
    expect(laptop.card("6D")).to_have_accessible_name("6 of diamonds")
    expect(laptop.card("KD")).to_have_attribute("aria-disabled", "true")
    keys.type("x1s")
    expect(said).to_contain_text("You do not hold the ace of spades.")
    keys.type("kd")
    expect(said).to_contain_text("The round opens with the 6 of diamonds.")
    keys.press("Enter")
    expect(said).to_contain_text("You play 6 of diamonds")
    expect(said).to_contain_text("Lola passes, pays 1")
    card = laptop.playable()
    keys.type(card.lower())
    expect(laptop.card(card)).to_have_count(0)
    keys.press("?")
    laptop.shows("With a keyboard")
    keys.press("Escape")
    expect(laptop.page.get_by_role("dialog")).to_have_count(0)


def test_it_follows_the_browsers_language_until_another_is_chosen_and_keeps_that(server, device):
    phone = device(server, locale="es-MX").open()
    phone.shows("¿Cómo te llamas?")
    phone.answer("Luz")
    phone.press("Ajustes")
    expect(phone.page.locator("use[href='#spanish-D']").first).to_be_attached()
    phone.press("Idioma", "Esperanto")
    expect(phone.page.locator("use[href='#french-D']").first).to_be_attached()
    phone.open("ZZZZ")
    phone.shows("Luz")
    expect(phone.page.locator("html")).to_have_attribute("lang", "eo")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_the_browser_asks_for_stillness(server, device, motion, moves):
    phone = device(server, reduced_motion=motion)
    phone.page.add_init_script(
        "const animate = Element.prototype.animate; window.flown = [];"
        "Element.prototype.animate = function (...how) {"
        " flown.push(this.dataset.down); return animate.apply(this, how) }"
    )
    dealt_in(server, phone)
    card = phone.play()
    assert (card in phone.page.evaluate("flown")) == moves


def test_a_turn_after_a_wait_is_called_by_a_buzz(server, device):
    phone = device(server)
    phone.page.add_init_script("navigator.vibrate = () => { document.body.dataset.buzzed = 1 }")
    ring = [lambda message: re.sub(r'"bells":\d+', '"bells":0', message)]

    def relay(socket):  # The core's tests show when it rings.
        socket.connect_to_server().on_message(lambda message: socket.send(ring[0](message)))

    phone.page.route_web_socket("**/socket", relay)
    dealt_in(server, phone)
    expect(phone.page.locator("[data-buzzed]")).to_have_count(0)
    ring[0] = lambda message: message.replace('"scene":{', '"scene":{"bells":99,')
    phone.touch(phone.page.locator(PLAYABLE).first)
    expect(phone.page.locator("[data-buzzed]")).to_have_count(1)


def test_a_draft_does_not_follow_a_player_from_a_table_to_the_lobby(server, device):
    host = server.guest("Host")
    laptop = device(server, LAPTOP).arrive("Drafter", host.open_table(private=True))
    laptop.shows("Host")
    laptop.page.locator("#say").fill("between us")
    host.send("kick", name="Drafter")
    laptop.shows("Lobby")
    expect(laptop.page.locator("#say")).to_have_value("")
