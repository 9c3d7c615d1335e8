"""Games that have been played: lists, standings and saved games."""

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import shared_names
from sixes_server.results import past_games, standings, tournament_results
from sixes_server.results.past_games import FinishedGame
from sixes_server.sender import Sender
from sixes_server.tables.game import games

_ROUNDS_A_PAGE = 20
# There is one refusal for every cause, so that it gives nothing away.
NO_GAME = "There is no such finished game or round, or it is not yours to see."


async def own_games(sender: Sender, request: requests.Games) -> events.Games:
    found = await sender.read(
        past_games.of_player, sender.player.record, request.before, request.every
    )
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
        replace(row, you=row.player == asker, player=max(0, row.player) * (row.name in shared))
        for row in found.standings
    ]
    return replace(found, standings=rows)


async def leaders(sender: Sender, request: requests.Standings) -> events.Standings:
    period = standings.period(request.since, request.until, sender.server.store.unix_time())
    return await sender.read(standings.leaders, sender.player.record, period, request.skip)


async def fetch(sender: Sender, request: requests.Fetch) -> events.Fetched:
    asker = sender.player.record
    found = await sender.read(games.page, request.game, asker, request.after, _ROUNDS_A_PAGE)
    if found is None or not (found.game.finished or request.every):
        raise Refusal(Code.NO_SUCH_GAME, NO_GAME)
    await sender.pause()
    saved = found.replayed()
    here = sender.server.invitation.name
    return events.Fetched(request.game, replace(saved, server=saved.server or here), found.more)


async def finished_game(sender: Sender, number: int) -> FinishedGame:
    game = await sender.read(past_games.finished, number, sender.player.record)
    if game is None:
        raise Refusal(Code.NO_SUCH_GAME, NO_GAME)
    return game
