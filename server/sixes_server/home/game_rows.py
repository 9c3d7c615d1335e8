"""The rows of a game that comes from elsewhere. It has passed its check, so it is not replayed."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from sixes_protocol import events
from sixes_protocol.fair_deal import shuffled
from sixes_protocol.saved_game import SavedGame, SavedPerson
from sixes_server.results import ledger
from sixes_server.store.outbox import as_json
from sixes_server.tables.context import Context
from sixes_server.tables.game.stored_rounds import saved_as_text

_GAME = """
    INSERT INTO games VALUES (:game, :code, :rules, 0, :ended, :ended, :result, :uptime, :server);
    INSERT INTO rounds SELECT value ->> 0, :game, value ->> 1, value ->> 2, value -> 3, value ->> 4,
        value -> 5, value ->> 6, value ->> 7, 0, 0
    FROM json_each(:rounds);
"""
_PERSON = """
    INSERT INTO ledger (
        game, number, alias, part, seat, first_round, last_round, ended_at, wins, place, points,
        chips, rounds_won, choices, loss, graded, good, challenge, void, corrected
    ) VALUES (
        :game, :number, :alias, :part, :seat, :first_round, :last_round, :ended, :place IS 1,
        :place, :points, :chips, :rounds_won, :choices, :loss, :graded, :good, :challenge, :void,
        :corrected
    )
"""

# A game is known by its first deal. A challenge has the same one for everyone, but like any deal
# that nobody had a part in, it is also known by where and when it ended.
KNOWN = """
    SELECT secret || iif(contributions LIKE '%"%', '', code || CAST(ended_at AS INTEGER)), game
    FROM rounds JOIN games ON games.id = game WHERE number = 1 AND ended_at NOT NULL
"""
CORRECTED = "SELECT game, corrected FROM ledger WHERE corrected"
CORRECT = "UPDATE ledger SET void = :void, corrected = :corrected WHERE game = :game"


def key_of(game: SavedGame) -> str:
    """Return what `KNOWN` would give for a game."""
    first = game.rounds[0]
    return first.secret + ("" if any(first.contributions) else f"{game.table}{game.ended}")


def store(context: Context, game: SavedGame, alias_of: Callable[[SavedPerson], int]) -> int:
    """Store a game, and return its number here."""
    id = next(context.ids)
    rounds = []
    for each in game.rounds:
        deck = " ".join(shuffled(game.rules.deck, each.secret, each.contributions))
        deal = each.number, each.dealer, each.chips_before, each.secret, each.contributions
        rounds.append((next(context.round_ids), *deal, deck, saved_as_text(each)))
    result = events.GameOver(game.winners, game.chips, game.names, None, game.challenge)
    shared: dict[str, Any] = {"game": id, "ended": game.ended}
    context.outbox.write(
        _GAME,
        code=game.table,
        rules=as_json(game.rules),
        result=as_json(result) if game.finished else None,
        server=game.server,
        rounds=as_json(rounds),
        **shared,
    )
    shared["challenge"] = game.challenge and as_json(game.challenge)
    shared |= {"void": game.void, "corrected": game.corrected or game.void}
    for number, person in enumerate(game.people, start=1):
        row = structs.asdict(person) | _score(game, person)._asdict()
        context.outbox.write(_PERSON, number=number, alias=alias_of(person), **shared, **row)
    return id


def _score(game: SavedGame, person: SavedPerson) -> ledger.Score:
    if (seat := person.seat) is None:
        return ledger.Score(person.part)
    rounds = game.rounds[person.first_round - 1 : person.last_round]
    gain = rounds[-1].chips_after[seat] - rounds[0].chips_before[seat]
    rounds_won = sum(not each.left[seat].strip() for each in rounds)
    return ledger.score(person.part, seat, game.chips, gain, rounds_won)
