"""Forgetting old games, unused players, chat and news, a few at a time."""

import logging
import sqlite3
from collections.abc import Callable
from itertools import islice

from sixes_server.settings import DAY, Settings
from sixes_server.store.errors import diagnose
from sixes_server.store.journal import Journal

_FIRST_AFTER_SECONDS = 60.0
_BETWEEN_BATCHES_SECONDS = 1.0
_BETWEEN_SWEEPS_SECONDS = 3600.0
_AT_ONCE = 100  # games, or players
_ROWS_AT_ONCE = 2000
_GAMES_IN_USE = "SELECT game FROM tables WHERE game NOT NULL"

log = logging.getLogger("sixes")


class Pruning:
    def __init__(
        self, settings: Settings, journal: Journal, is_needed: Callable[[int], bool], now: float
    ) -> None:
        """`is_needed` says whether a player must be kept, however long ago they signed in."""
        self._settings, self._journal, self._is_needed = settings, journal, is_needed
        self._database = journal.database
        self.due = now + _FIRST_AFTER_SECONDS

    def run(self, now: float) -> None:
        date = self._journal.clock()
        try:
            with self._database:
                more = self._games(date) or self._players(date) or self._messages(date)
        except sqlite3.Error as fault:
            log.warning("cannot remove old games: %s", diagnose(fault) or fault)
            more = False
        self.due = now + (_BETWEEN_BATCHES_SECONDS if more else _BETWEEN_SWEEPS_SECONDS)

    # Each of these removes one batch, and returns whether there may be more.

    def _games(self, date: float) -> bool:
        database = self._database
        old = database.execute(
            f"SELECT id FROM games WHERE ended_at < ? AND id NOT IN ({_GAMES_IN_USE}) LIMIT ?",
            (date - self._settings.keep_games_days * DAY, _AT_ONCE),
        ).fetchall()
        before = database.total_changes
        for game in old:
            database.execute("DELETE FROM games WHERE id = ?", game)
            if database.total_changes - before >= _ROWS_AT_ONCE:
                return True  # One long game has as many rows as hundreds of others.
        return len(old) == _AT_ONCE

    def _players(self, date: float) -> bool:
        run = self._database.execute
        unused = run(
            "SELECT id FROM players WHERE seen_at < ?"
            f" AND id NOT IN (SELECT player FROM attendance WHERE game IN ({_GAMES_IN_USE}))",
            (date - self._settings.keep_players_days * DAY,),
        )
        batch = list(islice((id for (id,) in unused if not self._is_needed(id)), _AT_ONCE))
        unused.close()
        for id in batch:
            run("DELETE FROM players WHERE id = ?", (id,))
        return len(batch) == _AT_ONCE

    def _messages(self, date: float) -> bool:
        ages = {
            ("chat", "said_at"): self._settings.keep_chat_days,
            ("news", "told_at"): self._settings.keep_paused_days,
        }
        removed = [
            self._database.execute(
                f"DELETE FROM {table} WHERE number IN"
                f" (SELECT number FROM {table} WHERE {column} < ? LIMIT ?)",
                (date - days * DAY, _ROWS_AT_ONCE),
            ).rowcount
            for (table, column), days in ages.items()
        ]
        return _ROWS_AT_ONCE in removed
