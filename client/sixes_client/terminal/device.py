"""What a front end needs of a terminal, whether it is the player's own or at the far end of SSH."""

import asyncio
from abc import ABC, abstractmethod
from base64 import b64encode
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output


class Terminal(ABC):
    def __init__(self, *, interactive: bool) -> None:
        self.interactive = interactive  # It is a person at a keyboard, and not a pipe.
        self.fault: OSError | None = None  # Output was lost, though someone may be there to tell.

    # For a person

    @abstractmethod
    def input(self) -> Input: ...

    @abstractmethod
    def output(self, term: str) -> Output: ...

    @abstractmethod
    async def run(self, app: Application[Any]) -> None:
        """Run an application on this terminal, until it exits or the input ends."""

    def suspend(self) -> None:  # noqa: B027
        """Act on Ctrl-Z, which means something only on the player's own machine."""

    @property
    def has_more_keys(self) -> bool:
        """Whether keys that came with those being handled are still held back."""
        return False

    @property
    def behind(self) -> bool:
        """Whether frames are queueing: on the link, or behind other remote users' frames."""
        return False

    def rest_after_frame(self, seconds: float) -> float:
        """Return how long the next frame has to wait, after one that took so long to draw."""
        return 0

    # For a pipe

    @abstractmethod
    async def read(self) -> bytes:
        """Return the next bytes, or none at the end."""

    async def after_input(self, seconds: float) -> None:
        """Let other work go first, after input that took so long to act on."""
        await asyncio.sleep(0)

    # For line mode

    @abstractmethod
    def write(self, text: str) -> None:
        """Send text at once. It never waits for long, and never raises."""

    def say(self, text: str) -> None:
        self.write(text.replace("\n", "\r\n") if self.interactive else text)


def copy_sequence(text: str) -> str:
    """Return the OSC 52 sequence that puts a text on the clipboard."""
    return f"\x1b]52;c;{b64encode(text.encode()).decode()}\a"
