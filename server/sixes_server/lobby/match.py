"""One game at a table: the engine, with each deal, move and player journalled."""

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Refusal
from sixes_protocol.fair_deal import commitment_to, shuffled
from sixes_protocol.requests import Level
from sixes_server.bots.levels import LEVELS, steadiest
from sixes_server.engine.game import Game
from sixes_server.engine.replay import deal_next, replay
from sixes_server.lobby import lesson
from sixes_server.lobby.house import House
from sixes_server.lobby.players import Player
from sixes_server.store import facts

Audience = dict[Player, int | None]


class Match:
    __slots__ = ("_dealt", "_house", "_lesson", "_present", "game", "history", "id", "result")

    _dealt: facts.RoundDealt

    def __init__(self, house: House, setup: facts.Setup, id: int, game: Game) -> None:
        self._house, self._lesson, self.id, self.game = house, setup.lesson, id, game
        self._present: Audience = {}
        self.history: list[list[int]] = []
        self.result: events.GameOver | None = None

    @classmethod
    def begin(cls, house: House, code: str, setup: facts.Setup, dealer: int) -> "Match":
        match = cls(house, setup, next(house.ids), Game(setup.rules, dealer))
        house.outbox.facts.append(facts.GameBegun(match.id, code, setup.rules, setup.private))
        return match

    @classmethod
    def restore(
        cls, house: House, setup: facts.Setup, saved: facts.GameSoFar, present: Audience
    ) -> "Match":
        game = replay(setup.rules, saved.dealt.deal, saved.moves)
        match = cls(house, setup, saved.dealt.game, game)
        match._dealt, match.history, match.result = saved.dealt, saved.history, saved.result
        match._present = {} if setup.lesson else present
        if round_over := game.round_over():
            match.history.append(round_over.chips)
        return match

    def deal(self, secret: str, contributions: list[str | None], turn: int) -> None:
        size = self.game.face_up.rules.deck
        deck = lesson.DECK if self._lesson else shuffled(size, secret, contributions)
        deal = deal_next(self.game, secret, contributions, deck)
        self._dealt = facts.RoundDealt(next(self._house.ids), self.id, deal, turn)
        self._house.outbox.facts.append(self._dealt)

    def proof(self) -> events.Deal | None:
        """What lets a client check this round's deal. The secret stays out until it has ended."""
        if self._lesson:
            return None
        dealt = self._dealt.deal
        secret = None if self.game.face_up.in_play else dealt.secret
        return events.Deal(commitment_to(dealt.secret), dealt.contributions, secret)

    def bot_move(self, level: Level) -> Card | None:
        view = self.game.view(self.game.seat)
        if not view.playable:
            return None
        return steadiest(view) if self._lesson else LEVELS[level](view, self._house.whim)

    def move(self, card: Card | None, by_bot: bool, turn: int) -> events.Played | events.Passed:
        """`turn` is the number of the one that follows."""
        move, journal = self._move(card), self._house.outbox.facts
        self._house.tally["moves"] += 1
        journal.append(facts.MoveMade(self._dealt.round, card, by_bot, turn))
        if not self.game.hands[move.seat]:
            winners = (player for player, seat in self._present.items() if seat == move.seat)
            journal.extend(facts.RoundWon(self.id, player.id) for player in winners)
        return events.Played(move.seat, card) if card else events.Passed(move.seat, move.paid)

    def take_attendance(self, present: Audience) -> None:
        if self._lesson or present == self._present:
            return
        journal, round = self._house.outbox.facts, self.game.face_up.round
        for player, seat in self._present.items():
            if seat is not None and present.get(player) != seat:
                journal.append(facts.SeatLeft(self.id, player.id, round))
        for player, seat in present.items() - self._present.items():
            journal.append(facts.Attended(self.id, player.id, seat, round))
        self._present = present

    def finish(self, names: list[str]) -> events.GameOver:
        game = self.game.face_up
        self.result = events.GameOver(game.leaders, list(game.chips), names)
        seated = ((player, seat) for player, seat in self._present.items() if seat is not None)
        places = {player.id: game.place_of(seat) for player, seat in seated}
        self._house.outbox.facts.append(facts.GameEnded(self.id, self.result, places))
        self._present = {}
        return self.result

    def _move(self, card: Card | None) -> events.Move:
        outcome = self.game.move(card)
        if isinstance(outcome, Refusal):
            raise outcome
        if outcome.round_over:
            self.history.append(outcome.round_over.chips)
        return outcome.move
