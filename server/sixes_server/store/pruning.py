"""Forgetting old games, unused players, chat and news, a few at a time.

Age is counted in the server's uptime, and never by the date. A machine that boots with the wrong
date cannot be told from one that has been off for years, and its records must outlive both.
"""

import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

import apsw

from sixes_server.settings import DAY, Settings
from sixes_server.store.database import transaction
from sixes_server.store.journal import Journal
from sixes_server.store.storage_errors import diagnose

_FIRST_AFTER_SECONDS = 60.0
_BETWEEN_BATCHES_SECONDS = 1.0
_BETWEEN_SWEEPS_SECONDS = 3600.0
_AT_ONCE = 100  # A batch has this many games, or this many players.
_ROWS_AT_ONCE = 2000
_GAMES_IN_USE = "SELECT game FROM tables WHERE game NOT NULL"

log = logging.getLogger("sixes")


class Pruning:
    def __init__(
        self, settings: Settings, journal: Journal, is_needed: Callable[[int], bool], now: float
    ) -> None:
        """`is_needed` says whether a player must be kept, however long ago they signed in."""
        self._settings = settings
        self._journal = journal
        self._is_needed = is_needed
        self._database = journal.database
        self.due = now + _FIRST_AFTER_SECONDS

    def run(self, now: float) -> None:
        removed: Counter[str] = Counter()
        try:
            with transaction(self._database):
                self._journal.save_uptime()
                more = self._games(removed) or self._players(removed) or self._messages(removed)
        except apsw.Error as fault:
            log.warning("cannot remove old games: %s", diagnose(fault) or fault)
            more = False
        else:
            if counts := [f"{what} {count}" for what, count in removed.items() if count]:
                log.info("pruned as too old: %s", ", ".join(counts))
        self.due = now + (_BETWEEN_BATCHES_SECONDS if more else _BETWEEN_SWEEPS_SECONDS)

    def _before(self, days: float) -> float:
        return self._journal.uptime() - days * DAY

    # Each of these removes one batch, counts it, and returns whether there may be more.

    def _games(self, removed: Counter[str]) -> bool:
        database = self._database
        old = database.execute(
            f"SELECT id FROM games WHERE ended_uptime < ? AND id NOT IN ({_GAMES_IN_USE}) LIMIT ?",
            (self._before(self._settings.keep_games_days), _AT_ONCE),
        ).fetchall()
        before = database.total_changes()
        for game in old:
            database.execute("DELETE FROM games WHERE id = ?", game)
            removed["games"] += 1
            if database.total_changes() - before >= _ROWS_AT_ONCE:
                return True  # One long game has as many rows as hundreds of others.
        return len(old) == _AT_ONCE

    def _players(self, removed: Counter[str]) -> bool:
        run = self._database.execute
        unused = run(
            "SELECT id FROM players WHERE seen_uptime < ?"
            f" AND id NOT IN (SELECT player FROM attendance WHERE game IN ({_GAMES_IN_USE}))",
            (self._before(self._settings.keep_players_days),),
        )
        batch = list(islice((id for (id,) in unused if not self._is_needed(id)), _AT_ONCE))
        unused.close()
        for id in batch:
            run("DELETE FROM players WHERE id = ?", (id,))
        removed["players"] = len(batch)
        return len(batch) == _AT_ONCE

    def _messages(self, removed: Counter[str]) -> bool:
        ages = {"chat": self._settings.keep_chat_days, "news": self._settings.keep_paused_days}
        for table, days in ages.items():
            self._database.execute(
                f"DELETE FROM {table} WHERE number IN"
                f" (SELECT number FROM {table} WHERE uptime < ? LIMIT ?)",
                (self._before(days), _ROWS_AT_ONCE),
            )
            removed[table] = self._database.changes()
        return any(removed[table] == _ROWS_AT_ONCE for table in ages)

    def stop(self) -> None:
        with suppress(apsw.Error):  # Things are then kept a little longer.
            self._journal.save_uptime()
