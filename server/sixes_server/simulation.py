"""The real engine, with no socket, clock or file. It is public: see docs/reference/bots.md."""

import random
from collections.abc import Mapping
from hashlib import sha256
from numbers import Integral
from typing import Self

import msgspec

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.errors import Refusal
from sixes_protocol.fair_deal import shuffled
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import SavedGame, to_file
from sixes_server.engine.game import Deal, Game, deal_next, saved_round

__all__ = ["Simulation"]

# `Integral` takes in NumPy's. `int` comes first, since that test is much the quicker.
_WHOLE_NUMBER = int, Integral


class Simulation:
    """One game, with its first round dealt. Each later round is dealt as the one before it ends.

    `rules` holds house rules by name. The same `seed` and moves give the same game; with no
    seed, one is drawn. Whatever is wrong raises ValueError, and changes nothing.
    """

    def __init__(
        self, rules: Mapping[str, object] | Rules | None = None, seed: int | str | None = None
    ) -> None:
        if not (seed is None or isinstance(seed, (*_WHOLE_NUMBER, str))):
            raise ValueError(f"A seed is a whole number or a string, not {seed!r}.")
        self._seed = random.getrandbits(128) if seed is None else seed
        self._game = Game(_checked(rules), dealer=0)
        self._earlier_rounds: tuple[tuple[Deal, list[Card | None]], ...] = ()
        self._deal = self._next_deal()

    @property
    def rules(self) -> Rules:
        return self._game.face_up.rules

    @property
    def over(self) -> bool:
        return not self._game.in_play  # There is no rest between rounds.

    @property
    def seat(self) -> int:
        """Whose turn it is, until the game is over."""
        return self._game.seat

    @property
    def round(self) -> int:
        """The number of the round, counted from 1."""
        return self._game.face_up.round

    @property
    def chips(self) -> list[int]:
        return list(self._game.face_up.chips)

    @property
    def winners(self) -> list[int]:
        """The seats that won or shared the game; none until it is over."""
        return self._game.face_up.leaders if self.over else []

    def view(self, seat: int) -> BotView:
        """Return what that seat may see, as a bot's `choose(view)` is handed it."""
        players = len(self._game.hands)
        if not (isinstance(seat, _WHOLE_NUMBER) and 0 <= seat < players):
            raise ValueError(f"There is no seat {seat!r}. Seats are 0 to {players - 1}.")
        return self._game.view(seat)

    def move(self, card: Card | None) -> None:
        """Play a card for the seat in turn or, with None, pass."""
        outcome = self._game.move(card)
        if isinstance(outcome, Refusal):
            raise ValueError(self._explain(outcome, card))
        if outcome.round_over and not outcome.game_over:
            self._earlier_rounds += (self._this_round(),)
            self._deal = self._next_deal()

    def copy(self) -> Self:
        """Return an independent game, with the same hands and the same deals to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=self._game.copy())
        return twin

    __copy__ = copy

    def saved_game(self) -> str:
        """Return the finished game as JSON, which `sixes verify` and `sixes replay` read."""
        if not self.over:
            raise ValueError("Only a finished game can be saved. Move until `over` is true.")
        rounds = *self._earlier_rounds, self._this_round()
        saved = SavedGame(
            table="simulation",
            ended=0,
            rules=self.rules,
            names=[f"Seat {seat}" for seat in range(self.rules.players)],
            winners=self.winners,
            chips=self.chips,
            rounds=[saved_round(self.rules, deal, moves) for deal, moves in rounds],
        )
        return to_file(saved).decode()

    def _next_deal(self) -> Deal:
        """Deal as a server does, so that the game can be verified.

        The secret comes from the seed.
        """
        secret = sha256(ascii(f"{self._seed} {self.round}").encode()).hexdigest()
        nobodys: list[str | None] = [None] * self.rules.players
        return deal_next(self._game, secret, nobodys, shuffled(self.rules.deck, secret, nobodys))

    def _this_round(self) -> tuple[Deal, list[Card | None]]:
        return self._deal, [move.card for move in self._game.face_up.moves]

    def _explain(self, refusal: Refusal, card: Card | None) -> str:
        if self.over:
            return "The game is over. Begin another Simulation."
        tried = "pass" if card is None else f"play {card!r}"
        playable = self._game.playable()
        instead = f"Play one of {playable}." if playable else "Pass, with None."
        return f"Seat {self.seat} cannot {tried}. {refusal.message} {instead}"


def _checked(rules: Mapping[str, object] | Rules | None) -> Rules:
    if isinstance(rules, Rules):  # A struct checks nothing when it is made.
        rules = msgspec.structs.asdict(rules)
    if not isinstance(rules, Mapping | None):
        raise ValueError(f'Rules are given by name, as in {{"chips": 5}}, not as {rules!r}.')
    given = dict(rules or {})
    known = Rules.__struct_fields__
    for name in given:
        if name not in known:
            raise ValueError(f"There is no house rule {name!r}. They are: {', '.join(known)}.")
    try:
        return msgspec.convert(given, Rules)
    except msgspec.ValidationError as fault:
        raise ValueError(f"A house rule is wrong in {given}: {fault}.") from None
