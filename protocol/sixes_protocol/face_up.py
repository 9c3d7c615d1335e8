"""The game as everyone can see it: whose turn it is, what is paid, and when it ends.

The server's engine adds every hand to this, and a seat's view adds one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sixes_protocol.cards import Card, deck_of, in_order
from sixes_protocol.columns import Columns
from sixes_protocol.events import Move
from sixes_protocol.rules import Rules


@dataclass(slots=True)
class FaceUp:
    rules: Rules
    chips: list[int]
    dealer: int
    round: int = 0
    pot: int = 0
    cards: list[int] = field(default_factory=list)  # Each seat holds this many.
    moves: list[Move] = field(default_factory=list)
    # What each seat paid to this round's deal. It is empty for someone who came in later.
    antes: tuple[int, ...] = field(default=(), compare=False)
    columns: Columns = field(init=False)

    def __post_init__(self) -> None:
        self.columns = Columns(self.rules)
        for move in self.moves:
            if move.card is not None:
                self.columns.place(move.card)

    @property
    def to_move(self) -> int | None:
        """The seat in turn. It is None before the opening, when only a hidden hand can tell."""
        return (self.moves[-1].seat + 1) % self.rules.players if self.moves else None

    @property
    def round_winner(self) -> int | None:
        if self.moves and self.cards[seat := self.moves[-1].seat] == 0:
            return seat
        return None

    @property
    def over(self) -> bool:
        if self.round_winner is None:
            return self.rules.sudden_death and 0 in self.chips
        return 0 in self.chips or self.round == self.rules.rounds

    @property
    def in_play(self) -> bool:
        """Whether someone has a move to make."""
        return self.round > 0 and self.round_winner is None and not self.over

    @property
    def leaders(self) -> list[int]:
        most = max(self.chips)
        return [seat for seat, chips in enumerate(self.chips) if chips == most]

    def place_of(self, seat: int) -> int:
        return 1 + sum(chips > self.chips[seat] for chips in self.chips)

    def hands_from(self, deck: Sequence[Card]) -> list[list[Card]]:
        """Deal a deck into hands, one card at a time, starting at the dealer's left."""
        players = self.rules.players
        firsts = [(seat - self.dealer - 1) % players for seat in range(players)]
        return [in_order(deck[first::players]) for first in firsts]

    def deal(self) -> None:
        if self.moves:
            self.dealer = self.moves[0].seat
        self.round += 1
        self.moves = []
        self.columns = Columns(self.rules)
        self.cards = [len(hand) for hand in self.hands_from(deck_of(self.rules.deck))]
        self.antes = tuple(self._pay(seat, self.rules.ante) for seat in range(self.rules.players))
        self.pot = sum(self.antes)

    def move(self, seat: int, card: Card | None) -> Move:
        """Make a move that the rules allow; no card is a pass."""
        if card is None:
            move = Move(seat, None, self._pay(seat, 1))
            self.pot += move.paid
        else:
            move = Move(seat, card, 0)
            self.columns.place(card)
            self.cards[seat] -= 1
            if self.cards[seat] == 0:
                self._settle(seat)
        self.moves.append(move)
        return move

    def _settle(self, winner: int) -> None:
        penalty = self.rules.penalty
        owed = sum(self._pay(seat, held * penalty) for seat, held in enumerate(self.cards))
        self.chips[winner] += self.pot + owed
        self.pot = 0

    def _pay(self, seat: int, owed: int) -> int:
        paid = min(owed, self.chips[seat])
        self.chips[seat] -= paid
        return paid
