"""How `games`, `stats` and `standings` give their answers."""

import argparse
import json

from sixes_client.commands.flags import Options
from sixes_client.core.scenes import Exit
from sixes_client.runtime import files
from sixes_protocol.standard_streams import print_bytes


def add_json_flag(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="for a program")


def answer(options: Options, for_a_program: object, for_a_person: str) -> Exit:
    text = json.dumps(for_a_program) if "json" in options else for_a_person
    return write(options, text) if options.get("output") else Exit(farewell=text)


def write(options: Options, content: bytes | str) -> Exit:
    """Print in UTF-8, or write the file of `--output`. Raises UserError."""
    try:
        print_bytes(content, options["output"])
    except OSError as fault:
        if options["output"] is None:
            raise
        raise files.cannot_write(options["output"], fault) from None
    return Exit()
