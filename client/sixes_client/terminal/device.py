"""What a front end needs of a terminal, whether it is the player's own or at the far end of SSH."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from time import perf_counter

from prompt_toolkit.data_structures import Size

from sixes_client.terminal.keys import LULL, Key, KeyParser

_KEYS_AT_ONCE = 10


class Terminal(ABC):
    def __init__(self, *, interactive: bool) -> None:
        self.interactive = interactive  # a person at a keyboard, rather than a pipe
        self.on_reset: Callable[[], None] = lambda: None  # What it shows can't be relied on.
        self.on_suspend: Callable[[], None] = lambda: None

    @abstractmethod
    async def read(self) -> bytes:
        """Empty at the end."""

    @abstractmethod
    def write(self, text: str) -> None:
        """Sends it at once. Never waits for long, and never raises."""

    @abstractmethod
    def size(self) -> Size: ...

    @property
    def behind(self) -> bool:
        """Whether frames are queueing: on the link, or behind other visitors' frames."""
        return False

    def flush(self) -> None:  # noqa: B027
        """prompt_toolkit's outputs call this, but nothing is held back."""

    def suspend(self) -> None:  # noqa: B027
        """Ctrl-Z, which means something only on the player's own machine."""

    async def after_keys(self, seconds: float) -> None:
        """Let other work go first, after some keys that took so long to act on."""
        await asyncio.sleep(0)

    async def after_frame(self, seconds: float) -> None:
        """Do the same after a frame that took so long to draw."""
        await asyncio.sleep(0)

    def say(self, text: str) -> None:
        self.write(text.replace("\n", "\r\n") if self.interactive else text)

    async def each_key(self, take: Callable[[Key], None]) -> None:
        """Until the input ends."""
        parser, loop, timer = KeyParser(), asyncio.get_running_loop(), None

        def give_up_waiting() -> None:
            for key in parser.give_up_waiting():
                take(key)

        try:
            while received := await self.read():
                if timer:
                    timer.cancel()
                began = perf_counter()
                for count, key in enumerate(parser.feed(received), start=1):
                    take(key)
                    if count % _KEYS_AT_ONCE == 0:
                        await self.after_keys(perf_counter() - began)
                        began = perf_counter()
                take(LULL)
                await self.after_keys(perf_counter() - began)
                timer = (
                    loop.call_later(wait, give_up_waiting) if (wait := parser.patience) else None
                )
        finally:
            if timer:
                timer.cancel()
