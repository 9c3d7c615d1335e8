"""The few things that differ between operating systems."""

import asyncio
import locale
import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

if sys.platform == "win32":
    import ctypes

# These are Ctrl-C, Ctrl-Break and the closing of the window.
_CONSOLE_EVENTS = {"SIGINT": 0, "SIGTERM": 1, "SIGHUP": 2}
_console_handlers: list[object] = []  # Windows may call them at any time, so they are never freed.

_Result = TypeVar("_Result")


def user_locale() -> str:
    """Return the locale on Windows, such as `es_MX`.

    Elsewhere a terminal puts it in the environment.
    """
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def is_legacy_console() -> bool:
    """Return whether this is a Windows console that prints escape sequences as they are."""
    if sys.platform == "win32":
        from prompt_toolkit.output.windows10 import is_win_vt100_enabled

        return not is_win_vt100_enabled()
    return False


def on_signal(name: str, act: Callable[[], object]) -> None:
    """Call a function at a signal, or on Windows at the console's event that means the same."""
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        if name in _CONSOLE_EVENTS:
            kind = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
            _console_handlers.append(kind(partial(_on_console_event, name, loop, act)))
            ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
    else:
        loop.add_signal_handler(getattr(signal, name), act)


def _on_console_event(
    name: str, loop: asyncio.AbstractEventLoop, act: Callable[[], object], event: int
) -> bool:
    """Return whether the event was handled. Windows calls this in a thread of its own."""
    if event != _CONSOLE_EVENTS[name] or loop.is_closed():
        return False
    loop.call_soon_threadsafe(act)
    if name == "SIGHUP":  # Windows ends the process when this returns, or after five seconds.
        threading.main_thread().join()
    return True


def run_on_selector(main: Coroutine[object, None, _Result]) -> _Result:
    """Do as `asyncio.run` does, on the loop that is the default everywhere but on Windows.

    That system's own takes a link that was reset for a fault of the program.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(main)


def stop_until_continued() -> None:
    """Do what Ctrl-Z would have done, had it not been caught."""
    if sys.platform != "win32":
        os.kill(os.getpid(), signal.SIGSTOP)


@cache
def _stdin() -> int:
    """Return the descriptor of standard input, after moving it on Windows.

    There a DLL may look at it while loading, and hang behind a pipe's reader.
    """
    if sys.platform == "win32" and not os.isatty(0):
        moved = os.dup(0)
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), 0)
        return moved
    return 0


async def read_stdin() -> bytes:
    """Read from a pipe or a file. A terminal is prompt_toolkit's to read."""
    descriptor = _stdin()

    def read() -> bytes:
        with suppress(OSError):
            return os.read(descriptor, 65536)
        return b""

    return await in_a_thread(read)


async def in_a_thread(call: Callable[[], _Result]) -> _Result:
    """Run a call that cannot be cancelled, or polled on Windows.

    Unlike with asyncio's threads, the program's exit does not wait for it.
    """
    outcome: Future[_Result] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as fault:
            outcome.set_exception(fault)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)
