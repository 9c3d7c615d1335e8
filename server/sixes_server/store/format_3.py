"""The step to database format 3, in which a player has a permanent id that tokens point to.

Until then a player's id was their token's hash. This file reads and writes plain JSON, and not the
server's structs, because those change with later formats and this step must not.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import apsw

from sixes_server.store.database import all_rows

_REBUILT = "players", "attendance", "standings", "entrants"
_TABLES = (
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used again, even after a deletion
        name TEXT NOT NULL,  -- empty if nothing is kept but the id
        seen_at REAL NOT NULL,
        preferences TEXT,  -- JSON
        code_hash TEXT,  -- SHA-256 of the move code
        code_at REAL,
        read INTEGER NOT NULL DEFAULT 0  -- the last chat or news that they have seen
    )""",
    """CREATE TABLE tokens (
        hash TEXT PRIMARY KEY,  -- SHA-256
        player INTEGER NOT NULL,
        moved INTEGER NOT NULL  -- the player has left this token for another
    ) WITHOUT ROWID""",
    """CREATE TABLE attendance (
        game INTEGER,
        player INTEGER,
        seat INTEGER,  -- null for a spectator
        first_round INTEGER NOT NULL,
        last_round INTEGER,  -- null unless they gave up the seat
        rounds_won INTEGER NOT NULL DEFAULT 0,
        place INTEGER,
        chips INTEGER NOT NULL DEFAULT 0,  -- won less lost
        choices INTEGER NOT NULL DEFAULT 0,
        loss REAL NOT NULL DEFAULT 0,  -- the sum over those choices
        with_people INTEGER,
        counted_at REAL,  -- null unless it is in the standings
        PRIMARY KEY (game, player)
    ) WITHOUT ROWID""",
    """CREATE TABLE standings (
        player INTEGER,
        with_people INTEGER,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        rounds_won INTEGER NOT NULL,
        best INTEGER,
        chips INTEGER NOT NULL DEFAULT 0,
        choices INTEGER NOT NULL DEFAULT 0,
        loss REAL NOT NULL DEFAULT 0,
        PRIMARY KEY (player, with_people)
    ) WITHOUT ROWID""",
    """CREATE TABLE entrants (
        tournament TEXT,
        player INTEGER,
        state TEXT NOT NULL,  -- JSON
        PRIMARY KEY (tournament, player)
    ) WITHOUT ROWID""",
    """CREATE TABLE chat (
        number INTEGER PRIMARY KEY AUTOINCREMENT,  -- from one sequence with the news
        room TEXT NOT NULL,  -- a table's code, or empty for the lobby
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL,
        key TEXT,  -- chosen by the client, so that a line sent twice is said once
        said_at REAL NOT NULL
    )""",
    """CREATE TABLE news (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        player INTEGER,  -- null for everyone
        about INTEGER,  -- another player whom it names
        news TEXT NOT NULL,  -- JSON
        told_at REAL NOT NULL
    )""",
    """CREATE TABLE stays (
        player INTEGER,
        since INTEGER,  -- the last chat or news before they came
        room TEXT NOT NULL,
        PRIMARY KEY (player, since)
    ) WITHOUT ROWID""",
)
_INDEXES_AND_TRIGGERS = (
    "CREATE INDEX players_by_code ON players (code_hash) WHERE code_hash NOT NULL",
    "CREATE INDEX players_by_age ON players (seen_at)",
    "CREATE INDEX tokens_by_player ON tokens (player)",
    "CREATE INDEX attendance_by_player ON attendance (player)",
    "CREATE INDEX attendance_by_time ON attendance (counted_at) WHERE counted_at NOT NULL",
    """CREATE INDEX standings_in_order
        ON standings (with_people, wins DESC, best IS NULL, best, chips DESC, rounds_won DESC)""",
    "CREATE INDEX chat_by_room ON chat (room)",
    "CREATE INDEX chat_by_player ON chat (player, key)",
    "CREATE INDEX chat_by_age ON chat (said_at)",
    "CREATE INDEX news_by_player ON news (player)",
    "CREATE INDEX news_by_subject ON news (about) WHERE about NOT NULL",
    "CREATE INDEX news_by_age ON news (told_at)",
    """CREATE TRIGGER player_gone AFTER DELETE ON players BEGIN
        DELETE FROM tokens WHERE player = old.id;
        DELETE FROM attendance WHERE player = old.id;
        DELETE FROM standings WHERE player = old.id;
        DELETE FROM chat WHERE player = old.id;
        DELETE FROM news WHERE player = old.id;
        DELETE FROM news WHERE about = old.id;
        DELETE FROM stays WHERE player = old.id;
    END""",
    """CREATE TRIGGER game_gone AFTER DELETE ON games BEGIN
        DELETE FROM attendance WHERE game = old.id;
        DELETE FROM rounds WHERE game = old.id;
    END""",
)
_HASH_DIGITS = 64
# A row that raises one of these is left as it is, for the server to set apart.
UNREADABLE = ValueError, TypeError, LookupError, AttributeError

