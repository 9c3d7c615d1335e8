"""The ledger has a row for each person in each game. Every figure is a query over those rows.

A row is filed under an alias, which is the id that its player had at the time. `aliases` says whose
each one is now, and the view `records` joins the two. So a merge changes one alias, however many
games there are. store/schema.py lists the columns, and says which rows count.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sixes_protocol.values import Part


class Score(NamedTuple):
    """What a game came to for one person. These are columns of their row."""

    part: Part
    place: int | None = None
    chips: int = 0
    points: float = 0
    rounds_won: int = 0


class Result(NamedTuple):
    """A score with its player, as tables and tournaments add them up."""

    player: int
    name: str
    stage: int  # It is the number of the game within its tournament.
    score: Score


class Results(NamedTuple):
    """What a table or a tournament shows."""

    night: int  # This is when tonight began.
    tonight: list[Result]
    in_tournament: list[Result]


def score(part: Part, seat: int, stacks: Sequence[int], gain: int, rounds_won: int) -> Score:
    """Return what it counts as to have taken this part, in a seat that won `gain` chips meanwhile.

    A stand-in can lose chips for someone, or going away would dodge a bad game. It wins them none.
    """
    own = stacks[seat]
    match part:
        case "played":
            place = 1 + sum(each > own for each in stacks)
            points = sum(each < own for each in stacks) + (stacks.count(own) - 1) / 2
            return Score(part, place, gain, points, rounds_won)
        case "left":
            return Score(part, None, gain, 0, rounds_won)
        case "stood_in":
            return Score(part, None, min(0, gain))
    return Score(part)


def _weight(row: str) -> str:
    """Rank one person's rows of one game: a seat that they played, the best place, most cards."""
    return f"""(
        {row}.seat NOT NULL, {row}.part NOT IN ('absent', 'shared'), {row}.part != 'stood_in',
        -coalesce({row}.place, 99), {row}.cards, -coalesce({row}.number, {row}.rowid)
    )"""


def recount(games: str) -> str:
    """Return the SQL that works out what follows from the rows of the games that a query names."""
    same_person = "SELECT alias FROM aliases WHERE player = aliases_of_row.player"
    return f"""
        UPDATE ledger SET
            twice = EXISTS (
                SELECT 1 FROM ledger AS other
                WHERE other.game = ledger.game AND +other.alias IN ({same_person})
                    AND {_weight("other")} > {_weight("ledger")}
            ),
            with_people = company.people > 1
        FROM aliases AS aliases_of_row, (
            SELECT game, count(DISTINCT player) FILTER (
                WHERE seat NOT NULL AND part NOT IN ('absent', 'shared')
            ) AS people
            FROM records WHERE game IN ({games}) GROUP BY game
        ) AS company
        WHERE ledger.game = company.game AND aliases_of_row.alias = ledger.alias;
    """


def find_second_tries(players: str) -> str:
    """Return the SQL that marks every try at a day's challenge but the first to be finished."""
    return f"""
        UPDATE ledger SET again = tries.is_later FROM (
            SELECT row, challenge ->> 'again' IS 1
                OR row_number() OVER (PARTITION BY player, date ORDER BY ended_at, game) > 1
                AS is_later
            FROM records WHERE player IN ({players}) AND date NOT NULL
        ) AS tries
        WHERE ledger.rowid = tries.row AND again != tries.is_later;
    """


def recount_players(players: str) -> str:
    """Return the SQL that follows a change in whose the aliases of these players are."""
    games = f"""
        SELECT game FROM records WHERE player IN ({players})
        GROUP BY game, player HAVING count(*) > 1
    """
    return recount(games) + find_second_tries(players)


MERGE = f"UPDATE aliases SET player = :player WHERE player = :other; {recount_players(':player')}"
# A correction is later than the one that it replaces, whatever this machine's clock says.
NOW_OR_LATER = "min(max(CAST(:now AS INTEGER), corrected + 1), 1 << 34)"
VOID = f"UPDATE ledger SET void = :void, corrected = {NOW_OR_LATER} WHERE game = :game"
