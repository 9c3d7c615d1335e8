"""Reviews and practice, which both search the sender's games for mistakes."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.cards import deck_of
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ideas import Idea
from sixes_protocol.rules import STANDARD, Rules
from sixes_protocol.values import BOT_NAMES
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.bots.levels import steady
from sixes_server.coach import practice_rows
from sixes_server.coach.practice_rows import GameToPractise, Mistake, Notes
from sixes_server.engine.game import Game, replay
from sixes_server.results import past_games
from sixes_server.results.handlers import NO_GAME, finished_game
from sixes_server.results.past_games import Attendance
from sixes_server.sender import Sender
from sixes_server.store.storage_errors import reading
from sixes_server.tables.game import games
from sixes_server.tables.game.games import replayed
from sixes_server.tables.game.stored_rounds import StoredRound

_GAMES_SEARCHED = 20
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
    mistakes = []
    attendance = await sender.read(past_games.attendance, request.game, sender.player.record)
    seated = attendance and attendance.seat is not None
    if attendance and seated:
        notes = await sender.read(practice_rows.notes, request.game, sender.player.record)
        mistakes = await mistakes_in(sender, request.game, rules, rounds, attendance, notes)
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
        for each in own_choices(rules, found[0], seat)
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


async def position(sender: Sender, request: requests.Practise) -> events.Position:
    made = await _mistakes(sender)
    waiting = {
        it.at: game for it, game in made if not it.solved and request.idea in (None, it.idea)
    }
    for mistake in request.skipped:
        waiting.pop(mistake, None)
    # The latest comes first. One that was got wrong comes again when the rest have had a turn.
    after = request.after
    for mistake in sorted(waiting, key=lambda it: (after is None or it < after, it), reverse=True):
        game = waiting[mistake]
        # There is none if the game has been pruned this moment.
        for stored in await sender.read(games.rounds, game.game, mistake.round - 1, 1):
            played = replay(game.rules, stored.deal, stored.moves)
            (choice,) = advice.judge(played.face_up, played.hands, {mistake.move})
            own = _position(played, choice, stored.deal.chips, game.names)
            return replace(own, mistake=mistake, mistakes=len(waiting), played=choice.card)
    while True:
        await sender.pause()
        if fresh := _fresh_position(sender.server.randomness.fresh(), request.idea):
            return fresh


async def solved(sender: Sender, request: requests.Solved) -> None:
    game = request.mistake.game
    notes = await sender.read(practice_rows.notes, game, sender.player.record)
    for each in notes.mistakes:
        if each.at == request.mistake:
            each.solved = True
            practice_rows.keep(sender.server.outbox, game, sender.player.record, notes)


async def ideas(sender: Sender, request: requests.Ideas) -> events.Ideas:
    made = await _mistakes(sender)
    missed = []
    for idea in get_args(Idea):
        costs = [each.cost for each, _game in made if each.idea == idea]
        missed.append(events.Missed(idea, len(costs), round(sum(costs), 2)))
    return events.Ideas(sorted(missed, key=lambda each: -each.cost))


async def _mistakes(sender: Sender) -> list[tuple[Mistake, GameToPractise]]:
    made = []
    for game in await sender.read(practice_rows.to_practise, sender.player.record, _GAMES_SEARCHED):
        found = await mistakes_in(
            sender, game.game, game.rules, game.rounds, game.attendance, game.notes
        )
        made += [(each, game) for each in found]
    return made


def _fresh_position(rng: Random, idea: Idea | None) -> events.Position | None:
    """Play a round, and take a choice from it in which every card but one is a clear mistake."""
    game = Game(STANDARD, dealer=rng.randrange(STANDARD.players))
    chips = list(game.face_up.chips)
    game.deal(rng.sample(deck_of(STANDARD.deck), STANDARD.deck))
    while game.in_play:
        game.move(steady(game.view(game.seat), rng) if game.playable() else None)
    judged = advice.judge(game.face_up, game.hands, range(len(game.face_up.moves)))
    if clear := [each for each in judged if _is_clear(each, idea)]:
        # The more cards fit, the less a guess will do.
        (choice,) = rng.choices(clear, [len(each.worths) ** 2 for each in clear])
        return _position(game, choice, chips, [])
    return None


def _is_clear(choice: Judged, idea: Idea | None) -> bool:
    _best, second, *_ = sorted(choice.worths, key=choice.worths.__getitem__, reverse=True)
    leads = -choice.worths[second] >= 2 * advice.mistake_threshold(choice.rules)
    return leads and idea in (None, choice.idea(second))


def _position(game: Game, choice: Judged, chips: list[int], names: list[str]) -> events.Position:
    """Build it from what the seat could see, so that no other hand is in it."""
    rules = choice.rules
    return events.Position(
        rules=rules,
        seat=choice.seat,
        dealer=game.face_up.dealer,
        hand=choice.hand,
        moves=game.face_up.moves[: choice.move],
        chips=chips,
        names=names or list(BOT_NAMES[: rules.players]),
        worths=choice.worths,
        noise=advice.mistake_threshold(rules),
    )


async def mistakes_in(
    sender: Sender, game: int, rules: Rules, rounds: int, attendance: Attendance, notes: Notes
) -> list[Mistake]:
    """Bring the notes of a game up to date, and return the mistakes in its last rounds."""
    too_early = max(0, rounds - events.ROUNDS_SEARCHED)
    mistakes = [each for each in notes.mistakes if each.at.round > too_early]
    if notes.rounds >= rounds:
        return mistakes
    searched = max(notes.rounds, too_early)
    found = await sender.read(games.rounds, game, searched, rounds - searched)
    for number, stored in enumerate(found):
        if number % _ROUNDS_A_SLICE == 0:
            await sender.pause()
        round = stored.deal.number
        for choice in own_choices(rules, stored, attendance.seat_in(round)):
            if choice.is_mistake and (idea := choice.idea(choice.card)):
                at = [events.PastChoice(game, round, it.move) for it in (choice, *choice.repeats)]
                solved = notes.unsolved is not None and set(at).isdisjoint(notes.unsolved)
                mistakes.append(Mistake(at[0], idea, choice.cost, solved))
    practice_rows.keep(sender.server.outbox, game, sender.player.record, Notes(rounds, mistakes))
    return mistakes


def own_choices(rules: Rules, stored: StoredRound, seat: int | None) -> list[Judged]:
    """Judge the choices that a person made from a seat, if the round was finished."""
    with reading():
        game = replay(rules, stored.deal, stored.moves)
    own = {number for number in stored.by_people if game.face_up.moves[number].seat == seat}
    return [] if game.in_play else advice.judge(game.face_up, game.hands, own)
