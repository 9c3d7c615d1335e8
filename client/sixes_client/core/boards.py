"""The parts of a scene that the table and a review share."""

from collections.abc import Sequence
from functools import cache

from sixes_client.core.scenes import Board, Column, OpenHand
from sixes_protocol.cards import RANKS, SUITS, Card
from sixes_protocol.face_up import FaceUp


@cache
def _places(deck: int) -> dict[str, tuple[Card, ...]]:
    return {suit: tuple(rank + suit for rank in RANKS[deck]) for suit in SUITS}


def board(game: FaceUp) -> Board:
    latest = next((move.card for move in reversed(game.moves) if move.card), None)
    columns = [
        Column(
            suit,
            cards,
            down=tuple(filter(game.columns.down.__contains__, cards)),
            fits=tuple(filter(game.columns.fits.__contains__, cards)),
            latest=latest if latest in cards else None,
        )
        for suit, cards in _places(game.rules.deck).items()
    ]
    return Board(columns, game.pot)


def open_hands(
    game: FaceUp, names: Sequence[str], hands: Sequence[list[Card]], chips_before: Sequence[int]
) -> list[OpenHand]:
    mover = game.moves[-1].seat if game.moves else None
    return [
        OpenHand(
            names[seat],
            chips,
            change=chips - chips_before[seat],
            cards=list(hands[seat]),
            won=seat == game.round_winner,
            moved_last=seat == mover,
        )
        for seat, chips in enumerate(game.chips)
    ]
