"""Work that takes several requests. It is a generator that yields each, and is sent its answer.

So it does no I/O, and a command can run the same one without the rest of the core.
"""

from collections.abc import Generator
from contextlib import suppress
from typing import TypeVar

from sixes_client.core.state import Session, State
from sixes_client.core.state.pending import Purpose
from sixes_client.core.state.session import Job
from sixes_client.text import complaints
from sixes_client.user_error import UserError
from sixes_protocol import events
from sixes_protocol.requests import Request

_Result = TypeVar("_Result")
Steps = Generator[Request, events.AnyEvent, _Result]


def ask(request: Request, kind: type[_Result]) -> Steps[_Result]:
    """Return a request's answer. Raises UserError."""
    answer = yield request
    if not isinstance(answer, kind):
        raise refused(answer)
    return answer


def refused(answer: events.AnyEvent) -> UserError:
    error = answer if isinstance(answer, events.Error) else events.Error("bad_message", "")
    return UserError(complaints.complaint(error))


def begin(state: State, session: Session, purpose: Purpose, steps: Steps[None]) -> None:
    """Begin a job, in place of any other for the same purpose."""
    job = session.jobs[purpose] = Job(steps, next(steps))
    state.send(job.request, purpose)


def answered(state: State, session: Session, purpose: Purpose, answer: events.AnyEvent) -> None:
    job = session.jobs.pop(purpose)
    with suppress(StopIteration):
        try:
            job.request = job.steps.send(answer)
        except UserError as error:
            state.tell(str(error))
        else:
            session.jobs[purpose] = job
            state.send(job.request, purpose)


def ask_again(state: State, session: Session) -> None:
    session.jobs.pop("query", None)  # The player may have moved on.
    for purpose, job in session.jobs.items():
        state.send(job.request, purpose)
