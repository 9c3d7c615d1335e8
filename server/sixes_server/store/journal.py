"""Facts into SQLite, and live tables back out."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from typing import Any, assert_never

import msgspec
from msgspec.json import decode

from sixes_protocol.events import GameOver
from sixes_server.store import facts

PASS = "-"
_PRUNED_AT_ONCE = 200


class CannotSave(Exception):
    """Nothing was written. The same facts can be offered again."""


class Journal:
    def __init__(self, database: sqlite3.Connection, clock: Callable[[], float] = time.time):
        self.database = database
        self._clock = clock

    def commit(self, pending: Iterable[facts.Fact]) -> None:
        """All of them or, raising CannotSave, none."""
        now = self._clock()
        try:
            with self.database:
                for fact in pending:
                    self._write(fact, now)
        except sqlite3.Error as fault:
            self._make_room()
            raise CannotSave(str(fault)) from None

    def _make_room(self) -> None:
        """An emptied write-ahead log is written over, which takes no more disk."""
        try:
            self.database.execute("PRAGMA wal_checkpoint(RESTART)")
        except sqlite3.Error:
            return

    def _write(self, fact: facts.Fact, now: float) -> None:
        run = self.database.execute
        match fact:
            case facts.MoveMade():
                run(
                    "UPDATE rounds SET moves = moves || ?, turn = ?, moved_at = ? WHERE id = ?",
                    (f" {fact.card or PASS}", fact.turn, now, fact.round),
                )
            case facts.RoundDealt():
                ids = fact.round, fact.game, fact.number
                deal = fact.dealer, _json(fact.chips), " ".join(fact.deck)
                run(
                    "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, '', ?, ?)",
                    (*ids, *deal, fact.turn, now),
                )
            case facts.TableSet():
                run(
                    "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)",
                    (fact.code, _json(fact), fact.game, now),
                )
            case facts.TableClosed():
                run("DELETE FROM tables WHERE code = ?", (fact.code,))
            case facts.GameBegun():
                run(
                    "INSERT INTO games VALUES (?, ?, ?, ?, ?, NULL, NULL)",
                    (fact.game, fact.code, _json(fact.rules), fact.private, now),
                )
            case facts.GameEnded():
                run(
                    "UPDATE games SET ended_at = ?, result = ? WHERE id = ?",
                    (now, fact.result and _json(fact.result), fact.game),
                )
            case facts.PlayerSeen():
                run(
                    "INSERT INTO players (id, name, seen_at) VALUES (?1, ?2, ?3)"
                    " ON CONFLICT DO UPDATE SET name = ?2, seen_at = ?3",
                    (fact.player, fact.name, now),
                )
            case _:
                assert_never(fact)

    def last_id(self) -> int:
        """Games and rounds are numbered from one sequence, and a game precedes its rounds."""
        return self.database.execute("SELECT max(id) FROM rounds").fetchone()[0] or 0

    def live_tables(self) -> list[facts.SavedTable]:
        """Reads no finished game, so start-up does not slow down as they pile up."""
        rows = self.database.execute("SELECT state, saved_at FROM tables").fetchall()
        return [self._table(decode(state, type=facts.TableSet), at) for state, at in rows]

    def _table(self, table: facts.TableSet, saved_at: float) -> facts.SavedTable:
        game = None
        if table.game is not None:
            game, moved_at = self._game(table.game)
            saved_at = max(saved_at, moved_at)
        return facts.SavedTable(table, game, max(0.0, self._clock() - saved_at))

    def _game(self, game: int) -> tuple[facts.SavedGame, float]:
        run = self.database.execute
        (result,) = run("SELECT result FROM games WHERE id = ?", (game,)).fetchone()
        rounds = run("SELECT id, chips FROM rounds WHERE game = ? ORDER BY id", (game,)).fetchall()
        chips = [decode(row[1], type=list[int]) for row in rounds]
        last = rounds[-1][0]
        number, dealer, deck, moves, turn, moved_at = run(
            "SELECT number, dealer, deck, moves, turn, moved_at FROM rounds WHERE id = ?", (last,)
        ).fetchone()
        saved = facts.SavedGame(
            facts.RoundDealt(last, game, number, dealer, chips[-1], deck.split(), turn),
            [None if move == PASS else move for move in moves.split()],
            chips[1:],
            result and decode(result, type=GameOver),
        )
        return saved, moved_at

    def prune(self, game_seconds: float, player_seconds: float) -> bool:
        """Forget a few old games and players; true if there may be more. Raises CannotSave."""
        now, run = self._clock(), self.database.execute
        try:
            with self.database:
                games = run(
                    "SELECT id FROM games WHERE ended_at < ?"
                    " AND id NOT IN (SELECT game FROM tables WHERE game NOT NULL) LIMIT ?",
                    (now - game_seconds, _PRUNED_AT_ONCE),
                ).fetchall()
                self.database.executemany("DELETE FROM rounds WHERE game = ?", games)
                self.database.executemany("DELETE FROM games WHERE id = ?", games)
                players = run(
                    "DELETE FROM players WHERE id IN"
                    " (SELECT id FROM players WHERE seen_at < ? LIMIT ?)",
                    (now - player_seconds, _PRUNED_AT_ONCE),
                ).rowcount
        except sqlite3.Error as fault:
            raise CannotSave(str(fault)) from None
        return _PRUNED_AT_ONCE in (len(games), players)


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()
