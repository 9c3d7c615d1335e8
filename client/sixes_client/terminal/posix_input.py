"""The player's own keyboard, on any system but Windows."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

assert sys.platform != "win32"  # This tells the type checker so.

from prompt_toolkit.input.vt100 import Vt100Input  # noqa: E402

from sixes_client.terminal.keys import GuardedParser  # noqa: E402


class PosixInput(Vt100Input):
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
