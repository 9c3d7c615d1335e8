"""Phones, laptops and televisions, in a real Chromium."""

import shutil

from playwright.sync_api import expect

from tests.harness.processes import PATIENCE

# The headless shell is Chromium without its windows, and takes half the CPU.
NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PLAYABLE = "button[data-card]:not([aria-disabled])"
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
_TALK = """messages => new Promise(done => {
    const [socket, told] = [new WebSocket(`ws://${location.host}/_/socket`), []]
    const signed = it => it.type === 'Arrival' ? {secret: localStorage.secret, ...it} : it
    socket.onopen = () => messages.forEach(each => socket.send(JSON.stringify(signed(each))))
    socket.onmessage = event => told.push(JSON.parse(event.data))
    socket.onclose = event => done([told, event.code])
})"""

expect.set_options(timeout=1000 * PATIENCE)


def launch(playwright, program=CHROMIUM):
    # No name is looked up but our own, so the browser cannot reach beyond this machine.
    only_here = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 1*"
    return playwright.chromium.launch(executable_path=program, args=[only_here])


class Device:
    """With storage of its own. Any error in the page, or breach of its policy, is noted."""

    def __init__(self, browser, site, **options):
        self.site, self.errors, self.received = site, [], []
        self._touch = options.get("has_touch")
        self.context = browser.new_context(**{"reduced_motion": "reduce", **options})
        self.context.set_default_timeout(1000 * PATIENCE)
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)
        page.on("websocket", lambda socket: socket.on("framereceived", self._receive))
        return page

    def _note(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.errors.append(message.text)

    def _receive(self, frame):
        self.received.append(frame)

    def open(self, path=""):
        self.page.goto(f"{self.site}/{path}")
        return self

    def arrive(self, name, path=""):
        self.open(path).answer(name)
        return self

    def answer(self, text):
        self.page.locator("#answer").fill(text)
        self.page.keyboard.press("Enter")

    def touch(self, target):
        (target.tap if self._touch else target.click)()

    def press(self, *labels):
        for label in labels:
            buttons = self.page.locator("button:not([inert] *)")
            self.touch(buttons.and_(self.page.get_by_role("button", name=label)).first)

    def shows(self, text):
        expect(self.page.locator("#app")).to_contain_text(text, use_inner_text=True)

    def hand(self):
        return self.page.locator("[data-card]").evaluate_all("all => all.map(c => c.dataset.card)")

    def playable(self):
        """The first such card, once it is this player's turn."""
        return self.page.locator(PLAYABLE).first.get_attribute("data-card")

    def card(self, card):
        return self.page.locator(f"[data-card='{card}']")

    def play(self):
        self.touch(self.card(card := self.playable()))
        expect(self.card(card)).to_have_count(0)
        return card

    def has_a_turn(self):
        """Waits for one, or for the round's end."""
        result = self.page.locator(".result, .podium")
        self.page.locator(PLAYABLE).or_(result).first.wait_for()
        return not result.count()

    def go_on(self):
        """From a round's result, which takes no tap in its first moment."""
        while self.page.locator(".result").count():
            self.page.locator(".result .primary").evaluate_all("all => all[0]?.click()")
            self.page.evaluate("new Promise(done => setTimeout(done, 100))")

    def say(self, text):
        self.press("Chat")
        self.page.locator("#say").fill(text)
        self.page.keyboard.press("Enter")

    def talk(self, *messages):
        """On a socket beside the page's own. Returns all that the gateway says to it."""
        told, self.closed_with = self.page.evaluate(_TALK, list(messages))
        return told


def dealt_in(server, device, name="Bo", **options):
    """Seats it among quick bots, and waits for its turn. Returns the host, who has a stand-in."""
    host = server.guest("Host")
    device.arrive(name, host.open_table(**options)).shows("Host")
    host.send("start")
    host.send("away", away=True)
    device.playable()
    return host
