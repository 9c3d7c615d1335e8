"""A game as the database has it. A round is one row, with its moves in one piece of text."""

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
_BY_BOT = "*"
_HINTED = "?"
# One of these follows a bot's mark when the move was made for a person.
_MARKS: dict[MadeFor | None, str] = {None: "", "clock": "!", "away": "+"}
_STORED_AS = {".": "", "?": "?", "b": "*", "!": "*!", "+": "*+"}  # The keys are a saved game's.
_REASONS = {mark: reason for reason, mark in _MARKS.items() if reason}


def move_as_text(card: Card | None, by_bot: bool, made_for: MadeFor | None, hinted: bool) -> str:
    mark = _BY_BOT + _MARKS[made_for] if by_bot else _HINTED * hinted
    return f" {card or _PASS}{mark}"


class StoredRound(NamedTuple):
    id: int
    deal: Deal
    moves: list[Card | None]
    by_people: set[int]  # People made these moves with no hint, so these are the ones to judge.
    by_bots: set[int]
    made_for: dict[int, MadeFor]
    turn: int  # This is the number of the turn after its last move.
    moved_at: float  # This is uptime.

    @classmethod
    def read(cls, id: int, deal: Deal, moves: str, turn: int, moved_at: float) -> "StoredRound":
        stored = cls(id, deal, [], set(), set(), {}, turn, moved_at)
        for number, move in enumerate(moves.split()):
            card, by_bot, mark = move.removesuffix(_HINTED).partition(_BY_BOT)
            stored.moves.append(None if card == _PASS else card)
            if by_bot:
                stored.by_bots.add(number)
            elif not move.endswith(_HINTED):
                stored.by_people.add(number)
            if mark in _REASONS:
                stored.made_for[number] = _REASONS[mark]
        return stored


class GameSoFar(NamedTuple):
    """What it takes to carry a game on: its last round, and the chips after each earlier one."""

    round: StoredRound
    history: list[list[int]]
    result: GameOver | None


def marks_of(stored: StoredRound) -> str:
    """Return who made each move, as a saved game says it."""
    marks = dict.fromkeys(stored.by_people, ".") | dict.fromkeys(stored.by_bots, "b")
    marks |= {number: _MARKS[reason] for number, reason in stored.made_for.items()}
    return "".join(marks.get(number, _HINTED) for number in range(len(stored.moves)))


def saved_as_text(saved: SavedRound) -> str:
    """Return a saved round's moves as they are stored. One with no marks is taken as people's."""
    moves = saved.moves.upper().replace(PASS.upper(), _PASS).split()
    marks = saved.made_by or "." * len(moves)
    return "".join(f" {move}{_STORED_AS[mark]}" for move, mark in zip(moves, marks, strict=True))
