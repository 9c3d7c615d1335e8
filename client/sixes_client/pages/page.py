"""A page: a title, some lines, and choices or a question. Made afresh whenever it is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["text", "strong", "faint", "command", "row"]


@dataclass(frozen=True)
class Text:
    text: str = ""
    tone: Tone = "text"  # a row holds other people's text, and may be shortened


@dataclass(frozen=True)
class Choice:
    label: str
    act: Callable[[], object]
    value: str = ""  # shown beside the label
    step: Callable[[int], None] | None = None  # to the next or last value
    key: str = ""
    theirs: bool = False  # other people's text, which may be shortened


@dataclass(frozen=True)
class Question:
    answer: Callable[[str], object]
    longest: int
    secret: bool = False
    start: str = ""


@dataclass(frozen=True)
class Grid:
    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    back: Callable[[], object]
    lines: list[Text | Grid] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    question: Question | None = None
    after: list[Text] = field(default_factory=list)
    chat: bool = False
    selected: int = 0
