"""The few things that differ between operating systems."""

import asyncio
import locale
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from typing import TypeVar

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

_Result = TypeVar("_Result")


def user_locale() -> str:
    """Such as `es_MX`. Empty outside Windows, where a terminal puts it in the environment."""
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


@contextmanager
def escape_sequences_obeyed() -> Iterator[None]:
    """A Windows console prints them, unless it is asked not to."""
    if sys.platform == "win32":
        kernel, virtual_terminal_processing = ctypes.windll.kernel32, 0x4
        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(1)), wintypes.DWORD()
        kernel.GetConsoleMode(console, ctypes.byref(mode))  # On a pipe, these do nothing.
        kernel.SetConsoleMode(console, mode.value | virtual_terminal_processing)
        try:
            yield
        finally:
            kernel.SetConsoleMode(console, mode)
    else:
        yield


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


@cache
def _stdin() -> int:
    """On Windows a DLL may look at standard input as it loads, and hang behind a pipe's reader."""
    if sys.platform == "win32" and not os.isatty(0):
        moved = os.dup(0)
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), 0)
        return moved
    return 0


async def read_stdin() -> bytes:
    descriptor = _stdin()

    def read() -> bytes:
        # Not os.read, since this also gives a Windows console's keys as UTF-8.
        with suppress(OSError), open(descriptor, "rb", buffering=0, closefd=False) as stdin:
            return stdin.read(65536) or b""
        return b""

    return await in_a_thread(read)


async def in_a_thread(call: Callable[[], _Result]) -> _Result:
    """For what cannot be cancelled, or polled on Windows. Unlike asyncio's, exit does not wait."""
    outcome: Future[_Result] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as fault:
            outcome.set_exception(fault)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)
