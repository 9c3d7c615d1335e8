"""The few things that differ between operating systems."""

import asyncio
import os
import shutil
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


def on_resize(act: Callable[[], None]) -> None:
    if sys.platform == "win32":  # It has no signal for this.

        def look(before: os.terminal_size) -> None:
            if (size := shutil.get_terminal_size()) != before:
                act()
            asyncio.get_running_loop().call_later(0.5, look, size)

        look(shutil.get_terminal_size())
    else:
        on_signal("SIGWINCH", act)


def stop_until_continued() -> None:
    """What Ctrl-Z would have done, had it not been caught."""
    if sys.platform != "win32":
        os.kill(os.getpid(), signal.SIGSTOP)


async def read_stdin() -> bytes:
    """In a thread that need not be waited for: a read cannot be cancelled, or polled on Windows."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[bytes] = loop.create_future()

    def hand_over(received: bytes) -> None:
        if not future.done():
            future.set_result(received)

    def read() -> None:
        received = b""
        # Not os.read, since this also gives a Windows console's keys as UTF-8.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stdin:
            received = stdin.read(65536) or b""
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(hand_over, received)

    threading.Thread(target=read, daemon=True).start()
    return await future
