"""Games that have been played: lists, standings, saved games and reviews."""

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import SavedGame, SavedRound
from sixes_protocol.text import shared_names
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.engine.replaying import replay, saved_round
from sixes_server.results import standings, tournament_results
from sixes_server.sender import Sender
from sixes_server.store.storage_errors import reading
from sixes_server.tables.game import games
from sixes_server.tables.game.games import Attendance, FinishedGame
from sixes_server.tables.game.stored_rounds import StoredRound

_ROUNDS_A_PAGE = 20
_ROUNDS_A_SLICE = 4  # A move at another table waits for a few slices at most.
# There is one refusal for every cause, so that it gives nothing away.
_NO_GAME = "There is no such finished game or round, or it is not yours to see."


async def past_games(sender: Sender, request: requests.Games) -> events.Games:
    found = await sender.read(games.of_player, sender.player.id, request.before)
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
    game = await _finished(sender, request.game)
    rounds = await sender.read(games.rounds, request.game, request.after, _ROUNDS_A_PAGE)
    await sender.pause()
    saved = SavedGame(
        table=game.code,
        ended=game.ended_at,
        rules=game.rules,
        names=game.result.names,
        winners=game.result.winners,
        chips=game.result.chips,
        rounds=[_replayed(game.rules, each) for each in rounds],
    )
    return events.Fetched(request.game, saved, request.after + len(rounds) < game.rounds)


async def review(sender: Sender, request: requests.Review) -> events.Review:
    table = sender.at
    if table and table.match and table.match.id == request.game and table.phase == "playing":
        # Those at a table have seen its finished rounds face up already.
        rules = table.setup.rules
        rounds = len(table.match.history)
        names = table.seating.names()
    else:
        game = await _finished(sender, request.game)
        rules = game.rules
        rounds = game.rounds
        names = game.result.names
    if not 1 <= request.round <= rounds or (table and not table.kind.is_recorded):
        raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)

    round = request.round
    mistakes_at = None
    attendance = await sender.read(games.attendance, request.game, sender.player.id)
    if request.costliest and attendance and attendance.seat is not None:
        searched = last_rounds(rounds, events.ROUNDS_SEARCHED)
        mistakes = await mistakes_in(sender, request.game, rules, attendance, searched)
        mistakes_at = sorted({round for round, _choice in mistakes})
        if mistakes:
            round, _choice = max(mistakes, key=lambda each: each[1].loss)
    found = await sender.read(games.rounds, request.game, round - 1, 1)
    if not found:  # It has been pruned this moment.
        raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)

    await sender.pause()
    seat = attendance.seat_in(round) if attendance else None
    judged = _own_choices(rules, found[0], seat)
    return events.Review(
        game=request.game,
        rules=rules,
        names=names,
        rounds=rounds,
        round=_replayed(rules, found[0]),
        seat=seat,
        judgements=[events.Judgement(each.move, each.worths) for each in judged],
        noise=advice.mistake_threshold(rules),
        bot_moves=[events.BotMove(*each) for each in found[0].made_for.items()],
        mistakes_in=mistakes_at,
    )


async def mistakes_in(
    sender: Sender, game: int, rules: Rules, attendance: Attendance, rounds: range
) -> list[tuple[int, Judged]]:
    """Return each of the sender's mistakes in those rounds, with its round."""
    mistakes = []
    found = await sender.read(games.rounds, game, rounds.start - 1, len(rounds))
    for number, stored in enumerate(found):
        if number % _ROUNDS_A_SLICE == 0:
            await sender.pause()
        round = stored.deal.number
        judged = _own_choices(rules, stored, attendance.seat_in(round))
        mistakes += [(round, each) for each in judged if each.is_mistake]
    return mistakes


def last_rounds(rounds: int, most: int) -> range:
    return range(max(1, rounds - most + 1), rounds + 1)


async def _finished(sender: Sender, number: int) -> FinishedGame:
    game = await sender.read(games.finished, number, sender.player.id)
    if game is None:
        raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)
    return game


def _own_choices(rules: Rules, stored: StoredRound, seat: int | None) -> list[Judged]:
    """Judge the choices that a person made from a seat, if the round was finished."""
    with reading():
        game = replay(rules, stored.deal, stored.moves)
    own = {number for number in stored.by_people if game.face_up.moves[number].seat == seat}
    return [] if game.in_play else advice.judge(game.face_up, game.hands, own)


@reading()
def _replayed(rules: Rules, stored: StoredRound) -> SavedRound:
    return saved_round(rules, stored.deal, stored.moves)
