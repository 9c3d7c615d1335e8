"""How far a long run has got: a bar at a terminal, and a line for each tenth anywhere else."""

import sys
from collections.abc import Callable

_BAR_CELLS = 30
_IN_ALL = "{done} of {total} games in all"


class Progress:
    def __init__(self, wording: Callable[..., str] = _IN_ALL.format) -> None:
        self._wording = wording
        self._at_terminal = sys.stderr.isatty()
        self._tenths = 0

    def show(self, done: int, total: int) -> None:
        count = self._wording(done=done, total=total)
        if self._at_terminal:
            bar = "#" * (_BAR_CELLS * done // total)
            print(f"\r[{bar:.<{_BAR_CELLS}}] {count}  ", end="", file=sys.stderr, flush=True)
        elif (tenths := 10 * done // total) != self._tenths:
            self._tenths = tenths
            print(count, file=sys.stderr)

    def say(self, line: str) -> None:
        """Print a line above the bar."""
        print(f"\r\x1b[K{line}" if self._at_terminal else line, file=sys.stderr)

    def close(self) -> None:
        if self._at_terminal:
            print(file=sys.stderr)
