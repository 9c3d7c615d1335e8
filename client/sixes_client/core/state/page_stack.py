"""The pages that are open over the place where the player is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from sixes_client.core import intents
from sixes_client.core.scenes import Page
from sixes_client.core.state.puzzle import Puzzle
from sixes_client.core.state.review import Review
from sixes_protocol import requests

# The form for a table opens a table or a tournament, or changes one.
FormPurpose = Literal[
    "solo", "host", "lobby", "tournament", "options", "make tournament", "tournament options"
]


@dataclass(slots=True)
class TableForm:
    purpose: FormPurpose
    table: requests.Create
    start: requests.Create  # The table as it was when the form opened.
    games: int = requests.DEFAULT_GAMES  # This is for a tournament.
    games_begun: int = 0


# A page that is only named, by an `Open`, is made afresh each time that it is shown.
OpenPage = intents.Open | Page | TableForm | Review | Puzzle


class PageStack:
    __slots__ = ("_pages",)

    def __init__(self) -> None:
        self._pages: list[OpenPage] = []

    @property
    def top(self) -> OpenPage | None:
        return self._pages[-1] if self._pages else None

    @property
    def form(self) -> TableForm | None:
        """The form that is open, whatever lies over it."""
        return next((page for page in self._pages if isinstance(page, TableForm)), None)

    @property
    def is_over_form(self) -> bool:
        """Whether the top page is a part of a form, or the picker of one of its fields."""
        below = (page for page in reversed(self._pages) if not isinstance(page, Page))
        nearest = next(below, None)
        return isinstance(nearest, TableForm) or nearest == intents.Open("more options")

    @property
    def depth(self) -> int:
        return len(self._pages)

    def open(self, page: OpenPage | None) -> None:
        """Put a page on top. If it is open already, go back to it, to keep the stack small."""
        if page is None:
            return
        for depth, other in enumerate(self._pages):
            if _is_same(page, other):
                del self._pages[depth:]
                break
        self._pages.append(page)

    def close(self) -> None:
        """Close the top page, if there is one."""
        del self._pages[-1:]

    def close_if(self, applies: Callable[[OpenPage], bool]) -> None:
        if self._pages and applies(self._pages[-1]):
            self.close()

    def close_all(self) -> None:
        self._pages.clear()


def _is_same(one: OpenPage, other: OpenPage) -> bool:
    if isinstance(one, Page) and isinstance(other, Page):
        return one.id == other.id
    if isinstance(one, Review | TableForm | Puzzle):  # There is never more than one of each.
        return type(one) is type(other)
    return one == other
