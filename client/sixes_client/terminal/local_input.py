"""The player's own keyboard, read through the guard on unknown sequences."""

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from prompt_toolkit.key_binding import KeyPress

from sixes_client.terminal.keys import GuardedParser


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
