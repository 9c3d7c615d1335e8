"""The player's own terminal, or the pipes that stand in for one."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_input
from prompt_toolkit.output.flush_stdout import flush_stdout

from sixes_client import system
from sixes_client.terminal.device import Terminal


class LocalTerminal(Terminal):
    """Takes every key for as long as its `with` block lasts, and gives them back when stopped."""

    def __init__(self, on_closed: Callable[[], None]) -> None:
        super().__init__(interactive=os.isatty(0))
        self._on_closed, self._undo = on_closed, ExitStack()
        self._raw_mode: AbstractContextManager[None] = (
            create_input().raw_mode() if self.interactive else nullcontext()
        )

    def __enter__(self) -> "LocalTerminal":
        self._undo.enter_context(system.escape_sequences_obeyed())
        self._undo.enter_context(self._raw_mode)
        system.on_resize(lambda: self.on_reset())
        system.on_signal("SIGTSTP", self.suspend)
        system.on_signal("SIGCONT", self._continued)
        return self

    def __exit__(self, *fault: object) -> None:
        self._undo.close()

    def suspend(self) -> None:
        self.on_suspend()
        self._raw_mode.__exit__(None, None, None)
        system.stop_until_continued()
        self._continued()

    def _continued(self) -> None:
        self._raw_mode.__enter__()
        self.on_reset()

    async def read(self) -> bytes:
        received = await system.read_stdin()
        if self.interactive and not received:  # In raw mode, no key ends the input.
            self._on_closed()
        return received

    def write(self, text: str) -> None:
        try:
            # Not an `Output`: those for Windows fail on a pipe, and cut long lines short.
            flush_stdout(sys.stdout, text)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains as it exits
            self._on_closed()

    def size(self) -> Size:
        # Not prompt_toolkit's size, which on Windows leaves out the last column.
        with suppress(OSError):
            columns, rows = os.get_terminal_size()
            return Size(rows or 24, columns or 80)
        return Size(24, 80)  # The terminal has gone.
