"""Forgetting old games and unused players, a few at a time."""

import logging
import sqlite3

from sixes_server.settings import DAY, Settings
from sixes_server.store.errors import diagnose
from sixes_server.store.journal import Journal

_FIRST_AFTER_SECONDS = 60.0
_BETWEEN_BATCHES_SECONDS = 1.0
_BETWEEN_SWEEPS_SECONDS = 3600.0

log = logging.getLogger("sixes")


class Pruning:
    def __init__(self, settings: Settings, journal: Journal, now: float) -> None:
        self._journal = journal
        self._ages = settings.keep_games_days * DAY, settings.keep_players_days * DAY
        self.due = now + _FIRST_AFTER_SECONDS

    def run(self, now: float) -> None:
        try:
            more = self._journal.prune(*self._ages)
        except sqlite3.Error as fault:
            log.warning("cannot remove old games: %s", diagnose(fault) or fault)
            more = False
        self.due = now + (_BETWEEN_BATCHES_SECONDS if more else _BETWEEN_SWEEPS_SECONDS)
