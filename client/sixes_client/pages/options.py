"""A choice that holds one of several values."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages.page import Choice, Page, Question, Text

_Value = TypeVar("_Value")


def option(
    client: Client,
    label: str,
    values: Sequence[_Value],
    current: _Value,
    take: Callable[[_Value], None],
    show: Callable[[_Value], str] = str,
) -> Choice:
    place = values.index(current) if current in values else 0

    def pick(value: _Value) -> None:
        client.back()
        take(value)

    def typed(text: str) -> None:
        matches = [value for value in values if str(value) == text.strip()]
        if matches:
            pick(matches[0])
        else:
            client.remark = how

    def page(client: Client) -> Page:
        if len(values) > 12:
            return Page("number", label, client.back, [Text(how)], question=Question(typed, 3))
        choices = [Choice(show(value), partial(pick, value)) for value in values]
        return Page(f"pick {label}", label, client.back, choices=choices, selected=place)

    how = _("Type a number from {least} to {most}.", least=values[0], most=values[-1])
    return Choice(
        label,
        partial(client.open, page),
        show(current),
        lambda step: take(values[(place + step) % len(values)]),
    )


def switch(label: str, current: bool, take: Callable[[bool], None]) -> Choice:
    def flip(step: int = 1) -> None:
        take(not current)

    return Choice(label, flip, _("on") if current else _("off"), flip)
