"""The games in which a player's mistakes are looked for."""

from typing import NamedTuple

import apsw
from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.rules import Rules
from sixes_server.results.past_games import Attendance
from sixes_server.store.database import all_rows


class GameToPractise(NamedTuple):
    game: int
    rules: Rules
    names: list[str]  # They are not known for a game that was abandoned.
    rounds: int
    attendance: Attendance
    mistakes: list[events.PastChoice] | None  # None until the game has been searched for them.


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
            mistakes and decode(mistakes, type=list[events.PastChoice]),
        )
        for game, rules, names, mistakes, count, *seat in rows
    ]
