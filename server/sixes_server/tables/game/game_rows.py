"""A game as the database has it. A round is one row, with its moves in one piece of text."""

import re
from typing import NamedTuple

from sixes_protocol.cards import Card
from sixes_protocol.events import GameOver, MadeFor
from sixes_protocol.saved_game import PASS, SavedRound
from sixes_server.engine.game import Deal
from sixes_server.results import ledger

BEGIN = """
    INSERT INTO games (id, code, rules, private, begun_at, ended_uptime)
    VALUES (:game, :code, :rules, :private, :now, NULL)
"""

DEAL = """
    INSERT INTO rounds VALUES (
        :round, :game, :number, :dealer, :chips, :secret, :contributions, :deck, '', :turn, :uptime
    )
"""

# Each row is a round's id, a move, and the next turn. The rounds in play share a few pages, so a
# commit writes little.
MOVES = """
    UPDATE rounds SET moves = moves || made.text, turn = made.turn, moved_at = :uptime
    FROM (
        SELECT value ->> 0 AS id, group_concat(value ->> 1, '' ORDER BY key) AS text,
            max(value ->> 2) AS turn
        FROM json_each(:rows) GROUP BY 1
    ) AS made
    WHERE rounds.id = made.id
"""

WATCH = """
    INSERT INTO ledger (game, alias, part, first_round) SELECT :game, :player, :part, :round
    WHERE NOT EXISTS (SELECT 1 FROM ledger WHERE game = :game AND alias = :player)
"""

SIT = """
    INSERT INTO ledger (game, number, alias, part, seat, first_round, evening, tournament, stage)
    VALUES (:game, :number, :player, 'playing', :seat, :round, :evening, :tournament, :stage)
"""

SCORE = """
    UPDATE ledger SET
        ended_at = iif(:part = 'playing', NULL, iif(part = :part, ended_at, :now)),
        part = :part, last_round = :last_round, cards = :cards, place = :place,
        wins = :place IS 1, chips = :chips, points = :points, rounds_won = :rounds_won,
        choices = :choices, loss = :loss, graded = :graded, good = :good
    WHERE game = :game AND number = :number
"""

RECOUNT = ledger.recount(":game")

CHALLENGE = f"""
    UPDATE ledger SET challenge = :challenge WHERE game = :game;
    {ledger.find_second_tries(":player")}
"""

CLOSE = """
    UPDATE games SET ended_at = :now, ended_uptime = :uptime, result = :result WHERE id = :game;
    UPDATE ledger SET ended_at = :now WHERE game = :game AND ended_at IS NULL;
"""
_PASS = "-"
# A mark follows each move. It says that a person made it, with a hint or without, or else a bot:
# for its own seat, or for a person who was out of time or away. The keys are a saved game's marks.
_STORED_AS = {".": "", "?": "?", "b": "*", "!": "*!", "+": "*+"}
_SAVED_AS = {stored: saved for saved, stored in _STORED_AS.items()}
_MADE_FOR: dict[str, MadeFor] = {"!": "clock", "+": "away"}
_BY_BOT: dict[MadeFor | None, str] = {None: "*", "clock": "*!", "away": "*+"}


def move_as_text(card: Card | None, by_bot: bool, made_for: MadeFor | None, hinted: bool) -> str:
    mark = _BY_BOT[made_for] if by_bot else "?" * hinted
    return f" {card or _PASS}{mark}"


class StoredRound(NamedTuple):
    id: int
    deal: Deal
    moves: list[Card | None]
    marks: str  # It has one for each move, as a saved game does.
    turn: int  # This is the number of the turn after its last move.

    @classmethod
    def read(cls, id: int, deal: Deal, text: str, turn: int) -> "StoredRound":
        moves = re.findall(r"([^\s*?]+)(\?|\*[!+]?|)", text)
        cards = [None if card == _PASS else card for card, _mark in moves]
        return cls(id, deal, cards, "".join(_SAVED_AS[mark] for _card, mark in moves), turn)

    @property
    def by_people(self) -> set[int]:
        """The moves that people made with no hint, which are the ones to judge."""
        return {number for number, mark in enumerate(self.marks) if mark == "."}

    @property
    def made_for(self) -> dict[int, MadeFor]:
        return {n: _MADE_FOR[mark] for n, mark in enumerate(self.marks) if mark in _MADE_FOR}


class GameSoFar(NamedTuple):
    """What it takes to carry a game on: its last round, and the chips after each earlier one."""

    round: StoredRound
    history: list[list[int]]
    result: GameOver | None


def saved_as_text(saved: SavedRound) -> str:
    """Return a saved round's moves as they are stored. One with no marks is taken as people's."""
    moves = saved.moves.upper().replace(PASS.upper(), _PASS).split()
    marks = saved.made_by or "." * len(moves)
    return "".join(f" {move}{_STORED_AS[mark]}" for move, mark in zip(moves, marks, strict=True))
