"""Games that have been played: lists, standings and saved games."""

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import SavedGame, SavedRound
from sixes_protocol.text import shared_names
from sixes_server.engine.replaying import saved_round
from sixes_server.results import past_games, standings, tournament_results
from sixes_server.results.past_games import FinishedGame
from sixes_server.sender import Sender
from sixes_server.store.storage_errors import reading
from sixes_server.tables.game import games
from sixes_server.tables.game.stored_rounds import StoredRound

_ROUNDS_A_PAGE = 20
# There is one refusal for every cause, so that it gives nothing away.
NO_GAME = "There is no such finished game or round, or it is not yours to see."


async def own_games(sender: Sender, request: requests.Games) -> events.Games:
    found = await sender.read(past_games.of_player, sender.player.id, request.before)
    if request.before is not None:
        return found
    return replace(
        found, tournaments=await sender.read(tournament_results.of_player, sender.player.id)
    )


async def past_tournament(sender: Sender, request: requests.Results) -> events.Results:
    asker = sender.player.id
    number = request.number or request.id
    found = await sender.read(tournament_results.read, number)
    if found is None or not await sender.read(tournament_results.is_of, number, asker):
        raise Refusal(Code.NO_SUCH_GAME, "You were in no tournament of that number.")
    shared = shared_names(row.name for row in found.standings)
    rows = [
        replace(row, you=row.player == asker, player=row.player if row.name in shared else 0)
        for row in found.standings
    ]
    return replace(found, standings=rows)


async def leaders(sender: Sender, request: requests.Standings) -> events.Standings:
    return await sender.read(standings.leaders, sender.player.id, request.since)


async def fetch(sender: Sender, request: requests.Fetch) -> events.Fetched:
    game = await finished_game(sender, request.game)
    rounds = await sender.read(games.rounds, request.game, request.after, _ROUNDS_A_PAGE)
    await sender.pause()
    saved = SavedGame(
        table=game.code,
        ended=game.ended_at,
        rules=game.rules,
        names=game.result.names,
        winners=game.result.winners,
        chips=game.result.chips,
        rounds=[replayed(game.rules, each) for each in rounds],
    )
    return events.Fetched(request.game, saved, request.after + len(rounds) < game.rounds)


async def finished_game(sender: Sender, number: int) -> FinishedGame:
    game = await sender.read(past_games.finished, number, sender.player.id)
    if game is None:
        raise Refusal(Code.NO_SUCH_GAME, NO_GAME)
    return game


@reading()
def replayed(rules: Rules, stored: StoredRound) -> SavedRound:
    return saved_round(rules, stored.deal, stored.moves)
