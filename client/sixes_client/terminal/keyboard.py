"""Giving a prompt_toolkit application our keys, in place of all of its own."""

from typing import Any, Generic, TypeVar

from prompt_toolkit.application import Application, application, get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyBindingsBase, KeyPress
from prompt_toolkit.key_binding.key_processor import KeyProcessor

_FrontEnd = TypeVar("_FrontEnd")
_ESCAPE_SECONDS = 0.05

# Every application builds the library's Emacs and Vi keys, and no argument turns that off. We use
# none of them, and they would hold up the start, and everyone at the SSH gateway, by 20 ms.
application.load_key_bindings = KeyBindings  # type: ignore[attr-defined]


class Keyboard(KeyProcessor, Generic[_FrontEnd]):
    """One player's keyboard.

    All remote users share one set of bindings, which find here whose keys they are acting on.
    """

    def __init__(self, app: Application[Any], keys: KeyBindingsBase, front_end: _FrontEnd) -> None:
        super().__init__(keys)
        self.front_end = front_end
        app.key_processor = self
        app.ttimeoutlen = _ESCAPE_SECONDS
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
