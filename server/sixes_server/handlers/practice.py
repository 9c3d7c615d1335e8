"""Practice: the player's own mistakes until each is put right, and then fresh positions."""

from collections.abc import Generator
from dataclasses import dataclass

from msgspec.structs import replace

from sixes_protocol import blocking, events, requests
from sixes_protocol.cards import deck_of
from sixes_protocol.rules import STANDARD
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.bots.levels import steady
from sixes_server.connections.connection import LongAnswer
from sixes_server.engine.game import Game
from sixes_server.engine.replaying import replay
from sixes_server.handlers import judging
from sixes_server.handlers.sender import Sender
from sixes_server.outbox import Outbox
from sixes_server.randomness import Randomness
from sixes_server.store import facts
from sixes_server.store.journal import Journal
from sixes_server.store.records import GameToPractise, Records
from sixes_server.table.seats.seating import BOT_NAMES

_GAMES_SEARCHED = 20
_ROUNDS_SEARCHED = 40  # The last so many rounds of each game are searched.


@dataclass(frozen=True)
class Practice:
    journal: Journal
    records: Records
    outbox: Outbox
    randomness: Randomness

    def position(self, sender: Sender, request: requests.Practise, now: float) -> LongAnswer:
        return LongAnswer(self._next_position(sender.player.id, request.after))

    def solved(self, sender: Sender, request: requests.Solved, now: float) -> None:
        for game in self.records.games_to_practise(sender.player.id, _GAMES_SEARCHED):
            if game.mistakes and request.mistake in game.mistakes:
                left = [each for each in game.mistakes if each != request.mistake]
                self.outbox.record(facts.MistakesLeft(game.game, sender.player.id, left))

    def _next_position(
        self, player: int, after: events.PastChoice | None
    ) -> Generator[None, None, events.Position]:
        waiting: dict[events.PastChoice, GameToPractise] = {}
        for game in self.records.games_to_practise(player, _GAMES_SEARCHED):
            mistakes = game.mistakes
            if mistakes is None:
                mistakes = yield from self._search(player, game)
            waiting |= dict.fromkeys(mistakes, game)
        # The latest comes first. One that was got wrong comes again when the rest have had a turn.
        in_turn = sorted(waiting, key=lambda it: (after is None or it < after, it), reverse=True)
        for mistake in in_turn:
            if position := self._own_position(waiting[mistake], mistake):
                return replace(position, mistake=mistake, mistakes=len(waiting))
            yield
        while (position := self._fresh_position()) is None:
            yield
        return position

    def _search(
        self, player: int, game: GameToPractise
    ) -> Generator[None, None, list[events.PastChoice]]:
        """Find a game's mistakes that had one clearly best card, and store where they are."""
        rounds = judging.last_rounds(game.rounds, _ROUNDS_SEARCHED)
        found = yield from judging.mistakes_in(
            self.journal, game.game, game.rules, game.attendance, rounds
        )
        # A card that was overlooked for several turns is one lesson, so its worst turn is kept.
        by_card = {
            (round, *each.good_cards): events.PastChoice(game.game, round, each.move)
            for round, each in sorted(found, key=lambda mistake: mistake[1].loss)
            if len(each.good_cards) == 1
        }
        mistakes = sorted(by_card.values())
        self.outbox.record(facts.MistakesLeft(game.game, player, mistakes))
        return mistakes

    def _own_position(
        self, game: GameToPractise, mistake: events.PastChoice
    ) -> events.Position | None:
        """Return None if the game has been pruned this moment."""
        for stored in self.journal.rounds(game.game, mistake.round - 1, 1):
            deal = stored.dealt.deal
            played = replay(game.rules, deal, stored.moves)
            (choice,) = advice.judge(played.face_up, played.hands, {mistake.move})
            return _position(played, choice, deal.chips, game.names)
        return None

    def _fresh_position(self) -> events.Position | None:
        """Play a round, and take a choice from it whose best card is clear and can be explained."""
        rng = self.randomness.fresh()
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
