"""Reading and copying the rows of a database."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from sixes_server.store.directory import open_database
from sixes_server.tables import saving
from sixes_server.tables.game import games
from sixes_server.tournaments.tournament import Tournament
from tests.harness.memory import Server

SAMPLES = Path(__file__).parents[1] / "samples"


def dump(database):
    """Return its layout and every row, as lines of text."""
    tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    lines = []
    for name, sql in tables:
        lines += [sql, *map(repr, database.execute(f"SELECT * FROM {name}"))]
    return lines


def stored_moves(database):
    """Return the moves of the round in play, at each open table."""
    tables = database.execute("SELECT code, game FROM tables WHERE game NOT NULL").fetchall()
    return {code: games.so_far(database, game).round.moves for code, game in tables}


def stored_tournaments(database):
    rows = database.execute("SELECT state FROM tournaments")
    return [saving.decode(state, Tournament)[0] for (state,) in rows]


@contextmanager
def serving(version, directory):
    shutil.copy(SAMPLES / f"database-{version}.db", directory / "sixes.db")
    with open_database(directory) as (database, _):
        yield Server(database=database)
