"""A user's own bot: Python source with `choose(view)`, whose faults are reported by line.

`sixes bot` and `sixes-server arena` each read the file, and set `sys.path` to its `search_path`.
"""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path, PurePath
from types import ModuleType

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.text import printable


class BotError(Exception):
    """A user's bot has failed. The text names the file, the line and what went wrong."""


def search_path(file: Path, usual: list[str], working_directory: Path) -> list[str]:
    """Return where a bot's imports are looked for.

    Libraries come first, so that a classmate's `random.py` hides none. The working directory, which
    `python -m` searches, comes last, since it may be another bot's folder.
    """
    here = [each for each in usual if working_directory / each == working_directory]
    libraries = [each for each in usual if each not in here]
    return [*libraries, str((working_directory / file).parent), *here]


def compile_bot(source: bytes, path: PurePath) -> Callable[[BotView], Card]:
    """Run a bot's source, and return its `choose`. Both this and that function raise BotError."""
    # Registered, since dataclasses and pickle look a class's module up by its name.
    module = sys.modules["sixes_bot"] = ModuleType("sixes_bot")
    module.__file__ = str(path)
    _guarded(path, lambda: exec(compile(source, path, "exec"), vars(module)))
    theirs = getattr(module, "choose", None)
    if not callable(theirs):
        raise BotError(f"{path} has no `def choose(view)`. Add one that returns a playable card.")
    line = getattr(getattr(theirs, "__code__", None), "co_firstlineno", 1)

    def choose(view: BotView) -> Card:
        playable = list(view.playable)  # The bot may change the list that it is given.
        card = _guarded(path, lambda: theirs(view), line)
        if not isinstance(card, str) or card not in playable:
            raise BotError(
                f"{path}, line {line}: choose returned {printable(repr(card))[:80]}, but it must"
                f" return one of view.playable, {playable}."
            )
        return card

    return choose


def _guarded(path: PurePath, action: Callable[[], object], line: int = 1) -> object:
    try:
        return action()
    except (Exception, SystemExit) as fault:
        steps = traceback.extract_tb(fault.__traceback__)
        lines = [step.lineno for step in steps if step.filename == str(path)]
        what = str(fault)
        if isinstance(fault, SyntaxError) and not lines:
            lines = [fault.lineno]
            what = fault.msg
        where = f"{path}, line {(lines[-1] if lines else None) or line}"
        raise BotError(f"{where}: {type(fault).__name__}: {printable(what)[:300]}") from None
