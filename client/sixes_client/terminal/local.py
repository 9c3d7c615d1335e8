"""The player's own terminal and keyboard, or the pipes that stand in for them."""

import asyncio
import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.flush_stdout import flush_stdout

from sixes_client import system
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.keys import GuardedParser
from sixes_protocol.standard_streams import CLOSED_OR_FULL, abandon_output, is_terminal


class LocalTerminal(Terminal):
    def __init__(self, on_closed: Callable[[], None]) -> None:
        super().__init__(interactive=is_terminal(0))
        self._on_closed = on_closed

    def input(self) -> Input:
        return LocalInput()

    def output(self, term: str) -> Output:
        return create_output()

    async def run(self, app: Application[Any]) -> None:
        def listen_for_signals() -> None:
            system.on_signal("SIGTSTP", self.suspend)
            # This sets its mode and draws it afresh, since a shell may have had it meanwhile.
            system.on_signal("SIGCONT", lambda: run_in_terminal(lambda: None))

        def end_on_a_fault(loop: asyncio.AbstractEventLoop, details: dict[str, Any]) -> None:
            # The library would show a traceback, and ask for Enter to go on.
            if app.is_running and not app.is_done and "exception" in details:
                app.exit(exception=details["exception"])
            else:
                loop.default_exception_handler(details)

        asyncio.get_running_loop().set_exception_handler(end_on_a_fault)
        try:
            await app.run_async(
                listen_for_signals, set_exception_handler=False, handle_sigint=False
            )
        except (EOFError, OSError):
            self._lose_terminal()

    def suspend(self) -> None:
        # The library's way would stop the whole process group, with the server of a host in it.
        run_in_terminal(system.stop_until_continued)

    async def read(self) -> bytes:
        return await system.read_stdin()

    def write(self, text: str) -> None:
        try:
            # Not an `Output`: those for Windows fail on a pipe, and cut long lines short.
            flush_stdout(sys.stdout, text)
        except OSError as fault:
            if fault.errno in CLOSED_OR_FULL:
                self.fault = fault
            self._lose_terminal()

    def _lose_terminal(self) -> None:
        abandon_output()
        self._on_closed()


class Utf16Parser(GuardedParser):
    """A parser for a Windows console, which gives an emoji in two halves."""

    def __init__(self, on_key: Callable[[KeyPress], None]) -> None:
        super().__init__(on_key)
        self._decoder = codecs.getincrementaldecoder("utf-16-le")(errors="ignore")

    def feed(self, data: str) -> None:
        super().feed(self._decoder.decode(data.encode("utf-16-le", "surrogatepass")))


if sys.platform == "win32":
    from prompt_toolkit.input.win32 import Vt100ConsoleInputReader, Win32Input

    class LocalInput(Win32Input):
        def __init__(self) -> None:
            super().__init__()
            reader = self.console_input_reader
            if isinstance(reader, Vt100ConsoleInputReader):  # An older console gives whole keys.
                reader._vt100_parser = Utf16Parser(reader._vt100_parser.feed_key_callback)

else:
    from prompt_toolkit.input.vt100 import Vt100Input

    class LocalInput(Vt100Input):
        def __init__(self) -> None:
            super().__init__(sys.stdin)
            self.vt100_parser = GuardedParser(self.vt100_parser.feed_key_callback)
            self._raw_mode = super().raw_mode()  # It remembers how the terminal was found.

        def raw_mode(self) -> AbstractContextManager[None]:
            return self._raw_mode

        @contextmanager
        def cooked_mode(self) -> Iterator[None]:
            """Put back every setting for the shell. The library's own puts back only some."""
            self._raw_mode.__exit__(None, None, None)
            try:
                yield
            finally:
                self._raw_mode.__enter__()
