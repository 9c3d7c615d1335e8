"""The review of a finished round, with the sender's choices judged."""

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_server.bots import advice
from sixes_server.coach import practice_rows
from sixes_server.coach.handlers import searching
from sixes_server.results import past_games
from sixes_server.results.handlers import NO_GAME, finished_game
from sixes_server.sender import Sender
from sixes_server.tables.game import games
from sixes_server.tables.game.saving_games import replayed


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
    mistakes = []
    attendance = await sender.read(past_games.attendance, request.game, sender.player.record)
    seated = attendance and attendance.seat is not None
    if attendance and seated:
        notes = await sender.read(practice_rows.notes, request.game, sender.player.record)
        mistakes = await searching.mistakes_in(
            sender, request.game, rules, rounds, attendance, notes
        )
    if request.costliest and mistakes:
        round = max(mistakes, key=lambda each: each.cost).at.round
    found = await sender.read(games.rounds, request.game, round - 1, 1)
    if not found:  # It has been pruned this moment.
        raise Refusal(Code.NO_SUCH_GAME, NO_GAME)

    await sender.pause()
    seat = attendance.seat_in(round) if attendance else None
    solved = {each.at.move for each in mistakes if each.solved and each.at.round == round}
    judgements = [
        events.Judgement(
            each.move,
            each.worths,
            repeats=sorted(it.move for it in each.repeats),
            cost=each.cost if each.is_mistake else 0,
            solved=each.move in solved,
        )
        for each in searching.own_choices(rules, found[0], seat)
    ]
    return events.Review(
        game=request.game,
        rules=rules,
        names=names,
        rounds=rounds,
        round=replayed(rules, found[0]),
        seat=seat,
        judgements=judgements,
        noise=advice.mistake_threshold(rules),
        bot_moves=[events.BotMove(*each) for each in found[0].made_for.items()],
        mistakes_in=sorted({each.at.round for each in mistakes}) if seated else None,
    )
