"""A round is its deal and its moves. Everything else about it is found by playing it again."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from sixes_protocol.cards import Card, deck_of
from sixes_protocol.errors import Refusal
from sixes_protocol.fair_deal import commitment_to
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import PASS, SavedRound
from sixes_server.engine.game import Game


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
