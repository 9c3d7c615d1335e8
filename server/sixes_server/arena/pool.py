"""Sharing batches of games among workers, and naming a bot that hangs or ends its worker."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import wait
from time import monotonic

from sixes_server.arena.worker import NOBODY, Activity, Failure, Match, Played, Terms, work
from sixes_server.command_errors import CommandError

_SECONDS_BETWEEN_LOOKS = 0.05
_MOVES_TO_LOAD = 10  # A file may take as long to load as this many moves, for its imports.

Outcome = list[Played] | Failure


def cores() -> int:
    if sys.platform == "linux":  # A container may be allowed fewer than the machine has.
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait for no more processes at once.


def outcomes(
    terms: Terms, batches: list[list[Match]], most_workers: int
) -> Generator[Outcome, None, None]:
    """Yield each batch's outcome, as far as the first failure.

    They come in order, whichever finishes first, so a run is the same on any number of cores.
    """
    os.environ["PYTHONHASHSEED"] = "0"  # Otherwise a bot's sets have another order in each run.
    waiting = deque(enumerate(batches))
    finished: dict[int, Outcome] = {}
    workers = [_Worker(terms) for _ in range(min(most_workers, len(batches)))]
    try:
        for due in range(len(batches)):
            while due not in finished:
                _step(workers, waiting, finished)
            outcome = finished.pop(due)
            yield outcome
            if isinstance(outcome, Failure):
                return
    finally:
        for worker in workers:
            worker.stop()


def _step(
    workers: list["_Worker"], waiting: deque[tuple[int, list[Match]]], finished: dict[int, Outcome]
) -> None:
    for worker in workers:
        if worker.batch is None and waiting:
            worker.begin(*waiting.popleft())
    busy = {worker.batch: worker for worker in workers if worker.batch is not None}
    wait([worker.pipe for worker in busy.values()], _SECONDS_BETWEEN_LOOKS)
    for number, worker in busy.items():
        if (outcome := worker.outcome()) is not None:
            finished[number] = outcome
            worker.batch = None
            if isinstance(outcome, Failure):
                waiting.clear()  # Nothing after it will be used.


class _Worker:
    def __init__(self, terms: Terms) -> None:
        context = multiprocessing.get_context("spawn")
        self._terms = terms
        self._activity = context.RawValue(Activity, NOBODY)
        self.pipe, other_end = context.Pipe()
        self._process = context.Process(target=work, args=(terms, other_end, self._activity))
        self._process.start()
        other_end.close()
        self.batch: int | None = None  # The number of the one that it is playing.
        self._last_call = 0
        self._last_call_seen_at = monotonic()

    def begin(self, number: int, batch: list[Match]) -> None:
        self.batch = number
        with suppress(OSError):  # If it has died, `outcome` says so.
            self.pipe.send(batch)

    def outcome(self) -> Outcome | None:
        """Return None while the batch is still being played."""
        try:
            if self.pipe.poll():
                outcome: Outcome = self.pipe.recv()
                return outcome
        except (EOFError, OSError):
            return self._blame("ended its process.")
        return self._if_stuck()

    def _if_stuck(self) -> Failure | None:
        activity = self._activity
        if activity.bot == NOBODY or activity.calls != self._last_call:
            self._last_call = activity.calls
            self._last_call_seen_at = monotonic()
            return None
        limit = self._terms.move_seconds * (_MOVES_TO_LOAD if activity.loading else 1)
        if monotonic() - self._last_call_seen_at < limit:
            return None
        self._process.kill()
        doing = "to load" if activity.loading else "over one move"
        return self._blame(
            f"took too long: more than {limit:g} s {doing}. Look for an endless loop, or raise"
            " --move-seconds."
        )

    def _blame(self, what: str) -> Failure:
        bot = self._activity.bot
        if bot == NOBODY:
            raise CommandError("One of the arena's processes has ended. Is there enough memory?")
        return Failure(bot, f"{self._terms.entries[bot].file} {what}")

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()
