"""The database of a club that has played for years."""

from contextlib import closing
from pathlib import Path

from sixes_server.store.database import connect, copy
from tests.harness.memory import Server, play
from tools.benchmarks.server import copy_the_finished_game

GAMES = 100_000


def store_a_clubs_games(directory: Path) -> None:
    """Give a server's directory 100,000 finished games of five, among 5,000 players."""
    memory = Server(seed=1)
    play(memory.table(rules={"rounds": 1}))
    memory.database.pragma("foreign_keys", False)
    copy_the_finished_game(memory.database, GAMES)
    memory.database.execute("""
        UPDATE attendance SET player = 10 + (game * 7919 % 1000) * 5 + seat, counted_at = game;
        INSERT INTO players (id, name, seen_at)
            SELECT DISTINCT player, 'Player ' || player, 0 FROM attendance;
        INSERT INTO standings (player, with_people, games, wins, rounds_won, best)
            SELECT player, 1, count(*), sum(place = 1), sum(rounds_won), min(place)
            FROM attendance GROUP BY player;
    """)
    directory.mkdir()
    with closing(connect(str(directory / "sixes.db"))) as stored:
        copy(memory.database, stored)
