"""A process that plays batches of games, so that a bot which hangs or crashes harms only it."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from dataclasses import dataclass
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
    _redirect_prints(discard=terms.is_league)
    bots: dict[int, Bot] = {}
    importer = Importer()
    while True:
        batch = pipe.recv()
        if terms.is_league:  # What a bot remembers must not depend on which core it ran on.
            bots.clear()
        try:
            pipe.send(_play(terms, batch, bots, activity, importer))
        except BotError as error:
            pipe.send(Failure(activity.bot, str(error)))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _redirect_prints(*, discard: bool) -> None:
    """Keep what bots print off standard output, which is for the result.

    In a league it is discarded, since it would bury the progress bar.
    """
    if discard:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr


def _play(
    terms: Terms, batch: list[Match], bots: dict[int, Bot], activity: Activity, importer: Importer
) -> list[Played]:
    played: list[Played] = []
    for match in batch:
        for index in match.line_up:
            if index not in bots:
                bots[index] = _load(terms, index, activity, importer)
        line_up = [bots[index] for index in match.line_up]
        game = contest.play(line_up, match.number, terms.seed, terms.rules)
        saved = None if played else game.saved_game()
        played.append(Played(match, contest.shares(game, match.number), saved))
    return played


def _load(terms: Terms, index: int, activity: Activity, importer: Importer) -> Bot:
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
