"""A command's answer, on standard output or in the file of `--output`."""

from pathlib import Path

from sixes_protocol.standard_streams import print_bytes
from sixes_server.command_errors import CommandError


def print_answer(answer: bytes | str, output: Path | None) -> None:
    try:
        print_bytes(answer, output)
    except OSError as fault:
        if output is None:
            raise
        raise CommandError(f"Cannot write {output}: {fault.strerror}. Check --output.") from None
