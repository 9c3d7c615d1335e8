"""A remote user's keys, as prompt_toolkit takes them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyPress

from sixes_client.terminal.keys import GuardedParser

_CHARACTERS_AT_ONCE = 16
_PASTED_AT_ONCE = 1024


class RemoteInput(DummyInput):
    """A remote user's keys, for prompt_toolkit.

    Its own pipe would take two files for each remote user, and hand over any amount at once.
    The user's own `ssh` sets the terminal's mode, so the dummy's methods do for that.
    """

    def __init__(self) -> None:
        self._keys: list[KeyPress] = []
        self._parser = GuardedParser(self._keys.append)
        self._on_keys: Callable[[], None] | None = None
        self.has_more = False

    def hand_over(self, text: str) -> Iterator[None]:
        """Give the application some text, and pause after every few keys of it."""
        for start in range(0, len(text), _CHARACTERS_AT_ONCE):
            end = start + _CHARACTERS_AT_ONCE
            self.has_more = end < len(text)
            self._parser.feed(text[start:end])
            if self._on_keys and (self._keys or not self.has_more or end % _PASTED_AT_ONCE == 0):
                self._on_keys()
                yield

    def read_keys(self) -> list[KeyPress]:
        keys = list(self._keys)
        self._keys.clear()
        return keys

    def flush_keys(self) -> list[KeyPress]:
        if not self.has_more:  # An Esc at the end of a piece is not yet known to be alone.
            self._parser.flush()
        return self.read_keys()

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self._on_keys = input_ready_callback
        try:
            yield
        finally:
            self._on_keys = None

    def typeahead_hash(self) -> str:
        """Return one hash for all remote users, since the library never forgets any.

        `Keyboard` keeps its store empty.
        """
        return "users"

    @property
    def closed(self) -> bool:
        return False
