"""Facts into SQLite, and live tables back out."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.json import decode

from sixes_protocol.cards import Card
from sixes_protocol.events import GameOver
from sixes_server.engine.replay import Deal
from sixes_server.store import facts
from sixes_server.store.writing import BY_BOT, PASS, write

_PRUNED_AT_ONCE = 100


class CannotSave(Exception):
    """Nothing was written. The same facts can be offered again."""


class StoredRound(NamedTuple):
    dealt: facts.RoundDealt
    moves: list[Card | None]
    by_people: set[int]  # which of the moves no bot made
    moved_at: float


class Journal:
    def __init__(self, database: sqlite3.Connection, clock: Callable[[], float] = time.time):
        self.database, self.clock = database, clock

    def commit(self, pending: Iterable[facts.Fact]) -> None:
        """All of them or, raising CannotSave, none."""
        database, now = self.database, self.clock()
        try:
            with database:
                for fact in pending:
                    write(database, fact, now)
        except sqlite3.Error as fault:
            with suppress(sqlite3.Error):  # An emptied log is written over, taking no more disk.
                database.execute("PRAGMA wal_checkpoint(PASSIVE)")
            raise CannotSave(str(fault)) from None

    def last_id(self) -> int:
        """Games and rounds are numbered from one sequence."""
        last = "SELECT max(id) FROM games UNION ALL SELECT max(id) FROM rounds"
        return max(row[0] or 0 for row in self.database.execute(last))

    def live_tables(self) -> list[facts.LiveTable]:
        """Reads no other game, so start-up does not slow down as finished ones pile up."""
        rows = self.database.execute("SELECT state, saved_at FROM tables").fetchall()
        return [self._table(decode(state, type=facts.TableSet), at) for state, at in rows]

    def _table(self, table: facts.TableSet, saved_at: float) -> facts.LiveTable:
        run, game = self.database.execute, None
        if table.game is not None:
            (result,) = run("SELECT result FROM games WHERE id = ?", (table.game,)).fetchone()
            chips = run("SELECT chips FROM rounds WHERE game = ? ORDER BY id", (table.game,))
            history = [decode(row[0], type=list[int]) for row in chips][1:]
            (last,) = self.rounds(table.game, after=len(history), most=1)
            ended = decode(result, type=GameOver) if result else None
            game = facts.GameSoFar(last.dealt, last.moves, history, ended)
            saved_at = max(saved_at, last.moved_at)
        return facts.LiveTable(table, game, max(0.0, self.clock() - saved_at))

    def rounds(self, game: int, after: int, most: int) -> list[StoredRound]:
        rows = self.database.execute(
            "SELECT id, number, dealer, chips, secret, contributions, deck, moves, turn, moved_at"
            " FROM rounds WHERE game = ? ORDER BY id LIMIT ? OFFSET ?",
            (game, most, after),
        )
        found = []
        for id, number, dealer, chips, secret, contributions, deck, moves, turn, at in rows:
            shuffle = secret, decode(contributions, type=list[str | None]), deck.split()
            deal = Deal(number, dealer, decode(chips, type=list[int]), *shuffle)
            dealt = facts.RoundDealt(id, game, deal, turn)
            cards = [None if each == PASS else each for each in moves.replace(BY_BOT, "").split()]
            by_people = {move for move, each in enumerate(moves.split()) if BY_BOT not in each}
            found.append(StoredRound(dealt, cards, by_people, at))
        return found

    def prune(self, game_seconds: float, player_seconds: float) -> bool:
        """Forget a few old games and players; true if there may be more. Raises CannotSave."""
        now, run = self.clock(), self.database.execute
        in_use = "SELECT game FROM tables WHERE game NOT NULL"
        try:
            with self.database:
                games = run(
                    "DELETE FROM games WHERE id IN"
                    f" (SELECT id FROM games WHERE ended_at < ? AND id NOT IN ({in_use}) LIMIT ?)",
                    (now - game_seconds, _PRUNED_AT_ONCE),
                ).rowcount
                players = run(
                    "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE seen_at < ?"
                    f" AND id NOT IN (SELECT player FROM attendance WHERE game IN ({in_use}))"
                    " LIMIT ?)",
                    (now - player_seconds, _PRUNED_AT_ONCE),
                ).rowcount
        except sqlite3.Error as fault:
            raise CannotSave(str(fault)) from None
        return _PRUNED_AT_ONCE in (games, players)
