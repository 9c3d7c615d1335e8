"""What is stored of a player's mistakes, and the games in which they are looked for."""

from typing import NamedTuple

import apsw
from msgspec import Struct
from msgspec.json import decode

from sixes_protocol.events import PastChoice
from sixes_protocol.ideas import Idea
from sixes_protocol.rules import Rules
from sixes_server.results.past_games import Attendance
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.outbox import Outbox, as_json

_KEEP = """
    UPDATE ledger SET mistakes = :mistakes
    WHERE rowid IN (SELECT row FROM records WHERE game = :game AND player = :player)
"""


class Mistake(Struct, array_like=True):
    at: PastChoice
    idea: Idea
    cost: float
    solved: bool


class Notes(Struct, omit_defaults=True):
    """One player's mistakes in one game."""

    rounds: int = 0  # The game has been searched up to this round.
    mistakes: list[Mistake] = []
    # Earlier releases stored only a list of these, which had yet to be put right.
    unsolved: list[PastChoice] | None = None


class GameToPractise(NamedTuple):
    game: int
    rules: Rules
    names: list[str]  # They are not known for a game that was abandoned.
    rounds: int
    attendance: Attendance
    notes: Notes


def to_practise(database: apsw.Connection, player: int, most: int) -> list[GameToPractise]:
    """Return the latest games that the player had a seat in, and that have closed.

    A second try at a daily challenge is left out, since it has the same hands as the first.
    """
    rows = all_rows(
        database,
        "SELECT game, rules, result ->> 'names', mistakes,"
        " (SELECT count(*) FROM rounds WHERE game = games.id), seat, first_round, last_round"
        " FROM records JOIN games ON id = game"
        " WHERE player = ? AND seat NOT NULL AND games.ended_at NOT NULL"
        " AND NOT (again OR twice) ORDER BY game DESC LIMIT ?",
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
            _decoded(mistakes),
        )
        for game, rules, names, mistakes, count, *seat in rows
    ]


def notes(database: apsw.Connection, game: int, player: int) -> Notes:
    query = "SELECT mistakes FROM records WHERE game = ? AND player = ? ORDER BY twice, number DESC"
    row = first_row(database, query, game, player)
    return _decoded(row[0] if row else None)


def keep(outbox: Outbox, game: int, player: int, notes: Notes) -> None:
    outbox.write(_KEEP, game=game, player=player, mistakes=as_json(notes))


def _decoded(text: str | None) -> Notes:
    stored = decode(text or "{}", type=Notes | list[PastChoice])
    return stored if isinstance(stored, Notes) else Notes(unsolved=stored)
