"""How `games`, `stats` and `standings` give their answers."""

import argparse
import json

from sixes_client.commands.flags import Options
from sixes_client.core.scenes import Exit


def add_json_flag(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="for a program")


def answer(options: Options, for_a_program: object, for_a_person: str) -> Exit:
    return Exit(farewell=json.dumps(for_a_program) if "json" in options else for_a_person)
