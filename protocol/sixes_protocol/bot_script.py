"""A user's own bot: Python source with `choose(view)`, whose faults are reported by line.

`sixes bot` and `sixes-server arena` each read the file, and put its folder on `sys.path` so that
it can import its neighbours.
"""

import sys
import traceback
from collections.abc import Callable
from pathlib import PurePath
from types import ModuleType

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.text import printable


class BotError(Exception):
    """A user's bot has failed. The text names the file, the line and what went wrong."""


def compile_bot(source: bytes, path: PurePath) -> Callable[[BotView], Card]:
    """Run a bot's source, and return its `choose`. Both this and that function raise BotError."""
    # Registered, since dataclasses and pickle look a class's module up by its name.
    name = f"sixes_bot_{len(sys.modules)}"
    module = sys.modules[name] = ModuleType(name)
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
