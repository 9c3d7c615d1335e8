"""Getting whole lines to the dialogue: from a person's keys, or from a script's pipe."""

from collections.abc import AsyncIterator
from time import perf_counter
from typing import Any

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.renderer import Renderer

from sixes_client.core import intents, reports
from sixes_client.runtime.runner import Runtime, take_apart
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.keyboard import Keyboard, TextBox
from sixes_client.terminal.line_mode.dialogue import Dialogue
from sixes_protocol.text import cells

LONGEST_LINE = 4096


async def run_line_mode(runtime: Runtime, terminal: Terminal, can: Capabilities) -> None:
    dialogue = Dialogue(runtime, can, terminal.say, rings=terminal.interactive)
    try:
        dialogue.refresh()
        if terminal.interactive:
            # The session is given no output, so that no escape sequence can reach the player.
            with create_app_session(terminal.input(), DummyOutput()):
                await LinePrompt(runtime, terminal, dialogue).run()
        else:
            await _follow_script(runtime, terminal, dialogue)
    finally:
        dialogue.close()


async def _follow_script(runtime: Runtime, terminal: Terminal, dialogue: Dialogue) -> None:
    async for line in _lines(terminal):
        # A script types ahead; its answers wait until there is a question.
        while not dialogue.ready_for(line):
            await dialogue.next_change()
        began = perf_counter()
        dialogue.take(line)
        await terminal.after_input(perf_counter() - began)
    while runtime.busy:  # The last line's answer is still to be told.
        await dialogue.next_change()


async def _lines(terminal: Terminal) -> AsyncIterator[str]:
    """Yield each line from a pipe. What is beyond the longest line is dropped as it arrives."""
    rest = b""
    while (received := await terminal.read()) or rest:
        *lines, rest = (rest[:LONGEST_LINE] + (received or b"\n")).split(b"\n")
        for line in lines:
            yield line[:LONGEST_LINE].decode("utf-8-sig", errors="replace")


class LinePrompt:
    """One prompt that lasts for the whole session. Make it inside the player's app session.

    It echoes with backspaces alone. The library's renderer would move the cursor about and draw
    the line again under each notification, which a screen reader then reads again.
    """

    def __init__(self, runtime: Runtime, terminal: Terminal, dialogue: Dialogue) -> None:
        self._runtime = runtime
        self._terminal = terminal
        self._dialogue = dialogue
        self._line = TextBox(LONGEST_LINE)
        self._shown = Document()
        self.app: Application[None] = Application(Layout(Window(BufferControl(self._line))))
        self.app.renderer = _NoRenderer(self.app.renderer.style, self.app.output)
        Keyboard(self.app, self._press).after_key_press += lambda keyboard: self._echo()

    async def run(self) -> None:
        try:
            await self._terminal.run(self.app)
        finally:
            take_apart(self.app.key_processor, self)

    def _press(self, key: str) -> None:
        match key:
            case "enter":
                self._dialogue.take(self._end_line())
            case "c-c" if self._line.text:  # It was meant for the line, which is thrown away.
                self._end_line()
            case "c-c":
                self._runtime.dispatch(intents.Interrupt())
            case "c-d":
                self._runtime.dispatch(reports.Stop())
            case "c-z":
                self._terminal.suspend()

    def _end_line(self) -> str:
        text = self._line.text
        self._line.reset()
        self._shown = Document()
        self._terminal.say("\n")
        return text

    def _echo(self) -> None:
        before = self._shown
        self._shown = self._line.document
        if before != self._shown and not self._dialogue.secret:
            self._terminal.write(_changes(before, self._shown))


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
