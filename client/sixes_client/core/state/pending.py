"""Requests that await an answer. Each has an id, which the server repeats in its answer or error.

The core matches answers to requests, and not the runtime, so that this is tested with no sockets.
"""

from dataclasses import dataclass
from typing import Literal

from sixes_protocol import requests

# What hangs on a request's answer. Only the latest request for each of these counts.
Purpose = Literal["destination", "query", "form", "download", "copy", "chat"]
_MOST = 200  # A link that is down would otherwise leave them to pile up.


@dataclass(frozen=True)
class Asked:
    request: requests.Request
    purpose: Purpose | None


class Pending:
    __slots__ = ("_asked", "_last")

    def __init__(self) -> None:
        self._asked: dict[int, Asked] = {}
        self._last = 0

    @property
    def all_answered(self) -> bool:
        """Whether the server has caught up. It takes requests in order, so the last one tells."""
        return self._last not in self._asked

    def add(self, id: int, request: requests.Request, purpose: Purpose | None) -> None:
        if purpose:
            self.cancel(purpose)
        self._asked[id] = Asked(request, purpose)
        self._last = id
        if len(self._asked) > _MOST:
            del self._asked[min(self._asked)]

    def take(self, id: int | None) -> Asked | None:
        """Return what an answer is about, or None if nothing awaits it."""
        return None if id is None else self._asked.pop(id, None)

    def has(self, purpose: Purpose) -> bool:
        return any(each.purpose == purpose for each in self._asked.values())

    def cancel(self, purpose: Purpose) -> None:
        self._asked = {id: each for id, each in self._asked.items() if each.purpose != purpose}
