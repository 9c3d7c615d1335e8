"""One game at a table: the engine, with each deal and move journalled."""

from sixes_protocol import events
from sixes_protocol.cards import Card, deck_of
from sixes_protocol.rules import Rules
from sixes_server.engine.game import Game
from sixes_server.lobby.house import House
from sixes_server.store import facts


class Match:
    __slots__ = ("game", "history", "house", "id", "result", "round_id")

    def __init__(self, house: House, id: int, game: Game) -> None:
        self.house, self.id, self.game = house, id, game
        self.round_id = 0
        self.history: list[list[int]] = []
        self.result: events.GameOver | None = None

    @classmethod
    def begin(cls, house: House, code: str, setup: facts.Setup, dealer: int) -> "Match":
        match = cls(house, next(house.ids), Game(setup.rules, dealer))
        house.outbox.facts.append(facts.GameBegun(match.id, code, setup.rules, setup.private))
        return match

    @classmethod
    def restore(cls, house: House, rules: Rules, saved: facts.SavedGame) -> "Match":
        dealt = saved.dealt
        if sorted(dealt.deck) != sorted(deck_of(rules.deck)):
            raise ValueError("a stored deal is not one deck")
        if sum(dealt.chips) != rules.chips * rules.players:
            raise ValueError("stored chips do not add up")
        match = cls(house, dealt.game, Game(rules, dealt.dealer, dealt.chips, dealt.number - 1))
        match.round_id, match.history, match.result = dealt.round, saved.history, saved.result
        match.game.deal(dealt.deck)
        for card in saved.moves:
            match.game.check(card)
            match._move(card)
        return match

    def deal(self, turn: int) -> None:
        face_up = self.game.face_up
        deck = deck_of(face_up.rules.deck)
        self.house.chance.shuffle(deck)
        chips = list(face_up.chips)
        self.game.deal(deck)
        self.round_id = next(self.house.ids)
        self.house.outbox.facts.append(
            facts.RoundDealt(
                self.round_id, self.id, face_up.round, face_up.dealer, chips, deck, turn
            )
        )

    def move(self, card: Card | None, next_turn: int) -> events.Played | events.Passed:
        move = self._move(card)
        self.house.outbox.facts.append(facts.MoveMade(self.round_id, card, next_turn))
        return events.Played(move.seat, card) if card else events.Passed(move.seat, move.paid)

    def finish(self, names: list[str]) -> events.GameOver:
        face_up = self.game.face_up
        self.result = events.GameOver(face_up.leaders, list(face_up.chips), names)
        self.house.outbox.facts.append(facts.GameEnded(self.id, self.result))
        return self.result

    def _move(self, card: Card | None) -> events.Move:
        move = self.game.move(card)
        if not self.game.hands[move.seat]:
            self.history.append(list(self.game.face_up.chips))
        return move
