"""Facts into SQLite, and live tables back out."""

import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import Literal, NamedTuple

import apsw
from msgspec.json import decode

from sixes_protocol.cards import Card
from sixes_protocol.events import GameOver, MadeFor
from sixes_server.engine.replaying import Deal, replay
from sixes_server.store import facts
from sixes_server.store.database import all_rows, first_row, transaction
from sixes_server.store.moment import Moment
from sixes_server.store.storage_errors import diagnose, if_readable, reading
from sixes_server.store.writing import BY_BOT, MADE_FOR_MARKS, PASS, write

_REASONS = {mark: reason for reason, mark in MADE_FOR_MARKS.items()}


class BadFact(Exception):
    """The database is sound, but will never take one of the facts. Nothing was written."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
        self.index = index


class StoredRound(NamedTuple):
    dealt: facts.RoundDealt
    moves: list[Card | None]
    by_people: set[int]  # No bot made these moves.
    made_for: dict[int, MadeFor]
    moved_at: float


class Journal:
    def __init__(
        self,
        database: apsw.Connection,
        clock: Callable[[], float] = time.time,
        stopwatch: Callable[[], float] = time.monotonic,
    ) -> None:
        self.database = database
        self.clock = clock
        self._stopwatch = stopwatch
        with reading():
            (stored,) = first_row(database, "SELECT seconds FROM uptime")
        self._uptime_offset = float(stored) - stopwatch()

    def uptime(self) -> float:
        """Return the seconds for which servers have run on this database.

        It is saved now and then, so a crash makes it fall short, and things are kept for longer.
        """
        return self._uptime_offset + self._stopwatch()

    def free_bytes(self) -> float:
        """Return the room that is left on the database's disk."""
        with suppress(OSError):  # A database in memory has no disk.
            return shutil.disk_usage(self.database.filename).free
        return inf

    def save_uptime(self) -> None:
        """Store the uptime. Raises apsw.Error."""
        self.database.execute("UPDATE uptime SET seconds = ?", (self.uptime(),))

    def commit(self, pending: Sequence[facts.Fact]) -> None:
        """Store all of the facts or, raising StorageError or BadFact, none."""
        database = self.database
        written = 0
        now = Moment(self.clock(), self.uptime())
        try:
            if len(pending) == 1 and isinstance(pending[0], facts.MoveMade):
                write(database, pending[0], now)  # One statement is a transaction by itself.
                return
            with transaction(database):
                for fact in pending:
                    write(database, fact, now)
                    written += 1
        except Exception as fault:
            error = diagnose(fault)
            if error is None:
                raise BadFact(min(written, len(pending) - 1)) from fault
            with suppress(apsw.Error):  # An emptied log is written over, taking no more disk.
                database.wal_checkpoint()
            try:
                raise error from None
            finally:
                del error  # Its traceback holds this frame, and a busy server frees no cycles.

    @reading()
    def last_id(self) -> int:
        """Return the highest id so far. Games and rounds are numbered from one sequence."""
        last = "SELECT max(id) FROM games UNION ALL SELECT max(id) FROM rounds"
        return max(row[0] or 0 for row in self.database.execute(last))

    @reading()
    def last_player(self) -> int:
        """Return the highest id that has ever been given to a player."""
        last = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'players'"
        return int(first_row(self.database, last)[0])

    @reading()
    def open_codes(self, kind: Literal["tables", "tournaments"]) -> list[str]:
        """Return the codes of the open tables or tournaments, the latest to be saved first."""
        rows = self.database.execute(f"SELECT code FROM {kind} ORDER BY saved_at DESC")
        return [code for (code,) in rows]

    def live_table(self, code: str) -> facts.LiveTable:
        """Return an open table. Rows that make no sense can raise anything.

        No other game is read, so start-up does not slow down as finished ones pile up.
        """
        query = "SELECT state, saved_at FROM tables WHERE code = ?"
        state, saved_at = first_row(self.database, query, code)
        return self._table(decode(state, type=facts.TableSet), saved_at)

    @reading()
    def game_set_aside(self, player: int, date: str) -> facts.LiveTable | None:
        """Return a player's try at that date's challenge or, with no date, their latest other game.

        One that cannot be read is passed over, since it would otherwise keep its player out.
        """
        query = "SELECT game, state FROM games_set_aside WHERE player = ? AND date = ?"
        for game, state in all_rows(self.database, f"{query} ORDER BY game DESC", player, date):
            with if_readable(f"game {game}, which was set aside,"):
                live = self._table(decode(state, type=facts.TableSet), self.uptime())
                assert live.game is not None
                replay(live.table.setup.rules, live.game.dealt.deal, live.game.moves)
                return live
        return None

    def _table(self, table: facts.TableSet, saved_at: float) -> facts.LiveTable:
        run = self.database.execute
        game = None
        if table.game is not None:
            (result,) = first_row(
                self.database, "SELECT result FROM games WHERE id = ?", table.game
            )
            chips = run("SELECT chips FROM rounds WHERE game = ? ORDER BY id", (table.game,))
            history = [decode(row[0], type=list[int]) for row in chips][1:]
            (last,) = self.rounds(table.game, after=len(history), most=1)
            ended = decode(result, type=GameOver) if result else None
            game = facts.GameSoFar(
                last.dealt, last.moves, last.by_people, last.made_for, history, ended
            )
            saved_at = max(saved_at, last.moved_at)
        return facts.LiveTable(table, game, max(0.0, self.uptime() - saved_at))

    def live_tournament(self, code: str) -> facts.LiveTournament:
        """Return an open tournament. Rows that make no sense can raise anything."""
        query = "SELECT state, saved_at FROM tournaments WHERE code = ?"
        state, saved_at = first_row(self.database, query, code)
        rows = self.database.execute("SELECT state FROM entrants WHERE tournament = ?", (code,))
        entrants = [decode(row[0], type=facts.EntrantSet) for row in rows]
        tournament = decode(state, type=facts.TournamentSet)
        return facts.LiveTournament(tournament, entrants, max(0.0, self.uptime() - saved_at))

    @reading()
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
            found.append(_with_moves(dealt, moves, at))
        return found


def _with_moves(dealt: facts.RoundDealt, moves: str, moved_at: float) -> StoredRound:
    stored = StoredRound(dealt, [], set(), {}, moved_at)
    for number, move in enumerate(moves.split()):
        card, by_bot, mark = move.partition(BY_BOT)
        stored.moves.append(None if card == PASS else card)
        if not by_bot:
            stored.by_people.add(number)
        elif mark in _REASONS:
            stored.made_for[number] = _REASONS[mark]
    return stored
