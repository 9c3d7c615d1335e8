"""Reporting to the `sixes solo` or `sixes host` that started this server with `--child`."""

import sys
from contextlib import suppress

from sixes_protocol.children import ServerFailed, ServerReady


def tell_parent(report: ServerReady | ServerFailed) -> None:
    with suppress(OSError):  # It may be gone already.
        sys.stdout.buffer.write(report.line())
        sys.stdout.buffer.flush()