IdOf = Callable[[str], int]


def give_players_ids(database: apsw.Connection, report: Callable[[str], None]) -> None:
    run = database.execute
    run("DROP TRIGGER player_gone")
    run("DROP TRIGGER game_gone")
    for table in _REBUILT:
        run(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in _TABLES:
        run(statement)

    report("players")
    id_of = _copy_players(database)
    report("results")
    _copy_results(database, id_of)
    report("tables and tournaments")
    _rewrite_tables(database, id_of)
    _rewrite_tournaments(database, id_of)
    for (who,) in all_rows(database, "SELECT who FROM bans WHERE length(who) = ?", _HASH_DIGITS):
        run("UPDATE bans SET who = ? WHERE who = ?", (f"player {id_of(who)}", who))

    report("indexes")
    for table in _REBUILT:
        run(f"DROP TABLE old_{table}")
    for statement in _INDEXES_AND_TRIGGERS:
        run(statement)


def _copy_players(database: apsw.Connection) -> IdOf:
    """Return the function that gives a token's new id."""
    run = database.execute
    last_seen = run("SELECT coalesce(max(seen_at), 0) FROM old_players").get
    ids: dict[str, int] = {}

    def add(token_hash: str, *row: object) -> None:
        ids[token_hash] = id = len(ids) + 1
        run("INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, 0)", (id, *row))
        run("INSERT INTO tokens VALUES (?, ?, 0)", (token_hash, id))

    def id_of(token_hash: str) -> int:
        # A seat, a kick or a ban can outlast its player's row, and must keep its token.
        if token_hash not in ids:
            add(token_hash, "", last_seen, None, None, None)
        return ids[token_hash]

    for row in run("SELECT * FROM old_players ORDER BY seen_at, id"):
        add(*row)
    return id_of


def _copy_results(database: apsw.Connection, id_of: IdOf) -> None:
    run = database.execute
    everyone = "SELECT player FROM old_attendance UNION SELECT player FROM old_standings"
    for (token_hash,) in all_rows(database, everyone):
        id_of(token_hash)
    run(
        "INSERT INTO attendance SELECT game, tokens.player, seat, first_round, last_round,"
        " rounds_won, place, chips, choices, loss, with_people, counted_at"
        " FROM old_attendance CROSS JOIN tokens ON hash = old_attendance.player"
    )
    run(
        "INSERT INTO standings SELECT tokens.player, with_people, games, wins, rounds_won, best,"
        " chips, choices, loss FROM old_standings CROSS JOIN tokens ON hash = old_standings.player"
    )


def _rewrite_tables(database: apsw.Connection, id_of: IdOf) -> None:
    for code, state in all_rows(database, "SELECT code, state FROM tables"):
        with suppress(*UNREADABLE):
            table = json.loads(state)
            _rewrite(table, id_of, "maker", "rightful_owner", "kicked", "hands_seen", "tonight")
            _rewrite(table.get("queue", {}), id_of, "waiting", "played", "wishes")
            for seat in filter(None, table["seats"]):
                _rewrite(seat, id_of, "player")
            row = json.dumps(table), code
            database.execute("UPDATE tables SET state = ? WHERE code = ?", row)


def _rewrite_tournaments(database: apsw.Connection, id_of: IdOf) -> None:
    run = database.execute
    for code, state in all_rows(database, "SELECT code, state FROM tournaments"):
        with suppress(*UNREADABLE):
            tournament = json.loads(state)
            _rewrite(tournament, id_of, "organiser", "removed")
            tournament["organiser"] = tournament["organiser"] or 0
            run("UPDATE tournaments SET state = ? WHERE code = ?", (json.dumps(tournament), code))
    for code, token_hash, state in all_rows(database, "SELECT * FROM old_entrants"):
        with suppress(*UNREADABLE):
            state = json.dumps(json.loads(state) | {"player": id_of(token_hash)})
        run("INSERT INTO entrants VALUES (?, ?, ?)", (code, id_of(token_hash), state))


def _rewrite(state: dict[str, Any], id_of: IdOf, *fields: str) -> None:
    """Put ids in place of hashes, in fields that hold one, a list of them, or a map from them."""
    for field in fields:
        match state.get(field):
            case str(token_hash) if token_hash:
                state[field] = id_of(token_hash)
            case list(hashes):
                state[field] = [id_of(each) for each in hashes]
            case dict(by_hash):
                state[field] = {id_of(each): value for each, value in by_hash.items()}
