"""Reading a game's rounds, to carry it on or to go over it."""

import apsw
from msgspec.json import decode

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_server.engine.replaying import Deal
from sixes_server.store.database import all_rows, first_row
from sixes_server.tables.game.stored_rounds import GameSoFar, StoredRound


def last_id(database: apsw.Connection) -> int:
    """Return the highest id so far. Games and rounds are numbered from one sequence."""
    columns = "max(id) FROM games", "max(id) FROM rounds", "max(game) FROM ledger"
    return max(first_row(database, f"SELECT {each}")[0] or 0 for each in columns)


def rounds(database: apsw.Connection, game: int, after: int, most: int) -> list[StoredRound]:
    rows = database.execute(
        "SELECT id, number, dealer, chips, secret, contributions, deck, moves, turn, moved_at"
        " FROM rounds WHERE game = ? ORDER BY id LIMIT ? OFFSET ?",
        (game, most, after),
    )
    found = []
    for id, number, dealer, chips, secret, contributions, deck, moves, turn, moved_at in rows:
        cards: list[Card] = deck.split()
        shuffle = secret, decode(contributions, type=list[str | None]), cards
        deal = Deal(number, dealer, decode(chips, type=list[int]), *shuffle)
        found.append(StoredRound.read(id, deal, moves, turn, moved_at))
    return found


def so_far(database: apsw.Connection, game: int) -> GameSoFar:
    (result,) = first_row(database, "SELECT result FROM games WHERE id = ?", game)
    chips = all_rows(database, "SELECT chips FROM rounds WHERE game = ? ORDER BY id", game)
    history = [decode(each, type=list[int]) for (each,) in chips[1:]]
    (last,) = rounds(database, game, after=len(history), most=1)
    return GameSoFar(last, history, decode(result, type=events.GameOver) if result else None)
