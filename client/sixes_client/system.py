"""The few things that differ between operating systems."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress


def on_signal(name: str, act: Callable[[], None]) -> None:
    """Does nothing where there is no such signal."""
    if number := getattr(signal, name, None):
        loop = asyncio.get_running_loop()
        if sys.platform == "win32":
            signal.signal(number, lambda *details: loop.call_soon_threadsafe(act))
        else:
            loop.add_signal_handler(number, act)


def set_echo(on: bool) -> None:
    if sys.platform != "win32":
        import termios

        with suppress(termios.error):
            modes = termios.tcgetattr(0)
            modes[3] = modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO
            termios.tcsetattr(0, termios.TCSANOW, modes)
