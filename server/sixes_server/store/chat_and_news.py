"""The chat and news that are kept for players who may have missed them.

Lines of chat and pieces of news are numbered from one sequence. Each player's row says up to which
number they have read, and `stays` says which room they were in at each number.
"""

from collections import defaultdict
from typing import Any, NamedTuple

import apsw
import msgspec

from sixes_protocol import events
from sixes_server.store import facts
from sixes_server.store.database import first_row
from sixes_server.store.moment import Moment
from sixes_server.store.storage_errors import reading

LINES_KEPT = 200  # Each room keeps this many.
_NEWS_KEPT = 30  # Each player keeps this many.
_STAYS_KEPT = 30  # Each player keeps this many.
# An announcement is mostly about the next few minutes, so an old one would mislead.
_ANNOUNCEMENT_SECONDS = 3600
_LINE = "number, room, player, name, text, key"


class Missed(NamedTuple):
    read: int
    room: str | None  # The one that the player was last in.
    lines: list[facts.LineSaid]
    lines_lost: bool  # More were missed than are given.
    news: list[events.News]


def add_line(database: apsw.Connection, line: facts.LineSaid, now: Moment) -> None:
    row = *msgspec.structs.astuple(line), *now
    database.execute("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    _keep_latest(database, "chat", "room", line.room, "number", LINES_KEPT)


def add_news(database: apsw.Connection, kept: facts.NewsKept, now: Moment) -> None:
    row = kept.news.number, kept.player, kept.about, msgspec.json.encode(kept.news).decode(), *now
    database.execute("INSERT INTO news VALUES (?, ?, ?, ?, ?, ?)", row)
    _keep_latest(database, "news", "player", kept.player, "number", _NEWS_KEPT)


def enter_room(database: apsw.Connection, fact: facts.RoomEntered) -> None:
    database.execute("REPLACE INTO stays VALUES (?, ?, ?)", (fact.player, fact.since, fact.room))
    _keep_latest(database, "stays", "player", fact.player, "since", _STAYS_KEPT)


def mark_read(database: apsw.Connection, fact: facts.NewsRead) -> None:
    both = fact.number, fact.player
    database.execute("UPDATE players SET read = max(read, ?) WHERE id = ?", both)
    database.execute("DELETE FROM news WHERE number <= ? AND player = ?", both)


def _keep_latest(
    database: apsw.Connection, table: str, group: str, value: object, order: str, most: int
) -> None:
    database.execute(
        f"DELETE FROM {table} WHERE {group} IS ?1 AND {order} <="
        f" (SELECT {order} FROM {table} WHERE {group} IS ?1 ORDER BY 1 DESC LIMIT 1 OFFSET ?2)",
        (value, most),
    )


@reading()
def latest_number(database: apsw.Connection) -> int:
    numbers = database.execute("SELECT seq FROM sqlite_sequence WHERE name IN ('chat', 'news')")
    return max((row[0] for row in numbers), default=0)


@reading()
def lines_by_room(database: apsw.Connection) -> dict[str, list[facts.LineSaid]]:
    """Return the lines of the lobby and of every open table, oldest first."""
    rooms = defaultdict(list)
    for row in database.execute(
        f"SELECT {_LINE} FROM chat WHERE room IN (SELECT code FROM tables UNION SELECT ?)"
        " ORDER BY number",
        (facts.LOBBY,),
    ):
        line = facts.LineSaid(*row)
        rooms[line.room].append(line)
    return rooms


@reading()
def has_said(database: apsw.Connection, player: int, key: str) -> bool:
    found = database.execute("SELECT 1 FROM chat WHERE player = ? AND key = ?", (player, key))
    return found.fetchone() is not None


@reading()
def missed_by(database: apsw.Connection, player: int, most_lines: int, now: float) -> Missed:
    """Return what a player has not read, of their news and of the rooms that they were in."""
    run = database.execute
    (read,) = first_row(database, "SELECT read FROM players WHERE id = ?", player)
    stays = run("SELECT since, room FROM stays WHERE player = ? ORDER BY 1 DESC", (player,))
    rooms: list[str] = []
    lines: list[Any] = []
    until = 2**62
    for since, room in list(stays):
        rooms.append(room)
        lines += run(
            f"SELECT {_LINE} FROM chat WHERE room = ? AND number > ? AND number <= ?"
            " ORDER BY number DESC LIMIT ?",
            (room, max(since, read), until, most_lines + 1 - len(lines)),
        ).fetchall()
        until = since
    news = run(
        "SELECT news FROM news WHERE number > ?1 AND player = ?2 UNION ALL"
        " SELECT news FROM news WHERE number > ?1 AND player IS NULL AND told_at > ?3",
        (read, player, now - _ANNOUNCEMENT_SECONDS),
    )
    return Missed(
        read,
        room=rooms[0] if rooms else None,
        lines=[facts.LineSaid(*row) for row in lines[:most_lines]],
        lines_lost=len(lines) > most_lines,
        news=[msgspec.json.decode(row[0], type=events.News) for row in news],
    )
