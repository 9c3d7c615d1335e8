"""A process that plays batches of games, so that a bot which hangs or crashes harms only it."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing.connection import Connection
from random import Random
from typing import NamedTuple

from sixes_protocol.bot_script import BotError
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.rules import Rules
from sixes_server.arena import contest
from sixes_server.arena.contestants import Entry
from sixes_server.arena.imports import Importer
from sixes_server.bots.levels import Bot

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
