"""Practice: the player's own mistakes until each is put right, and then fresh positions."""

from random import Random

from msgspec.structs import replace

from sixes_protocol import blocking, events, requests
from sixes_protocol.cards import deck_of
from sixes_protocol.rules import STANDARD
from sixes_protocol.values import BOT_NAMES
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.bots.levels import steady
from sixes_server.coach import practice_rows
from sixes_server.coach.handlers import review
from sixes_server.coach.practice_rows import GameToPractise
from sixes_server.engine.game import Game
from sixes_server.engine.replaying import replay
from sixes_server.sender import Sender
from sixes_server.store.outbox import as_json
from sixes_server.tables.game import games

_GAMES_SEARCHED = 20
_ROUNDS_SEARCHED = 40  # The last so many rounds of each game are searched.
_KEEP = """
    UPDATE ledger SET mistakes = :mistakes
    WHERE rowid IN (SELECT row FROM records WHERE game = :game AND player = :player)
"""


async def position(sender: Sender, request: requests.Practise) -> events.Position:
    waiting: dict[events.PastChoice, GameToPractise] = {}
    for game in await sender.read(practice_rows.to_practise, sender.player.record, _GAMES_SEARCHED):
        mistakes = await _search(sender, game) if game.mistakes is None else game.mistakes
        waiting |= dict.fromkeys(mistakes, game)
    # The latest comes first. One that was got wrong comes again when the rest have had a turn.
    after = request.after
    for mistake in sorted(waiting, key=lambda it: (after is None or it < after, it), reverse=True):
        game = waiting[mistake]
        # There is none if the game has been pruned this moment.
        for stored in await sender.read(games.rounds, game.game, mistake.round - 1, 1):
            played = replay(game.rules, stored.deal, stored.moves)
            (choice,) = advice.judge(played.face_up, played.hands, {mistake.move})
            own = _position(played, choice, stored.deal.chips, game.names)
            return replace(own, mistake=mistake, mistakes=len(waiting))
    while True:
        await sender.pause()
        if fresh := _fresh_position(sender.server.randomness.fresh()):
            return fresh


async def solved(sender: Sender, request: requests.Solved) -> None:
    for game in await sender.read(practice_rows.to_practise, sender.player.record, _GAMES_SEARCHED):
        if game.mistakes and request.mistake in game.mistakes:
            _keep(sender, game, [each for each in game.mistakes if each != request.mistake])


def _keep(sender: Sender, game: GameToPractise, mistakes: list[events.PastChoice]) -> None:
    player = sender.player.record
    sender.server.outbox.write(_KEEP, game=game.game, player=player, mistakes=as_json(mistakes))


async def _search(sender: Sender, game: GameToPractise) -> list[events.PastChoice]:
    """Find a game's mistakes that had one clearly best card, and store where they are."""
    rounds = review.last_rounds(game.rounds, _ROUNDS_SEARCHED)
    found = await review.mistakes_in(sender, game.game, game.rules, game.attendance, rounds)
    # A card that was overlooked for several turns is one lesson, so its worst turn is kept.
    by_card = {
        (round, *each.good_cards): events.PastChoice(game.game, round, each.move)
        for round, each in sorted(found, key=lambda mistake: mistake[1].loss)
        if len(each.good_cards) == 1
    }
    mistakes = sorted(by_card.values())
    _keep(sender, game, mistakes)
    return mistakes


def _fresh_position(rng: Random) -> events.Position | None:
    """Play a round, and take a choice from it whose best card is clear and can be explained."""
    game = Game(STANDARD, dealer=rng.randrange(STANDARD.players))
    chips = list(game.face_up.chips)
    game.deal(rng.sample(deck_of(STANDARD.deck), STANDARD.deck))
    while game.in_play:
        game.move(steady(game.view(game.seat), rng) if game.playable() else None)
    judged = advice.judge(game.face_up, game.hands, range(len(game.face_up.moves)))
    if clear := [each for each in judged if _is_clear(each)]:
        # The more cards fit, the less a guess will do.
        (choice,) = rng.choices(clear, [len(each.worths) ** 2 for each in clear])
        return _position(game, choice, chips, [])
    return None


def _is_clear(choice: Judged) -> bool:
    best, second, *_ = sorted(choice.worths, key=choice.worths.__getitem__, reverse=True)
    leads = -choice.worths[second] >= 2 * advice.mistake_threshold(choice.rules)
    return leads and blocking.best_cards(choice.rules, choice.hand, list(choice.worths)) == [best]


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
