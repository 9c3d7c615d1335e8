"""Reading the feed back: what a room has said, and what a player has missed."""

from typing import NamedTuple

import apsw

from sixes_protocol import events
from sixes_server.chat.feed import EVERYONE, Entry, Feed
from sixes_server.players.players import Player
from sixes_server.store.database import all_rows, first_row

MOST_LINES = 100
# An announcement is mostly about the next few minutes, so an old one would mislead.
_ANNOUNCEMENT_SECONDS = 3600
_ENTRIES = f"SELECT {', '.join(Entry.__struct_fields__)} FROM feed"


class Missed(NamedTuple):
    latest: int  # Nothing after this number was looked at.
    read: int
    room: str | None  # The player was last in this one.
    entries: list[Entry]
    lines_lost: bool  # More were missed than are given.


def latest_number(database: apsw.Connection) -> int:
    query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'feed'"
    return int(first_row(database, query)[0])


def lines_in(database: apsw.Connection, room: str, after: int) -> list[Entry]:
    query = f"{_ENTRIES} WHERE room = ? AND number > ? ORDER BY number"
    return [Entry(*row) for row in all_rows(database, query, room, after)]


def has_said(database: apsw.Connection, player: int, key: str) -> bool:
    return bool(first_row(database, "SELECT 1 FROM feed WHERE player = ? AND key = ?", player, key))


def missed_by(database: apsw.Connection, player: int, now: float) -> Missed:
    """Return what a player has not read, of their own entries and of the rooms they were in."""
    latest = until = latest_number(database)
    (read,) = first_row(database, "SELECT read FROM players WHERE id = ?", player) or (latest,)
    stays = all_rows(database, "SELECT since, room FROM stays WHERE player = ?", player)
    lines: list[tuple[object, ...]] = []
    for since, room in sorted(stays, reverse=True):
        if until > read:
            query = f"{_ENTRIES} WHERE room = ? AND number > ? AND number <= ? ORDER BY 1 DESC"
            wanted = room, max(since, read), until, MOST_LINES + 1 - len(lines)
            lines += all_rows(database, f"{query} LIMIT ?", *wanted)
        until = since
    own = all_rows(
        database,
        f"{_ENTRIES} WHERE listener IN (?1, ?2) AND number > ?3"
        " AND (listener = ?1 OR told_at > ?4)",
        *(player, EVERYONE, read, now - _ANNOUNCEMENT_SECONDS),
    )
    entries = [Entry(*row) for row in own + lines[:MOST_LINES]]
    return Missed(latest, read, max(stays)[1] if stays else None, entries, len(lines) > MOST_LINES)


def replay(feed: Feed, player: Player, missed: Missed) -> list[events.Event]:
    """Return the messages that bring a player up to date, oldest first."""
    if missed.room != player.room:  # They are new, or were here before rooms were noted.
        feed.note_room(player)
    # The room's last lines come too, so that a client which starts afresh has all in order.
    background = feed.background(player.room)
    by_number = {each.number: each.as_event(player, earlier=True) for each in background}
    meanwhile = [each for each in feed.recent.get(player.room, ()) if each.number > missed.latest]
    by_number |= {each.number: each.as_event(player) for each in missed.entries + meanwhile}
    gap: list[events.Event] = [events.Notification("chat_lost")] if missed.lines_lost else []
    return gap + [event for _number, event in sorted(by_number.items()) if event]
