"""What many pages are made of: a field, a request to send, a list, a question before a step."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sixes_client.core.intents import Back, Change, Send, Value, do
from sixes_client.core.scenes import MENU, Choice, Page, PageLine, Question, Text
from sixes_client.core.state import State
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol.requests import Request

Setter = Callable[[State, str, Any], None]  # It is given a field's name, and its new value.
_MOST_LISTED = 12


def send(request: Request) -> Send:
    """Offer to close every page, and make a request whose answer is a change that all can see."""
    return Send(repr(request)).doing(State.send_and_close, request)


def listing(id: str, title: str, choices: list[Choice], if_none: str) -> Page:
    return Page(id, title, [] if choices else [Text(if_none)], choices)


def room(id: str, title: str, lines: Iterable[PageLine], choices: list[Choice], **own: Any) -> Page:
    """Build a page where people gather."""
    # A podium comes while Enter is still being pressed, so it has no choice selected.
    usual: dict[str, Any] = {"back": MENU, "chat": True, "selected": None if "podium" in own else 0}
    return Page(id, title, [*lines], choices, kind="room", **usual | own)


def are_you_sure(id: str, cost: str, *ways_on: Choice, no: str = "") -> Page:
    """Ask before a step. The way back comes first, so a doubled Enter does no harm."""
    choices = [Choice(no or _("Cancel"), Back()), *ways_on]
    return Page(id, _("Are you sure?"), [Text(cost)], choices)


def sure_to_remove(state: State, name: str, request: Request) -> Page:
    cost = _("{name} will not be able to come back.", name=name)
    return are_you_sure("remove", cost, Choice(_("Remove {name}", name=name), send(request)))


@dataclass(frozen=True)
class Field:
    """A row that holds one of several values."""

    name: str
    label: str
    values: Sequence[Value]
    current: Value
    change: Setter = field(repr=False)
    show: Callable[[Any], str] = field(default=str, repr=False)
    about: str = ""

    @property
    def place(self) -> int:
        return self.values.index(self.current) if self.current in self.values else 0

    def choice(self) -> Choice:
        beside = (self.values[(self.place + step) % len(self.values)] for step in (-1, 1))
        before, after = (Change(self.name, it).doing(self.change, self.name, it) for it in beside)
        intent = after if isinstance(self.current, bool) else do(_picker, self)
        shown = self.show(self.current)
        return Choice(self.label, intent, shown, (before, after), about=self.about)

    def take(self, state: State, text: str) -> None:
        """Take the value that was picked or typed, and close the picker."""
        value = next((each for each in self.values if str(each) == text.strip()), None)
        if value is None:
            raise UserError(phrases.number_wanted(self.values[0], self.values[-1]))
        state.pages.close()
        self.change(state, self.name, value)


def _picker(state: State, picked: Field) -> Page:
    name = picked.name
    values = picked.values
    lines = [Text(picked.about)] if picked.about else []
    if len(values) > _MOST_LISTED:
        lines.append(Text(phrases.number_wanted(values[0], values[-1])))
        question = Question(name, 3, digits=True).doing(picked.take)
        return Page(f"pick {name}", picked.label, [*lines], question=question)
    choices = [
        Choice(picked.show(it), Change(name, it).doing(picked.take, str(it))) for it in values
    ]
    return Page(f"pick {name}", picked.label, [*lines], choices, selected=picked.place)
