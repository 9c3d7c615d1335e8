"""One game: the face-up rules, plus every hand."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace

from msgspec import Struct

from sixes_protocol import events
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card, deck_of
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.face_up import FaceUp
from sixes_protocol.fair_deal import commitment_to
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import PASS, SavedRound


class Outcome(Struct, frozen=True):
    """What came of a move."""

    move: events.Move
    round_over: events.RoundOver | None = None
    game_over: bool = False  # Sudden death can end the game without ending its round.


class Game:
    __slots__ = ("_pot_won", "face_up", "hands", "in_play", "seat")

    def __init__(
        self, rules: Rules, dealer: int, chips: Sequence[int] = (), rounds_played: int = 0
    ) -> None:
        """Begin a new game or, given the chips, one that is between two rounds."""
        chips = chips or [rules.chips] * rules.players
        self.face_up = FaceUp(rules, list(chips), dealer, rounds_played)
        self.hands: list[list[Card]] = [[] for _ in chips]
        self.seat = 0  # It is this seat's turn.
        self.in_play = False  # `face_up` knows this too, but each move asks several times.
        self._pot_won = 0

    def deal(self, deck: Sequence[Card]) -> None:
        face_up = self.face_up
        face_up.deal()
        self.hands = face_up.hands_from(deck)
        opening = face_up.rules.opening_card
        self.seat = next(seat for seat, hand in enumerate(self.hands) if opening in hand)
        self.in_play = face_up.in_play

    def playable(self) -> list[Card]:
        return self.face_up.columns.playable(self.hands[self.seat])

    def refusal_of(self, card: Card | None) -> Refusal | None:
        """Return why the seat in turn may not play this card, if it may not. No card is a pass."""
        if not self.in_play:
            return Refusal(Code.NOT_YOUR_TURN, "No round is being played.")
        if card is None:
            if self.playable():
                return Refusal(Code.MUST_PLAY, "You hold a card that fits, so you may not pass.")
        elif card not in self.hands[self.seat]:
            return Refusal(Code.NOT_IN_HAND, "You do not hold that card.")
        elif card not in self.face_up.columns.fits:
            return Refusal(Code.ILLEGAL_CARD, "That card does not fit any column yet.")
        return None

    def move(self, card: Card | None) -> Outcome | Refusal:
        """Play a card for the seat in turn or, with none, pass. A refusal changes nothing."""
        if refusal := self.refusal_of(card):
            return refusal
        face_up = self.face_up
        hand = self.hands[self.seat]
        if card is not None:
            hand.remove(card)
        self._pot_won = face_up.pot
        move = face_up.move(self.seat, card)
        self.seat = (self.seat + 1) % len(self.hands)
        if card is not None and hand:  # No chip has moved, so nothing has ended.
            return Outcome(move)
        outcome = Outcome(move, self.round_over(), face_up.over)
        self.in_play = not (outcome.round_over or outcome.game_over)
        return outcome

    def round_over(self) -> events.RoundOver | None:
        winner = self.face_up.round_winner
        if winner is None:
            return None
        hands = [list(hand) for hand in self.hands]
        return events.RoundOver(winner, self._pot_won, list(self.face_up.chips), hands)

    def view(self, seat: int) -> BotView:
        """Build a seat's view from what it may see. A view is never cut down from more."""
        return BotView.of(self.face_up, seat, self.hands[seat])

    def copy(self) -> "Game":
        """Return a game that shares nothing that a move can change."""
        twin = copy(self)
        face_up = self.face_up
        twin.hands = [list(hand) for hand in self.hands]
        twin.face_up = replace(
            face_up, chips=list(face_up.chips), cards=list(face_up.cards), moves=list(face_up.moves)
        )
        return twin


class Deal(Struct, frozen=True):
    number: int  # Rounds are counted from 1.
    dealer: int
    chips: list[int]  # These are from before any ante.
    secret: str
    contributions: list[str | None]
    deck: list[Card]


def deal_next(game: Game, secret: str, contributions: list[str | None], deck: list[Card]) -> Deal:
    """Begin the game's next round, and return what it takes to begin that round again."""
    chips = list(game.face_up.chips)
    game.deal(deck)
    return Deal(game.face_up.round, game.face_up.dealer, chips, secret, contributions, deck)


def replay(rules: Rules, deal: Deal, moves: Iterable[Card | None] = ()) -> Game:
    """Play a stored round again.

    Raises ValueError unless it is a possible round, or the beginning of one.
    """
    if sorted(deal.deck) != sorted(deck_of(rules.deck)):
        raise ValueError("a stored deal is not one deck")
    if sum(deal.chips) != rules.chips * rules.players:
        raise ValueError("stored chips do not add up")
    game = Game(rules, deal.dealer, deal.chips, deal.number - 1)
    game.deal(deal.deck)
    for card in moves:
        if isinstance(game.move(card), Refusal):
            raise ValueError("a stored move is against the rules")
    return game


def saved_round(rules: Rules, deal: Deal, moves: Sequence[Card | None]) -> SavedRound:
    end = replay(rules, deal, moves)
    return SavedRound(
        number=deal.number,
        dealer=deal.dealer,
        commitment=commitment_to(deal.secret),
        secret=deal.secret,
        contributions=deal.contributions,
        chips_before=deal.chips,
        hands=[" ".join(hand) for hand in end.face_up.hands_from(deal.deck)],
        moves=" ".join(card or PASS for card in moves),
        left=[" ".join(hand) for hand in end.hands],
        chips_after=end.face_up.chips,
    )
