"""A stored game as a saved game, which is how it is fetched, exported and copied home."""

from typing import NamedTuple

import apsw
from msgspec.json import decode
from msgspec.structs import replace

from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import MOST_PEOPLE, SavedGame, SavedPerson, SavedRound
from sixes_protocol.values import FORGOTTEN_NAME
from sixes_server.engine.replaying import saved_round
from sixes_server.results import past_games
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.storage_errors import reading
from sixes_server.tables.game import games
from sixes_server.tables.game.stored_rounds import StoredRound, marks_of

# At home an alias is a name, which stays as it is whoever that name is taken to be.
_PEOPLE = f"""
    SELECT coalesce(named.name, players.name, '{FORGOTTEN_NAME}'), seat, part, first_round,
        last_round, choices, loss, graded, good, player = ?2, void
    FROM records LEFT JOIN players ON players.id = player
        LEFT JOIN players AS named ON named.id = abs(alias) AND player > 0
    WHERE game = ?1 AND (seat NOT NULL OR player = ?2 AND part = 'watched')
    ORDER BY twice, number LIMIT {MOST_PEOPLE}
"""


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


def read(database: apsw.Connection, game: int, asker: int, after: int, most: int) -> Page | None:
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
    people = [replace(SavedPerson(*row), you=bool(you)) for *row, you, _void in rows]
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
        void=any(void for *_, void in rows),
        finished=stored is not None,
    )
    rounds = games.rounds(database, game, after, most + 1)
    return Page(saved, rounds[:most], more=len(rounds) > most)


@reading()
def replayed(rules: Rules, stored: StoredRound) -> SavedRound:
    return replace(saved_round(rules, stored.deal, stored.moves), made_by=marks_of(stored))
