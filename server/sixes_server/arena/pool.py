"""Playing batches of games in worker processes, so that a bot which hangs or crashes is named."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing.connection import Connection, wait
from random import Random
from time import monotonic
from typing import NamedTuple

from sixes_protocol.bot_script import BotError
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.rules import Rules
from sixes_server.arena import contest
from sixes_server.arena.contestants import Entry, Importer
from sixes_server.bots.levels import Bot
from sixes_server.command_errors import CommandError

_SECONDS_BETWEEN_LOOKS = 0.05
_MOVES_TO_LOAD = 10  # A file may take as long to load as this many moves, for its imports.

NOBODY = -1


@dataclass(frozen=True)
class Terms:
    """What holds for a whole run. Elsewhere a bot is given by its place among these entries."""

    entries: list[Entry]
    rules: Rules
    seed: int
    move_seconds: float
    is_league: bool


class Match(NamedTuple):
    """One game that is to be played."""

    number: int
    line_up: tuple[int, ...]


class Played(NamedTuple):
    match: Match
    shares: list[float]  # Each bot's part of the win, in the order of the line-up.
    saved: str | None  # A batch's first game comes with its file, for `--save`.


class Failure(NamedTuple):
    bot: int
    why: str


class Activity(ctypes.Structure):
    """Which user's bot is running. The parent can read it even when the worker is stuck."""

    _fields_ = (("bot", ctypes.c_int), ("calls", ctypes.c_uint), ("loading", ctypes.c_bool))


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
        """Return None while the batch is still being played, and no bot is stuck."""
        try:
            if self.pipe.poll():
                outcome: Outcome = self.pipe.recv()
                return outcome
        except (EOFError, OSError):
            return self._blame("ended its process.")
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


# Inside a worker


def work(terms: Terms, pipe: "Connection[object, list[Match]]", activity: Activity) -> None:
    """Answer each batch with its games, or with its first failure."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if terms.is_league:  # What bots print would bury the progress bar.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)  # Standard output is for the result.
    sys.stdout = sys.stderr
    bot_at = cache(partial(_load, terms, activity, Importer()))
    while True:
        batch = pipe.recv()
        if terms.is_league:  # What a bot remembers must not depend on which core it ran on.
            bot_at.cache_clear()
        played: list[Played] = []
        try:
            for match in batch:
                line_up = [bot_at(index) for index in match.line_up]
                game = contest.play(line_up, match.number, terms.seed, terms.rules)
                saved = None if played else game.saved_game()
                played.append(Played(match, contest.shares(game, match.number), saved))
            pipe.send(played)
        except BotError as error:
            pipe.send(Failure(activity.bot, str(error)))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _load(terms: Terms, activity: Activity, importer: Importer, index: int) -> Bot:
    entry = terms.entries[index]
    if entry.file is None:
        return entry.load()
    contest.seed_bots(f"{terms.seed} {entry.name}")
    activity.calls += 1
    activity.loading = True
    activity.bot = index
    imports = importer.begin(entry.file)
    bot = entry.load()
    activity.bot = NOBODY
    activity.loading = False

    def watched(view: BotView, rng: Random) -> Card:
        activity.calls += 1
        activity.bot = index
        importer.switch_to(imports)
        card = bot(view, rng)
        activity.bot = NOBODY
        return card

    return watched
