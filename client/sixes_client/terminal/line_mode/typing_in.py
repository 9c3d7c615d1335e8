"""Getting whole lines to the dialogue: from a person's keys, or from a script's pipe."""

from collections.abc import AsyncIterator
from time import perf_counter

from sixes_client.core import intents, reports
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.editor import LineEditor
from sixes_client.terminal.keys import Key, Paste
from sixes_client.terminal.line_mode.dialogue import Dialogue
from sixes_protocol.text import cells

LONGEST_LINE = 4096


async def run_line_mode(runtime: Runtime, terminal: Terminal, can: Capabilities) -> None:
    dialogue = Dialogue(runtime, can, terminal.say, rings=terminal.interactive)
    try:
        dialogue.refresh()
        if terminal.interactive:
            await terminal.each_key(Typing(runtime, terminal, dialogue).take)
        else:
            await _follow_script(runtime, terminal, dialogue)
    finally:
        dialogue.close()


class Typing:
    """Echoes and edits with backspaces alone, which any terminal and screen reader can follow."""

    def __init__(self, runtime: Runtime, terminal: Terminal, dialogue: Dialogue) -> None:
        self._runtime, self._terminal, self._dialogue = runtime, terminal, dialogue
        self._line = LineEditor(LONGEST_LINE)

    def take(self, key: Key) -> None:
        line = self._line
        before, cursor = line.text, line.cursor
        if key == "enter":
            self._line = LineEditor(LONGEST_LINE)
            self._terminal.say("\n")
            self._dialogue.take(before)
        elif key == "c-c" and before:  # It was meant for the line, which is thrown away.
            self._line = LineEditor(LONGEST_LINE)
            self._terminal.say("\n")
        elif key == "c-c":
            self._runtime.dispatch(intents.Interrupt())
        elif key == "c-d" and not before:
            self._runtime.dispatch(reports.Stop())
        elif key == "c-z":
            self._terminal.suspend()
        elif isinstance(key, Paste):
            line.paste(key.text)
        elif isinstance(key, str):
            line.press(key)
        if (before, cursor) != (line.text, line.cursor) and not self._dialogue.secret:
            self._terminal.write(_echo(before, cursor, line))


def _echo(before: str, cursor: int, line: LineEditor) -> str:
    """Back to the edit, on to the end, and back to the cursor."""
    same = min(cursor, line.cursor)  # Every edit is between the two.
    gone = max(0, cells(before) - cells(line.text))
    back = cells(line.text[line.cursor :]) + gone
    return "\b" * cells(before[same:cursor]) + line.text[same:] + " " * gone + "\b" * back


async def _follow_script(runtime: Runtime, terminal: Terminal, dialogue: Dialogue) -> None:
    async for line in _lines(terminal):
        # A script types ahead; its answers wait until there is a question.
        while not dialogue.ready_for(line):
            await dialogue.next_change()
        began = perf_counter()
        on_a_page = runtime.scene().page is not None
        dialogue.take(line)
        if on_a_page:
            runtime.dispatch(intents.AwaitAnswers())
        await terminal.after_keys(perf_counter() - began)
    while runtime.scene().busy:  # The last line's answer is still to be told.
        await dialogue.next_change()


async def _lines(terminal: Terminal) -> AsyncIterator[str]:
    """What is beyond the longest line is dropped as it arrives."""
    rest = b""
    while (received := await terminal.read()) or rest:
        *lines, rest = (rest[:LONGEST_LINE] + (received or b"\n")).split(b"\n")
        for line in lines:
            yield line[:LONGEST_LINE].decode("utf-8-sig", errors="replace")
