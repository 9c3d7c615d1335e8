"""Making a database a home, and taking in what the user's servers held before there was one."""

import logging
import sys
from pathlib import Path

import apsw
from msgspec.structs import replace

from sixes_protocol import durable, exports
from sixes_server.command_errors import CommandError
from sixes_server.players.players import OWNER_KEY
from sixes_server.results import ledger
from sixes_server.store.database import all_of, first_row, transaction
from sixes_server.store.directory import DATABASE, open_database
from sixes_server.store.storage_errors import StorageError
from sixes_server.tables.game import games

_MAKE_HOME = """
    CREATE TABLE IF NOT EXISTS earlier_servers (folder TEXT PRIMARY KEY);
    INSERT OR IGNORE INTO aliases VALUES (0, 0, 0);  -- for someone whom their server has forgotten
    INSERT INTO players (name, name_key, seen_at) SELECT '', ?1, 0
        WHERE NOT EXISTS (SELECT 1 FROM players WHERE name_key = ?1)
"""

# Games and rounds get new numbers, which the places of mistakes would no longer match.
_TAKE_IN_SOLO = """
    CREATE TEMP TABLE moved_games AS SELECT * FROM earlier.games;
    CREATE TEMP TABLE moved_rounds AS SELECT * FROM earlier.rounds;
    CREATE TEMP TABLE moved_tables AS SELECT * FROM earlier.tables
        WHERE json_valid(state) AND game IN (SELECT id FROM moved_games WHERE ended_at IS NULL);
    CREATE TEMP TABLE moved_ledger AS SELECT {columns} FROM earlier.ledger;
    UPDATE moved_games SET id = id + :last;
    UPDATE moved_rounds SET id = id + :last_round, game = game + :last;
    UPDATE moved_tables SET game = game + :last, sleepers = '[]', saved_at = 0, state = json_set(
        state, '$.state.match.id', game + :last, '$.state.chat_since', 0,
        '$.state.match.scorer.evening', game + :last, '$.state.tonight.id', game + :last
    );
    UPDATE moved_ledger SET
        game = game + :last, alias = :owner, evening = NULL, mistakes = iif(:last, NULL, mistakes);
    INSERT INTO main.games SELECT * FROM moved_games;
    INSERT INTO main.rounds SELECT * FROM moved_rounds;
    INSERT INTO main.tables SELECT * FROM moved_tables;
    INSERT INTO main.ledger ({columns}) SELECT * FROM moved_ledger;
    DROP TABLE moved_games;
    DROP TABLE moved_rounds;
    DROP TABLE moved_tables;
    DROP TABLE moved_ledger;
"""
_NOTE = "INSERT INTO earlier_servers VALUES (?)"

log = logging.getLogger("sixes")


def prepare(database: apsw.Connection, directory: Path) -> None:
    """Each earlier server is upgraded and read once. One in use waits for the next start."""
    database.execute(_MAKE_HOME, (OWNER_KEY,))
    done = all_of(database, "SELECT folder FROM earlier_servers")
    for kind in ("solo", "host"):
        for path in sorted((directory.parent / kind).glob(f"*/{DATABASE}")):
            name = f"{kind}-{path.parent.name}"
            if name in done:
                continue
            try:
                with open_database(path.parent) as (_writer, earlier):
                    if kind == "solo":
                        _take_in_solo(database, path, name)
                    else:
                        _copy_to_inbox(earlier, directory / exports.INBOX, name)
                        database.execute(_NOTE, (name,))
            except (CommandError, StorageError, apsw.Error, OSError, ValueError) as fault:
                log.warning("cannot take in %s for now: %s", path, fault)


def _take_in_solo(database: apsw.Connection, path: Path, name: str) -> None:
    """Copy every game, finished or not. Whoever played it was this user."""
    columns = ", ".join(all_of(database, "SELECT name FROM pragma_table_info('ledger')"))
    (owner,) = first_row(database, "SELECT id FROM players WHERE name_key = ?", OWNER_KEY)
    last, last_round = games.last_ids(database)
    values = {"last": last, "last_round": last_round, "owner": owner}
    database.execute("ATTACH ? AS earlier", (str(path),))
    try:
        with transaction(database):
            database.execute(_TAKE_IN_SOLO.format(columns=columns), values)
            database.execute(ledger.recount_players(":owner"), values)
            database.execute(_NOTE, (name,))
    finally:
        database.execute("DETACH earlier")


def _copy_to_inbox(earlier: apsw.Connection, inbox: Path, name: str) -> None:
    """Copy the games that have closed. The host is whoever was first to connect."""
    query = "SELECT id, name FROM aliases JOIN players ON id = player ORDER BY alias"
    host, server = first_row(earlier, query) or (0, "")
    numbers = all_of(earlier, "SELECT DISTINCT game FROM ledger WHERE seat NOT NULL")
    pages = (games.page(earlier, game, host, 0, sys.maxsize - 1) for game in numbers)
    found = [replace(page.replayed(), server=server) for page in pages if page]
    durable.make_folder(inbox)
    file = exports.to_file(exports.Header(whose="copy"), found)
    durable.write(inbox / f"{name}.jsonl", file)
