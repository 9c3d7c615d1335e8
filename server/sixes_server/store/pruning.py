"""Deleting what the `keep_*` settings ask for, and what nobody can miss, a few rows at a time.

Age is counted in the server's uptime, and never by the date. A machine that boots with the wrong
date cannot be told from one that has been off for years, and its records must outlive both.
"""

import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

import apsw

from sixes_server.settings import Settings, in_seconds
from sixes_server.store.database import transaction
from sixes_server.store.journal import Journal
from sixes_server.store.storage_errors import diagnose

_FIRST_AFTER_SECONDS = 60.0
_BETWEEN_BATCHES_SECONDS = 1.0
_BETWEEN_SWEEPS_SECONDS = 3600.0
_AT_ONCE = 100  # A batch has this many games, or this many players.
_ROWS_AT_ONCE = 2000
_GAMES_IN_USE = "SELECT game FROM tables WHERE game NOT NULL"
_GUEST_DAYS = 30
_NEVER_PLAYED = """
    NOT EXISTS (SELECT 1 FROM attendance WHERE player = players.id AND seat NOT NULL)
    AND NOT EXISTS (SELECT 1 FROM standings WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM challenges WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM placings WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM results WHERE organiser = players.id)
"""
# A closed table's lines are only ever shown to someone who was there, and has yet to read them.
_READ_BY_ALL = """
    SELECT number FROM chat LEFT JOIN (
        SELECT room, min(max(since, read)) AS read FROM stays JOIN players ON id = player
        GROUP BY room
    ) USING (room)
    WHERE room NOT IN (SELECT code FROM tables UNION SELECT '')
        AND number <= coalesce(read, number) AND uptime < ? LIMIT ?
"""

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

    def _before(self, days: float | None) -> float:
        return self._journal.uptime() - in_seconds(days)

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
        days = self._settings.keep_players_days
        guests_only = f" AND {_NEVER_PLAYED}" if days is None else ""
        unused = run(
            f"SELECT id FROM players WHERE seen_uptime < ?{guests_only}"
            f" AND id NOT IN (SELECT player FROM attendance WHERE game IN ({_GAMES_IN_USE}))",
            (self._before(_GUEST_DAYS if days is None else days),),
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
        # A day's grace lets a line that is sent twice still be known by its key.
        self._database.execute(
            f"DELETE FROM chat WHERE number IN ({_READ_BY_ALL})", (self._before(1), _ROWS_AT_ONCE)
        )
        removed["chat"] += self._database.changes()
        return any(removed[table] >= _ROWS_AT_ONCE for table in ages)

    def stop(self) -> None:
        with suppress(apsw.Error):  # Things are then kept a little longer.
            self._journal.save_uptime()
