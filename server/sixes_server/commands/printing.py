"""Standard output: for a person, or for the client that started this server with `--child`."""

import sys
from contextlib import suppress

from sixes_protocol.children import ServerFailed, ServerReady


def print_utf8(text: str) -> None:
    """Print a line in UTF-8 whatever the locale, since a name may be in any script."""
    print_bytes(f"{text}\n".encode(errors="replace"))


def tell_parent(report: ServerReady | ServerFailed) -> None:
    with suppress(OSError):  # It may be gone already.
        print_bytes(report.line())


def print_bytes(line: bytes) -> None:
    sys.stdout.flush()  # A user's bot may have printed.
    sys.stdout.buffer.write(line)
    sys.stdout.buffer.flush()
