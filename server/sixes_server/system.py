"""The few things that differ between operating systems."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import trio


def raise_file_limit() -> int:
    """Ask for as many open files as the system allows, and return how many that is."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10240):  # macOS calls its limit infinite, and refuses that.
        with suppress(ValueError, OSError):
            if wanted > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft if soft > 0 else sys.maxsize


async def on_signal(action: Callable[[], None], *, task_status: trio.TaskStatus[None]) -> None:
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    wanted = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # Under nohup, a hang-up is to stay ignored.
    heeded = [each for each in wanted if each.name != "SIGHUP" or signal.getsignal(each) == 0]
    with trio.open_signal_receiver(*heeded) as signals:
        task_status.started()
        async for _ in signals:
            action()


def when_stdin_ends(action: Callable[[], None]) -> None:
    """A pipe from the parent ends however the parent does, SIGKILL included."""
    token = trio.lowlevel.current_trio_token()

    def watch() -> None:
        with suppress(OSError):
            while os.read(0, 1024):
                pass
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(action)

    threading.Thread(target=watch, daemon=True).start()
