"""Reading stored tables. One with nobody online sleeps there, until someone has need of it."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import apsw
from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.text import name_key
from sixes_server.chat import feed_rows
from sixes_server.results import past_games
from sixes_server.results.ledger import Results
from sixes_server.store.database import all_of, all_rows, first_row
from sixes_server.store.outbox import as_json
from sixes_server.store.storage_errors import if_readable
from sixes_server.store.store import Store
from sixes_server.tables.game import games
from sixes_server.tables.saving import StoredTable

_MENTIONING = """
    SELECT DISTINCT code FROM tables, json_each(sleepers)
    WHERE value IN (SELECT value FROM json_each(?))
"""
_LATEST_TABLE = "SELECT code FROM tables WHERE game = ? ORDER BY saved_at DESC, code LIMIT 1"
_UNFINISHED = """
    WITH seated AS NOT MATERIALIZED (
        SELECT * FROM records WHERE part = 'playing' AND number = (
            SELECT max(number) FROM ledger WHERE game = records.game AND seat = records.seat
        )
    )
    SELECT tables.code, CAST(begun_at AS INTEGER),
        (SELECT max(number) FROM rounds WHERE game = games.id),
        (
            SELECT json_group_array(name) FROM seated JOIN players ON players.id = player
            WHERE game = games.id AND player != ?1
        ),
        iif(json_valid(state), state ->> '$.state.setup.kind.date', NULL)
    FROM seated CROSS JOIN tables USING (game) CROSS JOIN games ON games.id = game
    WHERE player = ?1 GROUP BY game ORDER BY game DESC
"""


class Wanted(NamedTuple):
    """Which tables to wake."""

    codes: Sequence[str] = ()
    mentioning: Sequence[int] = ()  # These players have a place there, or are remembered.
    name: str = ""  # Someone of this name is there, and so holds that name.


class Sleepers(NamedTuple):
    tables: list[StoredTable]
    subjects: set[Hashable]  # A write about any of these makes the list untrue.


def sleepers(database: apsw.Connection, wanted: Wanted, store: Store) -> Sleepers:
    codes = list(wanted.codes)
    if wanted.mentioning:
        codes += all_of(database, _MENTIONING, as_json(wanted.mentioning))
    if wanted.name:
        query = "SELECT room FROM players WHERE name_key = ? AND room != ''"
        codes += all_of(database, query, name_key(wanted.name))
    query = "SELECT 1 FROM tables WHERE code = ? AND sleepers NOT NULL"
    asleep = [code for code in dict.fromkeys(codes) if first_row(database, query, code)]
    subjects: set[Hashable] = {("asleep", each) for each in (*codes, *wanted.mentioning)}
    return Sleepers([read(database, code, store) for code in asleep], subjects)


def read(database: apsw.Connection, code: str, store: Store) -> StoredTable:
    """Read a table. If its rows make no sense, the result has no state."""
    with if_readable(f"table {code}"):
        query = "SELECT state, game, saved_at, sleepers NOT NULL FROM tables WHERE code = ?"
        state, game, saved_at, is_asleep = first_row(database, query, code)
        if all_of(database, _LATEST_TABLE, game) not in ([], [code]):
            raise ValueError("Its game is at another table too.")
        fields = decode(state)["state"]
        return StoredTable(
            code,
            state,
            max(0, store.uptime() - saved_at) if is_asleep else 0,
            set(all_of(database, "SELECT id FROM players WHERE room = ? AND room != ''", code)),
            games.so_far(database, game) if game else None,
            past_games.shown_at(database, fields["tonight"]["id"], 0, store.unix_time),
            feed_rows.lines_in(database, code, fields["chat_since"]),
        )
    return StoredTable(code, "", 0, set(), None, Results(0, [], []), [])


def unfinished(database: apsw.Connection, player: int) -> list[events.UnfinishedGame]:
    """Return the games in which a player has a seat, newest first."""
    return [
        events.UnfinishedGame(code, begun, round, decode(others), date)
        for code, begun, round, others, date in all_rows(database, _UNFINISHED, player)
    ]
