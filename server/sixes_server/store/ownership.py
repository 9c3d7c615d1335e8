"""Which table a fact came from. Only a fact that cannot be stored raises the question."""

from collections.abc import Sequence

import apsw

from sixes_server.store import facts
from sixes_server.store.storage_errors import reading


@reading()
def tables_of(database: apsw.Connection, pending: Sequence[facts.Fact]) -> list[str | None]:
    """Return the code of the table that each fact is about, or None if there is none."""
    codes = {each.game: each.code for each in pending if isinstance(each, facts.GameBegun)}
    games = {each.round: each.game for each in pending if isinstance(each, facts.RoundDealt)}

    def game_of(round: int) -> int | None:
        row = database.execute("SELECT game FROM rounds WHERE id = ?", (round,)).fetchone()
        return row[0] if row else games.get(round)

    def code_of(game: int | None) -> str | None:
        row = database.execute("SELECT code FROM games WHERE id = ?", (game,)).fetchone()
        return codes.get(game or 0) or (row[0] if row else None)

    def table_of(fact: facts.Fact) -> str | None:
        if isinstance(fact, facts.TableSet | facts.TableClosed):
            return fact.code
        if isinstance(fact, facts.MoveMade):
            return code_of(game_of(fact.round))
        return code_of(getattr(fact, "game", None))

    return [table_of(fact) for fact in pending]
