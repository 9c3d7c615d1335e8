"""A line that is being typed, on the full screen or in line mode, and the keys that edit it.

The keys are a choice from prompt_toolkit's own. Its whole set would bring an external editor,
repeat counts, macros and a history, none of which a remote user may reach.
"""

from collections.abc import Callable, Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.keys import Keys

from sixes_protocol.text import printable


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
def in_a_box() -> bool:
    return isinstance(get_app().current_buffer, TextBox)


# The library rings the bell when there is nothing to delete, and here that means "your turn".
@Condition
def _has_text_before() -> bool:
    return bool(get_app().current_buffer.document.text_before_cursor)


@Condition
def _has_text_after() -> bool:
    return bool(get_app().current_buffer.document.text_after_cursor)


has_text = _has_text_before | _has_text_after

_ANYWHERE = {
    "backward-char": ["left", "c-b"],
    "forward-char": ["right", "c-f"],
    "beginning-of-line": ["home", "c-a"],
    "end-of-line": ["end", "c-e"],
    "backward-word": ["c-left", "escape b", "escape left"],
    "forward-word": ["c-right", "escape f", "escape right"],
    "transpose-chars": ["c-t"],
}
_AFTER_TEXT = {
    "backward-delete-char": ["backspace"],
    "backward-kill-word": ["escape backspace"],
    "unix-word-rubout": ["c-w"],
    "unix-line-discard": ["c-u"],
}
_BEFORE_TEXT = {
    "delete-char": ["delete", "c-d"],
    "kill-word": ["c-delete", "escape d"],
    "kill-line": ["c-k"],
    "uppercase-word": ["escape u"],
    "downcase-word": ["escape l"],
    "capitalize-word": ["escape c"],
}


def editing_keys() -> KeyBindings:
    keys = KeyBindings()
    for commands, applies in (
        (_ANYWHERE, in_a_box),
        (_AFTER_TEXT, in_a_box & _has_text_before),
        (_BEFORE_TEXT, in_a_box & _has_text_after),
    ):
        for command, spellings in commands.items():
            for spelling in spellings:
                keys.add(*spelling.split(), filter=applies)(get_by_name(command))

    @keys.add(Keys.Any, filter=in_a_box)
    def type_a_character(event: KeyPressEvent) -> None:
        if not isinstance(event.key_sequence[0].key, Keys):
            _box(event).type_in(event.data)

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        if in_a_box():  # Anywhere else, a paste could play cards.
            _box(event).type_in(event.data.strip("\r\n"))

    @keys.add("c-y", filter=in_a_box)
    def put_back_what_was_cut(event: KeyPressEvent) -> None:
        _box(event).type_in(event.app.clipboard.get_data().text)

    @keys.add("escape", Keys.Any)
    def ignore_alt_with_another_key(event: KeyPressEvent) -> None:
        pass

    return keys


def _box(event: KeyPressEvent) -> TextBox:
    assert isinstance(event.current_buffer, TextBox)
    return event.current_buffer
