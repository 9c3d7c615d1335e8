"""Deleting what the `keep_*` settings ask for, and what nobody can miss, a few rows at a time.

Age is counted in the server's uptime, and never by the date. A machine that boots with the wrong
date cannot be told from one that has been off for years, and its records must outlive both.
"""

import logging
from itertools import islice

import apsw
import trio

from sixes_server.game_server import GameServer
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.settings import in_seconds
from sixes_server.store.database import all_of, all_rows
from sixes_server.store.outbox import as_json
from sixes_server.store.storage_errors import StorageError

_FIRST_AFTER_SECONDS = 60.0
_BETWEEN_BATCHES_SECONDS = 1.0
_BETWEEN_SWEEPS_SECONDS = 3600.0
_AT_ONCE = 100  # A batch has this many games, or this many players.
_ROWS_AT_ONCE = 2000
_GAMES_IN_USE = "SELECT game FROM tables WHERE game NOT NULL"
_GUEST_DAYS = 30
_NEVER_PLAYED = """
    NOT EXISTS (
        SELECT 1 FROM records WHERE player = players.id AND part NOT IN ('watched', 'lesson')
    )
    AND NOT EXISTS (SELECT 1 FROM placings WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM results WHERE organiser = players.id)
    AND NOT EXISTS (SELECT 1 FROM parked WHERE player = players.id)
"""
_OLD_GAMES = f"""
    SELECT id, (SELECT count(*) FROM rounds WHERE game = games.id) FROM games
    WHERE ended_uptime < ? AND id NOT IN ({_GAMES_IN_USE}) LIMIT {_AT_ONCE}
"""
# An unfinished challenge is kept, or waiting would be a way to a second first try.
_OLD_TABLES = f"""
    SELECT tables.code FROM tables LEFT JOIN games ON id = game
    WHERE sleepers NOT NULL AND saved_at < iif(game AND ended_at IS NULL, ?, ?)
        AND iif(json_valid(state), ended_at OR state ->> '$.state.setup.kind.date' IS NULL, 1)
    LIMIT {_AT_ONCE}
"""
_OLD_CHAT = "SELECT number FROM feed WHERE room NOT NULL AND uptime < ? LIMIT ?"
_OLD_NOTIFICATIONS = "SELECT number FROM feed WHERE room IS NULL AND uptime < ? LIMIT ?"
# A closed table's lines are only ever shown to someone who was there, and has yet to read them.
_READ_BY_ALL = """
    SELECT number FROM feed LEFT JOIN (
        SELECT stays.room, min(max(since, read)) AS read FROM stays JOIN players ON id = player
        GROUP BY stays.room
    ) USING (room)
    WHERE room NOT IN (SELECT code FROM tables UNION SELECT '')
        AND number <= coalesce(read, number) AND uptime < ? LIMIT ?
"""
_DELETE = "DELETE FROM {} WHERE {} IN (SELECT value FROM json_each(:ids))"

log = logging.getLogger("sixes")


async def prune_forever(server: GameServer) -> None:
    await trio.sleep(_FIRST_AFTER_SECONDS)
    while True:
        await server.store.until_saving()
        save_uptime(server)
        try:
            removed = await prune_some(server)
        except StorageError as error:
            log.warning("cannot remove old games: %s", error)
            removed = {}
        if counts := [f"{what} {count}" for what, count in removed.items() if count]:
            log.info("pruned as too old: %s", ", ".join(counts))
        await trio.sleep(_BETWEEN_BATCHES_SECONDS if counts else _BETWEEN_SWEEPS_SECONDS)


def save_uptime(server: GameServer) -> None:
    server.outbox.write("UPDATE uptime SET seconds = :uptime")


async def prune_some(server: GameServer) -> dict[str, int]:
    """Delete one batch of each kind, and return how many went."""
    settings = server.settings
    store = server.store

    def before(days: float | None) -> float:
        return store.uptime() - in_seconds(days)

    held_since = store.uptime() - settings.hold_seat_seconds
    tables = await store.read(all_of, _OLD_TABLES, before(settings.keep_paused_days), held_since)
    await server.stored.wake(Wanted(tables))  # Each closes as it wakes, and its people are told.
    games = await store.read(_old_games, before(settings.keep_games_days))
    server.outbox.write(_DELETE.format("games", "id"), ids=as_json(games))
    removed = {
        "tables": len(tables),
        "games": len(games),
        "players": await _prune_players(server),
        "chat": 0,
        "notifications": 0,
    }
    for what, query, days in (
        ("chat", _OLD_CHAT, settings.keep_chat_days),
        ("chat", _READ_BY_ALL, 1),  # Until then, a line that is sent twice is known by its key.
        ("notifications", _OLD_NOTIFICATIONS, settings.keep_paused_days),
    ):
        if days is not None:
            numbers = await store.read(all_of, query, before(days), _ROWS_AT_ONCE)
            server.outbox.write(_DELETE.format("feed", "number"), ids=as_json(numbers))
            removed[what] += len(numbers)
    return removed


def _old_games(database: apsw.Connection, before: float) -> list[int]:
    games = []
    rows = 0
    for id, rounds in all_rows(database, _OLD_GAMES, before):
        if rows < _ROWS_AT_ONCE:  # One long game has as many rows as hundreds of others.
            games.append(id)
            rows += rounds
    return games


async def _prune_players(server: GameServer) -> int:
    if server.players.owner:  # At home, a player is a name in the user's games.
        return 0
    days = server.settings.keep_players_days
    unused = (
        f"SELECT id FROM players WHERE seen_uptime < ? AND {_NEVER_PLAYED if days is None else 1}"
        f" AND room = '' AND id NOT IN (SELECT player FROM records WHERE game IN ({_GAMES_IN_USE}))"
    )
    before = server.store.uptime() - in_seconds(_GUEST_DAYS if days is None else days)
    rows = await server.store.read(all_of, unused, before, about=set)
    # Deleting a player must not take their place from them, or lift their ban.
    free = (id for id in rows if not (id in server.players.by_id or server.bans.has_player(id)))
    ids = list(islice(free, _AT_ONCE))
    server.outbox.write(_DELETE.format("players", "id"), *ids, ids=as_json(ids))
    return len(ids)
