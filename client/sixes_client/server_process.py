"""Starting a server's process, which loads and then waits to be told its arguments.

This imports next to nothing, so that it can run before the client itself has loaded.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ahead: list[subprocess.Popen[bytes]] = []


@contextmanager
def loading_ahead(*, wanted: bool) -> Iterator[None]:
    if wanted:
        _ahead.append(start("sixes_server.child"))
    try:
        yield
    finally:
        dismiss_waiting_server()


def dismiss_waiting_server() -> None:
    while _ahead:
        with _ahead.pop() as unused:
            unused.kill()


def waiting_server() -> subprocess.Popen[bytes]:
    return _ahead.pop() if _ahead else start("sixes_server.child")


def start(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Start a child that neither Ctrl-C nor a hang-up reaches.

    Its input is a pipe that ends with this process.
    """
    command = [sys.executable, "-P", "-m", module, *arguments]
    if sys.platform != "win32":
        return _start(command, 0)
    # A Windows terminal ends every process of its job as it closes, which would stop a server that
    # was left running. Some jobs allow no process to leave.
    try:
        return _start(command, subprocess.CREATE_NO_WINDOW | subprocess.CREATE_BREAKAWAY_FROM_JOB)
    except PermissionError:
        return _start(command, subprocess.CREATE_NO_WINDOW)


def _start(command: list[str], windows_flags: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        creationflags=windows_flags,
    )
