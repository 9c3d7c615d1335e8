"""Who has sat in each seat of a game, and how much of it they have played themselves."""

from msgspec import Struct

from sixes_protocol.events import Move
from sixes_protocol.values import Part


class Stint(Struct, omit_defaults=True):
    """One person's time in a seat. If the seat is given to someone else, it goes on as theirs."""

    player: int
    first_round: int
    # Each holder has a row in the ledger. This has its number, and the cards that they have played.
    cards: dict[int, int] = {}
    has_moved: bool = False
    stand_in_cards: int = 0
    rounds_won: int = 0
    last_round: int | None = None  # They left in this round.

    def count(self, move: Move, *, by_bot: bool, wins: bool) -> None:
        """Count a move from this seat.

        A pass is no card, because a client makes one with nobody there.
        """
        self.rounds_won += wins
        self.has_moved |= not by_bot
        if move.card and by_bot:
            self.stand_in_cards += 1
        elif move.card:
            self.cards[max(self.cards)] += 1

    @property
    def own_cards(self) -> int:
        return sum(self.cards.values())

    @property
    def is_mostly_a_bots(self) -> bool:
        return self.stand_in_cards > self.own_cards

    @property
    def credited(self) -> int:
        """The row that the game counts for: its holder played most, or else came last."""
        return max(self.cards, key=lambda number: (self.cards[number], number))

    def part(self, so_far: Part) -> Part:
        """Return how they took part. `so_far` is that of someone who has played and stayed."""
        if so_far != "played" and self.last_round is None:
            return so_far
        if not self.has_moved:
            return "absent"
        if self.last_round is not None:
            return "left"
        return "stood_in" if self.is_mostly_a_bots else so_far
