"""Reading a person's lines through a prompt_toolkit application."""

from typing import Any, cast

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.renderer import Renderer

from sixes_client.core import intents, reports
from sixes_client.runtime.cycles import take_apart
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.keyboard import Keyboard, is_last_key
from sixes_client.terminal.line_mode.dialogue import Dialogue
from sixes_client.terminal.text_box import TextBox, editing_keys
from sixes_protocol.text import cells

LONGEST_LINE = 4096


class LinePrompt:
    """One prompt that lasts for the whole session. Make it inside the player's app session.

    It echoes with backspaces alone. The library's renderer would move the cursor about and draw
    the line again under each notification, which a screen reader then reads again.
    """

    def __init__(self, runtime: Runtime, terminal: Terminal, dialogue: Dialogue) -> None:
        self._runtime = runtime
        self.terminal = terminal
        self._dialogue = dialogue
        self.line = TextBox(LONGEST_LINE)
        self._shown = Document()
        self.app: Application[None] = Application(Layout(Window(BufferControl(self.line))))
        self.app.renderer = _NoRenderer(self.app.renderer.style, self.app.output)
        Keyboard(self.app, _KEYS, self).after_key_press += lambda keyboard: self._echo()

    async def run(self) -> None:
        try:
            await self.terminal.run(self.app)
        finally:
            take_apart(self.app.key_processor, self)

    def enter(self) -> None:
        self._dialogue.take(self._end_line())

    def interrupt(self) -> None:
        if self.line.text:  # It was meant for the line, which is thrown away.
            self._end_line()
        else:
            self._runtime.dispatch(intents.Interrupt())

    def stop(self) -> None:
        self._runtime.dispatch(reports.Stop())

    def _end_line(self) -> str:
        text = self.line.text
        self.line.reset()
        self._shown = Document()
        self.terminal.say("\n")
        return text

    def _echo(self) -> None:
        before = self._shown
        self._shown = self.line.document
        if before != self._shown and not self._dialogue.secret:
            self.terminal.write(_changes(before, self._shown))


def _changes(before: Document, now: Document) -> str:
    """Go back to the first change, write on to the end, and go back to the cursor."""
    same = min(before.cursor_position, now.cursor_position)
    while before.text[:same] != now.text[:same]:
        same -= 1
    gone = max(0, cells(before.text) - cells(now.text))
    back_to_change = "\b" * cells(before.text_before_cursor[same:])
    back_to_cursor = "\b" * (cells(now.text_after_cursor) + gone)
    return back_to_change + now.text[same:] + " " * gone + back_to_cursor


class _NoRenderer(Renderer):
    def render(self, app: Application[Any], layout: Layout, is_done: bool = False) -> None:
        pass


_keys = KeyBindings()


def _prompt(event: KeyPressEvent) -> LinePrompt:
    return cast("Keyboard[LinePrompt]", event.key_processor).front_end


@Condition
def _is_empty() -> bool:
    return not get_app().current_buffer.text


@_keys.add("enter")
@_keys.add("c-j")
def _enter(event: KeyPressEvent) -> None:
    _prompt(event).enter()


@_keys.add("c-c")
def _interrupt(event: KeyPressEvent) -> None:
    _prompt(event).interrupt()


@_keys.add("c-d", filter=_is_empty)
def _stop(event: KeyPressEvent) -> None:
    _prompt(event).stop()


@_keys.add("c-z")
def _suspend(event: KeyPressEvent) -> None:
    _prompt(event).terminal.suspend()


@_keys.add("escape", eager=is_last_key)
def _ignore_escape(event: KeyPressEvent) -> None:
    """Swallow Esc, which would otherwise wait, and be taken for Alt with the next key."""


_KEYS = merge_key_bindings([editing_keys(), _keys])
