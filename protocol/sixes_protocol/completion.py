"""The `completion` command of both programs: a shell's script, made from the program's parser."""

import argparse

from sixes_protocol.report_flags import add_output_flag

_SHELLS = "bash", "zsh", "tcsh", "fish", "powershell"


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=_SHELLS, help="the shell that you use")
    add_output_flag(parser)


def script(parser: argparse.ArgumentParser, shell: str) -> str:
    import shtab  # No other command need wait for it to load.

    parsers = [parser]
    while parsers:
        for action in parsers.pop()._actions:
            if isinstance(action, argparse._SubParsersAction):
                parsers += action.choices.values()
            elif action.metavar in ("FILE", "FILE.py", "BOT"):
                vars(action)["complete"] = shtab.FILE
            elif action.metavar in ("DIR", "NEW-DIRECTORY"):
                vars(action)["complete"] = shtab.DIRECTORY
    return shtab.complete(parser, shell)
