"""What the keys do at the table, in a review and in a puzzle."""

from math import inf

from sixes_client.core import intents
from sixes_client.core.intents import Intent
from sixes_client.core.scenes import MENU, Puzzle, Review, Table
from sixes_client.terminal.full_screen.canvas import Canvas
from sixes_client.terminal.full_screen.draw_parts import Scroll
from sixes_client.text.language import _
from sixes_client.text.notation import Notation
from sixes_protocol.cards import SUITS, Card

_TYPING_SECONDS = 1.5  # For this long, the next key still belongs to what is being typed.
_ADVICE_SECONDS = 4.0
_DOUBLED_SECONDS = 0.4  # A second Enter within this must not put the answer away unread.

REVIEW_KEYS: dict[str, Intent] = {
    **dict.fromkeys(("right", "enter", " "), intents.Step(moves=1)),
    "left": intents.Step(moves=-1),
    "home": intents.Step(moves=-1000),
    "end": intents.Step(moves=1000),
    **dict.fromkeys(("up", "k"), intents.Step(rounds=-1)),
    **dict.fromkeys(("down", "j"), intents.Step(rounds=1)),
    "tab": intents.NextMistake(),
    "t": intents.TryAgain(),
    "escape": intents.Back(),
    "q": intents.Back(),
}


def review_legend(review: Review, *, hides_turn: bool) -> list[tuple[str, str]]:
    mistakes = [("Tab", _("next mistake"))] if review.has_mistakes and not hides_turn else []
    again = [("t", _("try again"))] if review.can_try_again else []
    return [("↑↓", _("round")), *mistakes, ("←→", _("step")), *again]


def puzzle_legend(puzzle: Puzzle) -> list[tuple[str, str]]:
    keys = [("Enter", choice.label.lower()) for choice in puzzle.choices]
    keys = keys or [("←→", _("choose")), ("Enter", _("play"))]
    return [*keys, ("Tab", puzzle.aside.label.lower())] if puzzle.aside else keys


def table_legend(table: Table) -> list[tuple[str, str]]:
    keys = []
    if result := table.result:
        if result.review:
            keys.append(("v", _("review")))
        if result.can_go_on:
            keys.append(("Enter", _("go on")))
    elif table.playable:
        if len(table.playable) > 1:
            keys.append(("←→", _("choose")))
        if table.hints:
            keys.append(("Tab", _("hint")))
        keys.append(("Enter", _("play")))
    elif table.forced_pass:
        keys.append(("Enter", _("pass")))
    elif table.fitting and not table.teaching:
        keys.append(("←→", _("choose your next")))
    return keys


class TableKeys:
    def __init__(self) -> None:
        self._chosen: Card | None = None
        self._hinted: Card | None = None
        self._typed = ""  # This is the start of a card's name.
        self._prose = False  # What is being typed is no card, and so was meant for the chat.
        self._typed_at = self._pressed_at = -inf
        self.scroll = Scroll()  # A puzzle's answer may be longer than its room.

    def chosen(self, table: Table) -> Card | None:
        """Return the card under the cursor.

        At the player's turn it always fits, and before that there is one only if they moved to it.
        """
        if table.hinted != self._hinted:
            self._hinted = table.hinted
            self._chosen = table.hinted or self._chosen
        if self._chosen not in table.fitting:
            self._chosen = None
        return self._chosen or next(iter(table.playable), None)

    def advice(self, canvas: Canvas) -> str:
        """Return advice on what is being typed. It soon goes, or it would hide what is said."""
        left = self._typed_at + _ADVICE_SECONDS - canvas.now
        notation = canvas.notation
        if left <= 0 or not (self._typed or self._prose):
            return ""
        canvas.stale_in(left)
        if self._typed:
            suits = ", ".join(f"{notation.letter(suit)} {notation.symbol(suit)}" for suit in SUITS)
            return _("{typed}… now the suit: {suits}", typed=self._typed.upper(), suits=suits)
        return _("To chat, press / first. For the keys, press ?")

    def forget_typing(self) -> None:
        self._typed = ""
        self._prose = False
        self._typed_at = -inf

    def press(self, table: Table, key: str, notation: Notation, now: float) -> Intent | None:
        typed = self._typed
        typing = now - self._typed_at < _TYPING_SECONDS
        prose = self._prose and typing
        self.forget_typing()
        if key == "escape":
            return None if typed else MENU
        if table.away:
            return intents.StandIn(False)
        if table.result:
            return {"enter": intents.GoOn(), " ": intents.GoOn(), "v": table.result.review}.get(key)
        chosen = self.chosen(table)
        fitting = table.fitting
        if key in ("left", "right", "up", "down") and fitting:
            step = 1 if key in ("right", "down") else -1
            place = fitting.index(chosen) + step if chosen else min(0, step)
            self._chosen = fitting[place % len(fitting)]
        elif key in ("+", "-") and not prose and not typed:
            return intents.Hurry(faster=key == "+")
        elif key == "tab":
            return intents.AskForHint()
        elif key == "enter" and not typed and not typing and (chosen or table.forced_pass):
            self._chosen = None  # Otherwise a second Enter would choose the next card too.
            return table.play(chosen)
        elif len(key) == 1 or (prose and key == "backspace"):
            typed = typed + key
            ways = notation.typed_cards()
            self._typed_at = now
            if typed in ways and not prose:
                return table.play(ways[typed])
            self._prose = prose or not any(way.startswith(typed) for way in ways)
            self._typed = "" if self._prose else typed
        return None

    def in_puzzle(self, puzzle: Puzzle, key: str, notation: Notation, now: float) -> Intent | None:
        if key == "escape":
            return intents.Back()
        if key == "tab":
            return puzzle.aside.intent if puzzle.aside else None
        if puzzle.choices:
            self.scroll.top += (key == "down") - (key == "up")
            is_meant = key in ("enter", " ") and now - self._pressed_at > _DOUBLED_SECONDS
            return puzzle.choices[0].intent if is_meant else None
        self._pressed_at = now
        meant = self.press(puzzle.table, key, notation, now)
        return meant if isinstance(meant, intents.Choose) else None
