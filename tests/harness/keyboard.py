"""Typing at a prompt_toolkit application that is not running, and so needs no event loop."""

from typing import NamedTuple

from prompt_toolkit.application.current import set_app
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import KEY_ALIASES, Keys
from prompt_toolkit.output import DummyOutput

from sixes_client.terminal.device import Terminal
from sixes_client.terminal.keys import GuardedParser


class Paste(NamedTuple):
    text: str


class Mouse(NamedTuple):
    button: int
    x: int
    y: int


class NoTerminal(Terminal):
    def __init__(self):
        super().__init__(interactive=True)

    def input(self):
        return DummyInput()

    def output(self, term):
        return DummyOutput()

    async def run(self, app):
        await app.run_async(set_exception_handler=False, handle_sigint=False)

    read = write = None


def key_presses(key):
    """Those that a terminal makes for a key's name, a paste or a click."""
    match key:
        case KeyPress():
            return [key]
        case Paste(text):
            return [KeyPress(Keys.BracketedPaste, text)]
        case Mouse(button, x, y):
            return [KeyPress(Keys.Vt100MouseEvent, f"\x1b[<{button};{x + 1};{y + 1}M")]
        case "alt-backspace":
            return [KeyPress(Keys.Escape), KeyPress(Keys.Backspace)]
    return [KeyPress(key if len(key) == 1 else Keys(KEY_ALIASES.get(key, key)))]


def hand_over(app, *keys):
    """As keys that have arrived together."""
    with set_app(app):
        app.key_processor.feed_multiple([each for key in keys for each in key_presses(key)])
        app.key_processor.process_keys()


class Parser:
    """The real parser, on a clock that moves only when the typist stops."""

    def __init__(self):
        self.now, self._keys = 0, []
        self.guarded = GuardedParser(self._keys.append, lambda: self.now)

    def feed(self, text):
        self.guarded.feed(text)
        return self._take()

    def give_up_waiting(self, seconds=1):
        self.guarded.flush()
        self.now += seconds
        return self._take()

    def _take(self):
        keys = list(self._keys)
        self._keys.clear()
        return keys
