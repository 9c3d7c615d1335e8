"""One game: the face-up rules, plus every hand."""

from collections.abc import Sequence

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.face_up import FaceUp
from sixes_protocol.rules import Rules
from sixes_protocol.view import View


class Game:
    __slots__ = ("face_up", "hands", "pot_won", "seat")

    def __init__(
        self, rules: Rules, dealer: int, chips: Sequence[int] = (), rounds_played: int = 0
    ) -> None:
        """A new game or, given the chips, one that is between two rounds."""
        chips = chips or [rules.chips] * rules.players
        self.face_up = FaceUp(rules, list(chips), dealer, rounds_played)
        self.hands: list[list[Card]] = [[] for _ in chips]
        self.seat = 0  # whose turn it is
        self.pot_won = 0

    def deal(self, deck: Sequence[Card]) -> None:
        face_up = self.face_up
        face_up.deal()
        self.hands = face_up.hands_from(deck)
        opening = face_up.rules.opening_card
        self.seat = next(seat for seat, hand in enumerate(self.hands) if opening in hand)

    def playable(self) -> list[Card]:
        return self.face_up.columns.playable(self.hands[self.seat])

    def check(self, card: Card | None) -> None:
        """Raise a Refusal unless the seat in turn may play this card or, with none, pass."""
        columns = self.face_up.columns
        if card is None:
            if self.playable():
                raise Refusal(Code.MUST_PLAY, "You hold a card that fits, so you may not pass.")
        elif card not in self.hands[self.seat]:
            raise Refusal(Code.NOT_IN_HAND, "You do not hold that card.")
        elif card not in columns.fits:
            raise Refusal(Code.ILLEGAL_CARD, "That card does not fit any column yet.")

    def move(self, card: Card | None) -> events.Move:
        """Make a move that `check` allows."""
        if card is not None:
            self.hands[self.seat].remove(card)
        self.pot_won = self.face_up.pot
        move = self.face_up.move(self.seat, card)
        self.seat = (self.seat + 1) % len(self.hands)
        return move

    def view(self, seat: int) -> View:
        """Built up from what that seat may see, never cut down from what the engine knows."""
        return View(self.face_up, seat, list(self.hands[seat]))

    def round_over(self) -> events.RoundOver | None:
        winner = self.face_up.round_winner
        if winner is None:
            return None
        hands = [list(hand) for hand in self.hands]
        return events.RoundOver(winner, self.pot_won, list(self.face_up.chips), hands)
