"""Reading a stored game: to carry it on, to go over it, or as a saved game."""

from typing import NamedTuple

import apsw
from msgspec.json import decode
from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import MOST_PEOPLE, SavedGame, SavedPerson, SavedRound
from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.engine.game import Deal, saved_round
from sixes_server.results import past_games
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.storage_errors import reading
from sixes_server.tables.game.stored_rounds import GameSoFar, StoredRound, marks_of

# At home an alias is a name, which stays as it is whoever that name is taken to be.
_PEOPLE = f"""
    SELECT coalesce(named.name, players.name, '{FORGOTTEN_NAME}'), seat, part, first_round,
        last_round, choices, loss, graded, good, player = ?2, void, corrected
    FROM records LEFT JOIN players ON players.id = player
        LEFT JOIN players AS named ON named.id = abs(alias) AND player > 0
    WHERE game = ?1 AND (seat NOT NULL OR player = ?2 AND part = 'watched')
    ORDER BY twice, number LIMIT {MOST_PEOPLE}
"""


def last_ids(database: apsw.Connection) -> tuple[int, int]:
    """Return the highest ids of games and of rounds so far."""
    columns = "max(id) FROM games", "max(game) FROM ledger", "max(id) FROM rounds"
    kept, counted, round = (first_row(database, f"SELECT {each}")[0] or 0 for each in columns)
    return max(kept, counted), round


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


class Page(NamedTuple):
    game: SavedGame  # It has no rounds yet.
    rounds: list[StoredRound]
    more: bool

    def replayed(self) -> SavedGame:
        game = self.game
        rounds = [replayed(game.rules, each) for each in self.rounds]
        is_cut_short = rounds and not game.finished
        chips = rounds[-1].chips_after if is_cut_short else game.chips
        return replace(game, rounds=rounds, chips=chips)


def page(database: apsw.Connection, game: int, asker: int, after: int, most: int) -> Page | None:
    """Read a game that has closed. One that was private or given up is for those who were there."""
    query = "SELECT code, rules, private, ended_at, result, server FROM games WHERE id = ?"
    if not (row := first_row(database, f"{query} AND ended_at NOT NULL", game)):
        return None
    code, written, private, ended_at, stored, server = row
    if (private or not stored) and not past_games.attendance(database, game, asker):
        return None
    rules = decode(written, type=Rules)
    result = past_games.result_of(database, game, stored)
    rows = all_rows(database, _PEOPLE, game, asker)
    people = [replace(SavedPerson(*row), you=bool(you)) for *row, you, _void, _at in rows]
    seated = {each.seat: each.name for each in people}
    saved = SavedGame(
        table=code,
        ended=int(ended_at),
        rules=rules,
        names=result.names if stored else [seated.get(n, "") for n in range(rules.players)],
        winners=result.winners,
        chips=result.chips,
        rounds=[],
        people=people,
        challenge=result.challenge,
        server=server or "",
        void=any(void for *_, void, _at in rows),
        corrected=max((at for *_, at in rows), default=0),
        finished=stored is not None,
    )
    found = rounds(database, game, after, most + 1)
    return Page(saved, found[:most], more=len(found) > most)


@reading()
def replayed(rules: Rules, stored: StoredRound) -> SavedRound:
    return replace(saved_round(rules, stored.deal, stored.moves), made_by=marks_of(stored))
