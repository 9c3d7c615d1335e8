"""The four columns, and which cards fit them."""

from dataclasses import dataclass, field
from functools import cache

from sixes_protocol.cards import RANKS, SUITS, Card, in_order
from sixes_protocol.rules import Rules


@cache
def runs(deck: int, start: int) -> dict[Card, tuple[tuple[Card, ...], ...]]:
    """Map each card to the runs of cards that wait behind it, nearest first.

    A starting card has two runs, and any other has one.
    """
    ranks = RANKS[deck]
    middle = ranks.index(str(start))
    behind: dict[Card, tuple[tuple[Card, ...], ...]] = {}
    for suit in SUITS:
        cards = tuple(rank + suit for rank in ranks)
        down = cards[:middle][::-1]
        up = cards[middle + 1 :]
        behind[cards[middle]] = (down, up)
        for run in (down, up):
            for place, card in enumerate(run):
                behind[card] = (run[place + 1 :],)
    return behind


def waiting_behind(rules: Rules, card: Card) -> list[Card]:
    return [waiting for run in runs(rules.deck, rules.start)[card] for waiting in run]


@dataclass(slots=True)
class Columns:
    rules: Rules
    down: set[Card] = field(default_factory=set)
    fits: set[Card] = field(init=False)

    def __post_init__(self) -> None:
        self.fits = {self.rules.opening_card}

    def place(self, card: Card) -> None:
        """Put down a card that fits."""
        if not self.down:
            self.fits.update(f"{self.rules.start}{suit}" for suit in SUITS)
        self.fits.remove(card)
        self.down.add(card)
        for run in runs(self.rules.deck, self.rules.start)[card]:
            if run:
                self.fits.add(run[0])

    def playable(self, hand: list[Card]) -> list[Card]:
        fits = self.fits
        return [card for card in hand if card in fits]

    def needed_before(self, card: Card) -> Card:
        """Return the card that fits now, and must be played before this one can be."""
        for first in in_order(self.fits):
            if card in waiting_behind(self.rules, first):
                return first
        return self.rules.opening_card
