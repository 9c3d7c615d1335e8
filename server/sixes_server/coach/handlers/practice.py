"""Practice: the player's own mistakes until each is put right, and then fresh positions."""

from random import Random
from typing import get_args

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.cards import deck_of
from sixes_protocol.ideas import Idea
from sixes_protocol.rules import STANDARD
from sixes_protocol.values import BOT_NAMES
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.bots.levels import steady
from sixes_server.coach import practice_rows
from sixes_server.coach.handlers import searching
from sixes_server.coach.practice_rows import GameToPractise, Mistake
from sixes_server.engine.game import Game
from sixes_server.engine.replaying import replay
from sixes_server.sender import Sender
from sixes_server.tables.game import games

_GAMES_SEARCHED = 20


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
        found = await searching.mistakes_in(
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
