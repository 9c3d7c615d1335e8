"""Printing, to standard streams that may be closed or full, or to the file of `--output`."""

import errno
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import cast

from sixes_protocol import durable

CLOSED_OR_FULL = errno.EBADF, errno.ENOSPC, errno.EDQUOT, errno.EFBIG
# The other two need no line: a pipe's reader has had enough, or a terminal has been closed.
_FAILED_WRITE: tuple[int, ...] = *CLOSED_OR_FULL, errno.EPIPE, errno.EIO
if sys.platform == "win32":  # There, a pipe with no reader is an invalid argument.
    _FAILED_WRITE += (errno.EINVAL,)


class _OutputError(OSError):
    """The file of `--output` cannot be written."""


def run_checking_output(command: Callable[[], int], complaint: Callable[[OSError], str]) -> int:
    """Run a command, and return its exit status. That is 1 if what it printed was lost."""
    _fill_closed_streams()
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        # Under PYTHONUNBUFFERED a signal would cut a write short, and the rest would be lost.
        sys.stdout = os.fdopen(1, "w", 1, sys.stdout.encoding, sys.stdout.errors, closefd=False)
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()
    except* _OutputError as faults:
        print(complaint(cast(OSError, first_of(faults))), file=sys.stderr)
    except* OSError as faults:
        fault = first_of(faults)
        # A failed write to any other file is explained where it happens.
        if not isinstance(fault, OSError) or fault.filename or fault.errno not in _FAILED_WRITE:
            raise
        abandon_output()
        if fault.errno in CLOSED_OR_FULL:
            print(complaint(fault), file=sys.stderr)
    return 1


def print_bytes(content: bytes | str, output: Path | None = None) -> None:
    """Print a file, or a line in UTF-8 whatever the locale. Its failure ends the command."""
    if isinstance(content, str):
        content = f"{content}\n".encode(errors="replace")
    if output is None or output == Path("-"):
        sys.stdout.flush()  # A user's bot may have printed.
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        durable.overwrite(output, content)
    except OSError as fault:
        raise _OutputError(fault.errno, fault.strerror, output) from None


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):  # There, so is NUL.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


def abandon_output() -> None:
    """Throw away what is still to be printed, or Python would complain of it as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def first_of(fault: BaseException) -> BaseException:
    return first_of(fault.exceptions[0]) if isinstance(fault, BaseExceptionGroup) else fault


def _fill_closed_streams() -> None:
    """Take the descriptor of each, which would otherwise go to the next file that is opened.

    The output is opened for reading, so that a write to it still fails.
    """
    for name, access, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8"))
