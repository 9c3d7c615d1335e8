"""A field of a form, which holds one of several values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sixes_client.core.intents import Change, Value, do
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import State
from sixes_client.text import phrases
from sixes_client.user_error import UserError

_MOST_LISTED = 12


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    values: Sequence[Value]
    current: Value
    show: Callable[[Any], str] = field(default=str, repr=False)
    about: str = ""

    @classmethod
    def switch(cls, name: str, label: str, current: bool) -> "Field":
        return cls(name, label, (False, True), current, phrases.on_or_off)

    @property
    def _place(self) -> int:
        return self.values.index(self.current) if self.current in self.values else 0

    @property
    def shown(self) -> str:
        return self.show(self.current)

    def choice(self) -> Choice:
        before, after = (
            Change(self.name, self.values[(self._place + step) % len(self.values)])
            for step in (-1, 1)
        )
        intent = after if isinstance(self.current, bool) else do(_pick, self)
        return Choice(self.label, intent, self.shown, (before, after), about=self.about)

    def picker(self) -> Page:
        id = f"pick {self.name}"
        about = [Text(self.about)] if self.about else []
        if len(self.values) > _MOST_LISTED:
            question = Question(self.name, 3, digits=True)
            return Page(id, self.label, [*about, Text(self._range())], question=question)
        choices = [Choice(self.show(value), Change(self.name, value)) for value in self.values]
        return Page(id, self.label, [*about], choices, selected=self._place)

    def typed(self, text: str) -> Value:
        """Return the value that was typed. Raises UserError."""
        for value in self.values:
            if str(value) == text.strip():
                return value
        raise UserError(self._range())

    def _range(self) -> str:
        return phrases.number_wanted(self.values[0], self.values[-1])


def _pick(state: State, picked: Field) -> Page:
    return picked.picker()
