"""Looking things up: players and past games. Each may raise StorageError."""

from typing import Any, NamedTuple

from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.rules import Rules
from sixes_protocol.values import Preferences
from sixes_server.store.journal import Journal
from sixes_server.store.storage_errors import reading

_A_PAGE = 50


class Login(NamedTuple):
    """The player to whom a token points."""

    player: int
    name: str  # It is empty if only their id was kept.
    moved: bool  # They have left this token for another.


class FinishedGame(NamedTuple):
    code: str
    rules: Rules
    private: bool
    ended_at: int
    result: events.GameOver
    rounds: int


class Attendance(NamedTuple):
    seat: int | None
    first_round: int
    last_round: int | None

    def seat_in(self, round: int) -> int | None:
        return self.seat if self.first_round <= round <= (self.last_round or round) else None


class GameToPractise(NamedTuple):
    game: int
    rules: Rules
    names: list[str]  # They are not known for a game that was abandoned.
    rounds: int
    attendance: Attendance
    mistakes: list[events.PastChoice] | None  # None until the game has been searched for them.


class Records:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._run = journal.database.execute

    @reading()
    def bans(self) -> dict[str, str]:
        return dict(self._run("SELECT who, label FROM bans"))

    @reading()
    def login(self, token_hash: str) -> Login | None:
        row = self._run(
            "SELECT id, name, moved FROM tokens JOIN players ON id = player WHERE hash = ?",
            (token_hash,),
        ).fetchone()
        return Login(row[0], row[1], moved=bool(row[2])) if row else None

    @reading()
    def other_players(self, token_hash: str, undo_seconds: float) -> list[events.OtherPlayer]:
        """Return whom a token can become: one who has just moved away, and then those parked."""
        moved = self._run(
            "SELECT id, name FROM tokens JOIN players ON id = player"
            " WHERE hash = ? AND moved_at > ?",
            (token_hash, self._journal.clock() - undo_seconds),
        )
        others = [events.OtherPlayer(id, name, moved=True) for id, name in moved]
        parked = self._run(
            "SELECT id, name FROM parked JOIN players ON id = player"
            " WHERE hash = ? ORDER BY parked.rowid DESC LIMIT ?",
            (token_hash, events.MOST_OTHERS - 1),
        )
        return others + [events.OtherPlayer(id, name) for id, name in parked]

    @reading()
    def can_be_taken_back(self, player: int, undo_seconds: float) -> bool:
        found = self._run(
            "SELECT 1 FROM tokens WHERE player = ? AND moved_at > ?",
            (player, self._journal.clock() - undo_seconds),
        )
        return bool(found.fetchall())

    @reading()
    def muted_by(self, player: int) -> list[int]:
        rows = self._run(
            "SELECT muted FROM mutes WHERE player = ? LIMIT ?", (player, events.MOST_MUTED)
        )
        return [muted for (muted,) in rows]

    @reading()
    def name_of(self, player: int) -> str | None:
        row = self._run("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
        return row[0] if row else None

    @reading()
    def has_record(self, player: int) -> bool:
        """Return whether anything would be lost with this player: a game, or another device."""
        found = self._run(
            "SELECT EXISTS (SELECT 1 FROM attendance WHERE player = ?1)"
            " OR EXISTS (SELECT 1 FROM standings WHERE player = ?1)"
            " OR (SELECT count(*) FROM tokens WHERE player = ?1 AND NOT moved) > 1",
            (player,),
        ).get
        return bool(found)

    @reading()
    def preferences(self, player: int) -> Preferences | None:
        row = self._run("SELECT preferences FROM players WHERE id = ?", (player,)).fetchone()
        return decode(row[0]) if row and row[0] else None

    @reading()
    def holder_of(self, code_hash: str, lifetime: float) -> tuple[int, str] | None:
        """Return the id and the name of the player whose move code this is."""
        found: Any = self._run(
            "SELECT id, name FROM players WHERE code_hash = ? AND code_at > ?",
            (code_hash, self._journal.clock() - lifetime),
        ).fetchone()
        return (found[0], found[1]) if found else None

    @reading()
    def games_of(self, player: int, before: int | None) -> events.Games:
        rows: list[Any] = self._run(
            "SELECT game, ended_at, result, place, graded, good"
            " FROM attendance JOIN games ON id = game"
            " WHERE player = ? AND game < ? AND result NOT NULL ORDER BY game DESC LIMIT ?",
            (player, 2**62 if before is None else before, _A_PAGE + 1),
        ).fetchall()
        games = []
        for game, ended_at, stored, place, graded, good in rows[:_A_PAGE]:
            result = decode(stored, type=events.GameOver)
            ending = int(ended_at), result.names, result.winners
            games.append(events.PastGame(game, *ending, place, graded, good, result.challenge))
        return events.Games(games, more=len(rows) > _A_PAGE)

    @reading()
    def finished_game(self, game: int) -> FinishedGame | None:
        row = self._run(
            "SELECT code, rules, private, ended_at, result,"
            " (SELECT count(*) FROM rounds WHERE game = ?1) FROM games"
            " WHERE id = ?1 AND result NOT NULL",
            (game,),
        ).fetchone()
        if row is None:
            return None
        code, rules, private, ended_at, stored, rounds = row
        result = decode(stored, type=events.GameOver)
        return FinishedGame(code, decode(rules, type=Rules), private, int(ended_at), result, rounds)

    @reading()
    def seats_in_open_results(self, player: int) -> dict[str, int]:
        """Return the player's seat in each finished game that a table still shows, by the table's
        code.
        """
        rows = self._run(
            "SELECT code, seat FROM tables CROSS JOIN attendance USING (game)"
            " WHERE player = ? AND place NOT NULL",
            (player,),
        )
        return dict(rows)

    @reading()
    def attendance(self, game: int, player: int) -> Attendance | None:
        row = self._run(
            "SELECT seat, first_round, last_round FROM attendance WHERE game = ? AND player = ?",
            (game, player),
        ).fetchone()
        return Attendance(*row) if row else None

    @reading()
    def games_to_practise(self, player: int, most: int) -> list[GameToPractise]:
        """Return the latest games that the player had a seat in, and that have closed.

        A second try at a daily challenge is left out, since it has the same hands as the first.
        """
        rows: list[Any] = self._run(
            "SELECT game, rules, result ->> 'names', mistakes,"
            " (SELECT count(*) FROM rounds WHERE game = games.id), seat, first_round, last_round"
            " FROM attendance JOIN games ON id = game"
            " WHERE player = ? AND seat NOT NULL AND ended_at NOT NULL"
            " AND result ->> '$.challenge.again' IS NULL ORDER BY game DESC LIMIT ?",
            (player, most),
        ).fetchall()
        return [
            GameToPractise(
                game,
                decode(rules, type=Rules),
                decode(names or "[]"),
                rounds,
                Attendance(*seat),
                mistakes and decode(mistakes, type=list[events.PastChoice]),
            )
            for game, rules, names, mistakes, rounds, *seat in rows
        ]
