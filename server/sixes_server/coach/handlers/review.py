"""The review of a finished round, with the sender's choices judged."""

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.rules import Rules
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.engine.replaying import replay
from sixes_server.results import past_games
from sixes_server.results.handlers import NO_GAME, finished_game
from sixes_server.results.past_games import Attendance
from sixes_server.sender import Sender
from sixes_server.store.storage_errors import reading
from sixes_server.tables.game import games
from sixes_server.tables.game.saving_games import replayed
from sixes_server.tables.game.stored_rounds import StoredRound

_ROUNDS_A_SLICE = 4  # A move at another table waits for a few slices at most.


async def review(sender: Sender, request: requests.Review) -> events.Review:
    table = sender.at
    if table and table.match and table.match.id == request.game and table.phase == "playing":
        # Those at a table have seen its finished rounds face up already.
        rules = table.setup.rules
        rounds = len(table.match.history)
        names = table.seating.names()
    else:
        game = await finished_game(sender, request.game)
        rules = game.rules
        rounds = game.rounds
        names = game.result.names
    if not 1 <= request.round <= rounds or (table and not table.kind.is_recorded):
        raise Refusal(Code.NO_SUCH_GAME, NO_GAME)

    round = request.round
    mistakes_at = None
    attendance = await sender.read(past_games.attendance, request.game, sender.player.record)
    if request.costliest and attendance and attendance.seat is not None:
        searched = last_rounds(rounds, events.ROUNDS_SEARCHED)
        mistakes = await mistakes_in(sender, request.game, rules, attendance, searched)
        mistakes_at = sorted({round for round, _choice in mistakes})
        if mistakes:
            round, _choice = max(mistakes, key=lambda each: each[1].loss)
    found = await sender.read(games.rounds, request.game, round - 1, 1)
    if not found:  # It has been pruned this moment.
        raise Refusal(Code.NO_SUCH_GAME, NO_GAME)

    await sender.pause()
    seat = attendance.seat_in(round) if attendance else None
    judged = _own_choices(rules, found[0], seat)
    return events.Review(
        game=request.game,
        rules=rules,
        names=names,
        rounds=rounds,
        round=replayed(rules, found[0]),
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


def _own_choices(rules: Rules, stored: StoredRound, seat: int | None) -> list[Judged]:
    """Judge the choices that a person made from a seat, if the round was finished."""
    with reading():
        game = replay(rules, stored.deal, stored.moves)
    own = {number for number in stored.by_people if game.face_up.moves[number].seat == seat}
    return [] if game.in_play else advice.judge(game.face_up, game.hands, own)
