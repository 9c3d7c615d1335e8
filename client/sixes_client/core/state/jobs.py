"""Awaiting the server. A job is a generator that yields each request, and is sent its answer.

So it does no I/O, and a command can run the same one without the rest of the core. Each request
has an id, which the server repeats in its answer or error.
"""

from collections.abc import Generator
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, TypeVar

from sixes_client.text import complaints
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.requests import Request

_Result = TypeVar("_Result")
Steps = Generator[Request, events.AnyEvent, _Result]
# What hangs on a request's answer. Only the latest request for each of these counts.
Purpose = Literal["destination", "query", "form", "download", "copy", "chat"]
_MOST = 200  # A link that is down would otherwise leave them to pile up.


def ask(request: Request, kind: type[_Result]) -> Steps[_Result]:
    """Return a request's answer. Raises UserError."""
    answer = yield request
    if not isinstance(answer, kind):
        raise refused(answer)
    return answer


def refused(answer: events.AnyEvent) -> UserError:
    error = answer if isinstance(answer, events.Error) else events.Error("bad_message", "")
    return UserError(complaints.complaint(error))


@dataclass(frozen=True)
class Asked:
    request: requests.Request
    purpose: Purpose | None = None
    job: Steps[Any] | None = None  # It is sent the answer.


class Pending:
    def __init__(self) -> None:
        self.asked: dict[int, Asked] = {}
        # The server takes requests in order, so it has caught up once it answers the last.
        self.unanswered_since = inf
        self.is_overdue = False
        self._last = 0

    def add(self, id: int, asked: Asked, now: float) -> None:
        if asked.purpose:
            self.cancel(asked.purpose)
        self.asked[id] = asked
        self._last = id
        self.unanswered_since = min(self.unanswered_since, now)
        if len(self.asked) > _MOST:
            del self.asked[min(self.asked)]

    def take(self, id: int, now: float) -> Asked | None:
        """Return what an answer is about, or None if nothing awaits it."""
        self.is_overdue = False
        if id == self._last:
            self.unanswered_since = inf
        elif self.unanswered_since < inf:
            self.unanswered_since = now
        return self.asked.pop(id, None)

    def has(self, purpose: Purpose) -> bool:
        return any(each.purpose == purpose for each in self.asked.values())

    def cancel(self, purpose: Purpose) -> None:
        self.asked = {id: each for id, each in self.asked.items() if each.purpose != purpose}
