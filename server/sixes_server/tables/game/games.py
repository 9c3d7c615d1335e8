"""Queries about games and their rounds."""

from typing import NamedTuple

import apsw
from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.rules import Rules
from sixes_server.engine.replaying import Deal
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.storage_errors import if_readable
from sixes_server.tables.game.stored_rounds import GameSoFar, StoredRound

_A_PAGE = 50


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


def last_id(database: apsw.Connection) -> int:
    """Return the highest id so far. Games and rounds are numbered from one sequence."""
    last = "SELECT max(id) FROM games UNION ALL SELECT max(id) FROM rounds"
    return max(id or 0 for (id,) in all_rows(database, last))


def rounds(database: apsw.Connection, game: int, after: int, most: int) -> list[StoredRound]:
    rows = database.execute(
        "SELECT id, number, dealer, chips, secret, contributions, deck, moves, turn, moved_at"
        " FROM rounds WHERE game = ? ORDER BY id LIMIT ? OFFSET ?",
        (game, most, after),
    )
    found = []
    for id, number, dealer, chips, secret, contributions, deck, moves, turn, moved_at in rows:
        cards: list[Card] = deck.split()
        shuffle = secret, decode(contributions, type=list[str | None]), cards
        deal = Deal(number, dealer, decode(chips, type=list[int]), *shuffle)
        found.append(StoredRound.read(id, deal, moves, turn, moved_at))
    return found


def so_far(database: apsw.Connection, game: int) -> GameSoFar:
    (result,) = first_row(database, "SELECT result FROM games WHERE id = ?", game)
    chips = all_rows(database, "SELECT chips FROM rounds WHERE game = ? ORDER BY id", game)
    history = [decode(each, type=list[int]) for (each,) in chips[1:]]
    (last,) = rounds(database, game, after=len(history), most=1)
    return GameSoFar(last, history, decode(result, type=events.GameOver) if result else None)


def set_aside(database: apsw.Connection, player: int, date: str) -> list[tuple[str, GameSoFar]]:
    """Return a player's tries at that date's challenge or, with no date, their other games.

    Each comes with its stored table, and the latest is first.
    """
    query = "SELECT game, state FROM games_set_aside WHERE player = ? AND date = ?"
    found = []
    for game, table in all_rows(database, f"{query} ORDER BY game DESC LIMIT 5", player, date):
        with if_readable(f"game {game}"):
            found.append((table, so_far(database, game)))
    return found


def of_player(database: apsw.Connection, player: int, before: int | None) -> events.Games:
    rows = all_rows(
        database,
        "SELECT game, ended_at, result, place, graded, good FROM attendance JOIN games ON id = game"
        " WHERE player = ? AND game < ? AND result NOT NULL ORDER BY game DESC LIMIT ?",
        player,
        2**62 if before is None else before,
        _A_PAGE + 1,
    )
    games = []
    for game, ended_at, stored, place, graded, good in rows[:_A_PAGE]:
        result = decode(stored, type=events.GameOver)
        ending = int(ended_at), result.names, result.winners
        games.append(events.PastGame(game, *ending, place, graded, good, result.challenge))
    return events.Games(games, more=len(rows) > _A_PAGE)


def finished(database: apsw.Connection, game: int, asker: int) -> FinishedGame | None:
    """Return a finished game, unless it was private and the asker was not there."""
    row = first_row(
        database,
        "SELECT code, rules, private, ended_at, result,"
        " (SELECT count(*) FROM rounds WHERE game = ?1) FROM games"
        " WHERE id = ?1 AND result NOT NULL",
        game,
    )
    if row is None:
        return None
    code, rules, private, ended_at, stored, count = row
    if private and not attendance(database, game, asker):
        return None
    result = decode(stored, type=events.GameOver)
    return FinishedGame(code, decode(rules, type=Rules), private, int(ended_at), result, count)


def attendance(database: apsw.Connection, game: int, player: int) -> Attendance | None:
    query = "SELECT seat, first_round, last_round FROM attendance WHERE game = ? AND player = ?"
    row = first_row(database, query, game, player)
    return Attendance(*row) if row else None


def to_practise(database: apsw.Connection, player: int, most: int) -> list[GameToPractise]:
    """Return the latest games that the player had a seat in, and that have closed.

    A second try at a daily challenge is left out, since it has the same hands as the first.
    """
    rows = all_rows(
        database,
        "SELECT game, rules, result ->> 'names', mistakes,"
        " (SELECT count(*) FROM rounds WHERE game = games.id), seat, first_round, last_round"
        " FROM attendance JOIN games ON id = game"
        " WHERE player = ? AND seat NOT NULL AND ended_at NOT NULL"
        " AND result ->> '$.challenge.again' IS NULL ORDER BY game DESC LIMIT ?",
        player,
        most,
    )
    return [
        GameToPractise(
            game,
            decode(rules, type=Rules),
            decode(names or "[]"),
            count,
            Attendance(*seat),
            mistakes and decode(mistakes, type=list[events.PastChoice]),
        )
        for game, rules, names, mistakes, count, *seat in rows
    ]
