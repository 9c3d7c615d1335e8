"""The few things that differ between operating systems."""

import io
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import trio


def raise_file_limit() -> int:
    """Ask for as many open files as the system allows, and return how many that is."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10240):  # macOS calls its limit infinite, and then refuses that.
        with suppress(ValueError, OSError):
            if wanted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft if soft > 0 else sys.maxsize


def apart_from_terminal() -> dict[str, Any]:
    """Return the options for a child that neither Ctrl-C nor a closing window is to reach."""
    if sys.platform == "win32":
        # The child gets an unseen console of its own.
        return {"creationflags": subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


async def on_signal(action: Callable[[], None], *, task_status: trio.TaskStatus[None]) -> None:
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    wanted = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # Under nohup, a hang-up is to stay ignored.
    heeded = [each for each in wanted if each.name != "SIGHUP" or signal.getsignal(each) == 0]
    with trio.open_signal_receiver(*heeded) as signals:
        task_status.started()
        async for _ in signals:
            action()


async def keep_awake() -> None:
    """Keep the machine from sleeping for being idle, until cancelled. Its screen may still lock."""
    cancelled = threading.Event()

    def hold() -> None:
        from wakepy import keep  # It is slow to import, and waits for the desktop's answer.

        with keep.running(on_fail="pass"):  # A server with no desktop does not sleep anyway.
            cancelled.wait()

    try:
        await trio.to_thread.run_sync(hold, abandon_on_cancel=True)
    finally:
        cancelled.set()


async def read_all_stdin() -> bytes:
    """Read standard input to its end, which comes however the parent ends, SIGKILL included."""
    pipe = io.FileIO(os.dup(0))
    # On Windows, NumPy's DLL looks at descriptor 0 while loading, and would hang behind a reader.
    with open(os.devnull, "rb") as nothing:  # noqa: ASYNC230, PTH123
        os.dup2(nothing.fileno(), 0)
    with suppress(OSError):
        return await trio.to_thread.run_sync(pipe.readall, abandon_on_cancel=True)
    return b""
