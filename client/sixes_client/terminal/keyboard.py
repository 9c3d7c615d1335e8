"""Giving a prompt_toolkit application our keys, in place of all of its own."""

from collections.abc import Callable
from typing import Any, cast

from prompt_toolkit.application import Application, application, get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.keys import Keys

from sixes_client.terminal.keys import ESCAPE_ALONE
from sixes_client.terminal.text_box import editing_keys, has_text, in_a_box

_NAMES = {
    ESCAPE_ALONE: "escape",
    Keys.Enter: "enter",
    Keys.ControlJ: "enter",
    Keys.Tab: "tab",
    Keys.Backspace: "backspace",
}
# An arrow key begins with Esc, and a slow link may deliver the rest so much later.
ESCAPE_SECONDS = 0.25

# Every application builds the library's Emacs and Vi keys, and no argument turns that off. We use
# none of them, and they would hold up the start, and everyone at the SSH gateway, by 20 ms.
application.load_key_bindings = KeyBindings  # type: ignore[attr-defined]


class Keyboard(KeyProcessor):
    """One player's keyboard. It gives `press` the name of each key that does not edit a text box.

    All remote users share one set of bindings, which find here whose keys they are acting on.
    """

    def __init__(self, app: Application[Any], press: Callable[[str], None]) -> None:
        super().__init__(_ALL_KEYS)
        self.press = press
        app.key_processor = self
        app.ttimeoutlen = ESCAPE_SECONDS
        # No binding waits for a second key: see `is_last_key`. The library documents None.
        app.timeoutlen = None  # type: ignore[assignment]

    def empty_queue(self) -> list[KeyPress]:
        """Drop the keys that are left at the end, which would go to the next remote user."""
        super().empty_queue()
        return []


@Condition
def is_last_key() -> bool:
    """Return whether no key waits behind this one.

    Alt and a key arrive as Esc and that key, so only an Esc with none behind it is Esc.
    """
    return not get_app().key_processor.input_queue


_keys = KeyBindings()


@_keys.add(Keys.Any, filter=~in_a_box)
@_keys.add("escape", "backspace", filter=~in_a_box)
@_keys.add("escape", eager=is_last_key)
@_keys.add("c-d", filter=~has_text)
def _press(event: KeyPressEvent) -> None:
    key = event.key_sequence[-1].key
    # In lower case, a letter is the same key under Caps Lock.
    name = _NAMES.get(key, key.value) if isinstance(key, Keys) else key.lower()[0]
    cast(Keyboard, event.key_processor).press(name)


# These act in a box too.
for _key in ESCAPE_ALONE, "enter", "c-j", "tab", "up", "down", "c-c", "c-l", "c-z":
    _keys.add(_key)(_press)

_ALL_KEYS = merge_key_bindings([editing_keys(), load_mouse_bindings(), _keys])
