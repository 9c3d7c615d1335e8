"""The few things that differ between operating systems."""

import asyncio
import os
import signal
import sys
import threading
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


async def read_stdin() -> bytes:
    """In a thread that need not be waited for: a read cannot be cancelled, or polled on Windows."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[bytes] = loop.create_future()

    def hand_over(received: bytes) -> None:
        if not future.done():
            future.set_result(received)

    def read() -> None:
        received = b""
        with suppress(OSError):
            received = os.read(0, 65536)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(hand_over, received)

    threading.Thread(target=read, daemon=True).start()
    return await future
