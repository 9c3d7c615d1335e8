"""The one upgrade: set the old tables aside, make today's, and copy the old ones into them.

A column that has kept its name is copied as it is. All of it is one transaction, so a kill loses
nothing.
"""

import logging
from collections.abc import Callable
from time import monotonic

import apsw

from sixes_protocol.text import name_key
from sixes_server.store import schema
from sixes_server.store.database import all_of, all_rows, transaction
from sixes_server.store.upgrade import old_results, old_states

_SECONDS_BETWEEN_REPORTS = 5
_INSTRUCTIONS_BETWEEN_LOOKS = 100_000

# The rounds are most of a database, and have never changed, so they stay where they are.
_TABLES = """
    SELECT name FROM sqlite_schema
    WHERE type = 'table' AND name != 'rounds' AND name NOT LIKE 'sqlite%'
"""
_ATTACHED = "SELECT type, name FROM sqlite_schema WHERE type != 'table' AND sql NOT NULL"
_COLUMNS = "SELECT name FROM pragma_table_info(?)"
_KEEP_SEQUENCES = """
    INSERT INTO sqlite_sequence
    SELECT iif(name IN ('old_chat', 'old_news'), 'feed', substr(name, 5)), max(seq)
    FROM sqlite_sequence GROUP BY 1
"""
# What the earliest formats lack is added empty, so that all can be read alike.
_LATER_COLUMNS = {
    "attendance": "chips choices loss graded good mistakes with_people counted_at",
    "standings": "chips choices loss graded good",
    "tournaments": "code state",
    "entrants": "tournament player state",
    "chat": "number room player name text key said_at uptime",
    "news": "number player about news told_at uptime",
    "challenges": "player date result on_the_day",
    "games_set_aside": "game player state",
    "placings": "result number player",
    "tokens": "hash player moved",
}

_UPTIME_FOR_DATES = """
    UPDATE games SET ended_uptime = 0 WHERE ended_at NOT NULL;
    UPDATE tables SET saved_at = 0;
    UPDATE tournaments SET saved_at = 0;
    UPDATE rounds SET moved_at = 0 WHERE game IN (SELECT game FROM tables);
"""
_ONE_FEED = """
    INSERT INTO feed
        SELECT number, 'chat', room, NULL, NULL, player, name, text, NULL, key, said_at, uptime
        FROM old_chat;
    INSERT INTO feed
        SELECT number, news ->> 'code', NULL, coalesce(player, 0), news ->> 'table',
            coalesce(about, 0), news ->> 'name', news ->> 'text', news ->> 'place', NULL, told_at,
            uptime
        FROM old_news;
    -- A ban on a name also covered an address, which is now listed as itself.
    UPDATE bans SET label = who WHERE who NOT LIKE 'player %';
"""

log = logging.getLogger("sixes")


def migrate(database: apsw.Connection, *, quiet: bool = False) -> None:
    """Lay out a new database, or bring an old one up to date."""
    version = database.pragma("user_version")
    if version == schema.VERSION:
        return
    began = reported = monotonic()

    def report(doing: str) -> None:
        """Log how it is going, so that a long upgrade is not taken for a hang."""
        nonlocal reported
        reported = monotonic()
        if version and not quiet:
            message = "upgrading the database to format %d: %s (%d s)"
            log.info(message, schema.VERSION, doing, reported - began)

    def report_if_due() -> bool:
        if monotonic() >= reported + _SECONDS_BETWEEN_REPORTS:
            report("still working")
        return False  # True would interrupt the statement.

    database.set_progress_handler(report_if_due, _INSTRUCTIONS_BETWEEN_LOOKS)
    try:
        with transaction(database):
            if version:
                _upgrade(database, version, report)
            else:
                database.execute(schema.LAYOUT)
            database.pragma("application_id", schema.APPLICATION_ID)
            database.pragma("user_version", schema.VERSION)
        report("done")
    finally:
        database.set_progress_handler(None, 0)


def _upgrade(database: apsw.Connection, version: int, report: Callable[[str], None]) -> None:
    run = database.execute
    report("starting")
    run("SELECT 1 FROM players, tables, games, rounds, bans LIMIT 0")  # A lost table is damage.
    for kind, name in all_rows(database, _ATTACHED):
        run(f"DROP {kind} {name}")
    for table in all_of(database, _TABLES):
        run(f"ALTER TABLE {table} RENAME TO old_{table}")
    _add_later_columns(database)
    old_tables = all_of(database, _TABLES)
    run(schema.LAYOUT)
    run(_KEEP_SEQUENCES)
    report("players")
    if version < 3:
        old_states.give_players_ids(database)
    if version < 9:
        run("UPDATE old_placings SET player = -1e15 - number WHERE player IS NULL")
    for old in old_tables:
        _copy(database, old)
    if version < 4:
        run(_UPTIME_FOR_DATES)
    if version < 8:
        run(_ONE_FEED)
    if version < 9:
        for id, name in all_rows(database, "SELECT id, name FROM players"):
            run("UPDATE players SET name_key = ? WHERE id = ?", (name_key(name), id))
        report("results")
        old_results.fill_ledger(database, version)
        report("tables and tournaments")
        old_states.rewrite(database, version)
    for old in old_tables:
        run(f"DROP TABLE {old}")


def _add_later_columns(database: apsw.Connection) -> None:
    for table, columns in _LATER_COLUMNS.items():
        database.execute(f"CREATE TABLE IF NOT EXISTS old_{table} (unused)")
        for column in {*columns.split()} - {*all_of(database, _COLUMNS, f"old_{table}")}:
            database.execute(f"ALTER TABLE old_{table} ADD COLUMN {column} DEFAULT 0")


def _copy(database: apsw.Connection, old: str) -> None:
    new = old.removeprefix("old_")
    if shared := ", ".join(all_of(database, f"{_COLUMNS} INTERSECT {_COLUMNS}", old, new)):
        database.execute(f"DELETE FROM {new}")
        database.execute(f"INSERT INTO {new} ({shared}) SELECT {shared} FROM {old}")
