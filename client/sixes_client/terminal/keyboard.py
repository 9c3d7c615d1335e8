"""Giving a prompt_toolkit application our keys in place of its own, and a line to type in.

The keys that edit a line are a choice from the library's. Its whole set would bring an external
editor, repeat counts, macros and a history, none of which a remote user may reach.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from prompt_toolkit.application import Application, application, get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, FilterOrBool, to_filter
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.keys import Keys

from sixes_client.terminal.keys import ESCAPE_ALONE
from sixes_protocol.text import printable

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


class TextBox(Buffer):
    def __init__(
        self,
        longest: int,
        text: str = "",
        *,
        secret: bool = False,
        on_edit: Callable[[Buffer], None] | None = None,
    ) -> None:
        super().__init__(
            document=Document(text),
            multiline=False,
            on_text_changed=on_edit,
            on_cursor_position_changed=on_edit,
        )
        self.longest = longest
        self.secret = secret

    def type_in(self, typed: str) -> None:
        """Insert as much as there is room for, without any control character."""
        room = max(0, self.longest - len(self.text))
        # The space lets an accent typed by itself through, to join the letter before it.
        self.insert_text(printable(f" {typed[: 4 * self.longest]}")[1 : room + 1])

    def offer(self, lines: Sequence[str], step: int) -> None:
        """Show the next of some ready-made lines, unless something else has been typed."""
        if self.text in lines:
            self.document = Document(lines[(lines.index(self.text) + step) % len(lines)])
        elif not self.text:
            self.document = Document(lines[min(0, step)])

    def save_to_undo_stack(self, clear_redo_stack: bool = True) -> None:
        """Keep nothing, since the library would keep every state of the line without end."""


@Condition
def _in_a_box() -> bool:
    return isinstance(get_app().current_buffer, TextBox)


# The library rings the bell when there is nothing to delete, and here that means "your turn".
@Condition
def _has_text_before() -> bool:
    return bool(get_app().current_buffer.document.text_before_cursor)


@Condition
def _has_text_after() -> bool:
    return bool(get_app().current_buffer.document.text_after_cursor)


_keys = KeyBindings()


def _edit_with(command: str, *spellings: str, when: FilterOrBool = True) -> None:
    for spelling in spellings:
        _keys.add(*spelling.split(), filter=_in_a_box & to_filter(when))(get_by_name(command))


_edit_with("backward-char", "left", "c-b")
_edit_with("forward-char", "right", "c-f")
_edit_with("beginning-of-line", "home", "c-a")
_edit_with("end-of-line", "end", "c-e")
_edit_with("backward-word", "c-left", "escape b", "escape left")
_edit_with("forward-word", "c-right", "escape f", "escape right")
_edit_with("transpose-chars", "c-t")
_edit_with("backward-delete-char", "backspace", when=_has_text_before)
_edit_with("backward-kill-word", "escape backspace", when=_has_text_before)
_edit_with("unix-word-rubout", "c-w", when=_has_text_before)
_edit_with("unix-line-discard", "c-u", when=_has_text_before)
_edit_with("delete-char", "delete", "c-d", when=_has_text_after)
_edit_with("kill-word", "c-delete", "escape d", when=_has_text_after)
_edit_with("kill-line", "c-k", when=_has_text_after)
_edit_with("uppercase-word", "escape u", when=_has_text_after)
_edit_with("downcase-word", "escape l", when=_has_text_after)
_edit_with("capitalize-word", "escape c", when=_has_text_after)


@_keys.add(Keys.Any, filter=_in_a_box)
def _type_a_character(event: KeyPressEvent) -> None:
    if not isinstance(event.key_sequence[0].key, Keys):
        cast(TextBox, event.current_buffer).type_in(event.data)


@_keys.add(Keys.BracketedPaste)
def _paste(event: KeyPressEvent) -> None:
    if isinstance(event.current_buffer, TextBox):  # Anywhere else, a paste could play cards.
        event.current_buffer.type_in(event.data.strip("\r\n"))


@_keys.add("c-y", filter=_in_a_box)
def _put_back_what_was_cut(event: KeyPressEvent) -> None:
    cast(TextBox, event.current_buffer).type_in(event.app.clipboard.get_data().text)


@_keys.add("escape", Keys.Any)
def _ignore_alt_with_another_key(event: KeyPressEvent) -> None:
    pass


@_keys.add(Keys.Any, filter=~_in_a_box)
@_keys.add("escape", "backspace", filter=~_in_a_box)
@_keys.add("escape", eager=is_last_key)
@_keys.add("c-d", filter=~(_has_text_before | _has_text_after))
def _press(event: KeyPressEvent) -> None:
    key = event.key_sequence[-1].key
    # In lower case, a letter is the same key under Caps Lock.
    name = _NAMES.get(key, key.value) if isinstance(key, Keys) else key.lower()[0]
    cast(Keyboard, event.key_processor).press(name)


# These act in a box too.
for _key in ESCAPE_ALONE, "enter", "c-j", "tab", "up", "down", "c-c", "c-l", "c-z":
    _keys.add(_key)(_press)

_ALL_KEYS = merge_key_bindings([load_mouse_bindings(), _keys])
