"""A user's own bot: a Python file with `choose(view)`. docs/bots.md describes it.

Loading one is the only place where this package reads a file. It is here because both
`sixes bot` and `sixes-server arena` do it, and nothing else is shared between them.
"""

import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from sixes_protocol.cards import Card
from sixes_protocol.events import Move
from sixes_protocol.rules import Rules
from sixes_protocol.text import printable
from sixes_protocol.view import View


class BotFault(Exception):
    """The text names the file, the line and what went wrong."""


@dataclass(frozen=True, slots=True)
class BotView:
    """The public face of a seat's view. It is a copy, so a bot cannot upset the game."""

    playable: list[Card]
    hand: list[Card]
    seat: int
    down: frozenset[Card]
    moves: tuple[Move, ...]
    cards: tuple[int, ...]
    chips: tuple[int, ...]
    pot: int
    round: int
    rules: Rules
    behind: Callable[[Card], list[Card]]

    @classmethod
    def of(cls, view: View) -> "BotView":
        assert view.seat is not None
        game = view.game
        return cls(
            playable=view.playable,
            hand=list(view.hand),
            seat=view.seat,
            down=frozenset(game.columns.down),
            moves=tuple(game.moves),
            cards=tuple(game.cards),
            chips=tuple(game.chips),
            pot=game.pot,
            round=game.round,
            rules=game.rules,
            behind=game.columns.waiting_behind,
        )


def load_bot(path: Path) -> Callable[[View], Card]:
    """Runs the file. Both this and the function that it returns raise BotFault."""
    try:
        source = path.read_bytes()
    except OSError as fault:
        raise BotFault(f"Cannot read {path}: {fault.strerror}. Check the file's name.") from None
    module = sys.modules["own_bot"] = ModuleType("own_bot")
    module.__file__ = str(path)
    sys.path.append(str(path.absolute().parent))  # so that it can import its neighbours
    _guarded(path, lambda: exec(compile(source, path, "exec"), vars(module)))
    theirs = getattr(module, "choose", None)
    if not callable(theirs):
        raise BotFault(f"{path} has no `def choose(view)`. Add one that returns a playable card.")
    line = getattr(getattr(theirs, "__code__", None), "co_firstlineno", 1)

    def choose(view: View) -> Card:
        card = _guarded(path, lambda: theirs(BotView.of(view)), line)
        if not isinstance(card, str) or card not in view.playable:
            raise BotFault(
                f"{path}, line {line}: choose returned {printable(repr(card))[:80]}, but it must"
                f" return one of view.playable, {view.playable}."
            )
        return card

    return choose


def _guarded(path: Path, action: Callable[[], object], line: int = 1) -> object:
    try:
        return action()
    except (Exception, SystemExit) as fault:
        steps = traceback.extract_tb(fault.__traceback__)
        lines = [step.lineno for step in steps if step.filename == str(path)]
        what = str(fault)
        if isinstance(fault, SyntaxError) and not lines:
            lines, what = [fault.lineno], fault.msg
        where = f"{path}, line {(lines[-1] if lines else None) or line}"
        raise BotFault(f"{where}: {type(fault).__name__}: {printable(what)[:300]}") from None
