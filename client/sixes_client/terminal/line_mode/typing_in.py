"""Getting whole lines to the dialogue: from a person's keys, or from a script's pipe."""

from collections.abc import AsyncIterator
from time import perf_counter

from prompt_toolkit.application import create_app_session
from prompt_toolkit.output import DummyOutput

from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.line_mode.dialogue import Dialogue
from sixes_client.terminal.line_mode.line_prompt import LONGEST_LINE, LinePrompt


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
