"""The parts of a scene that the table, a review and a puzzle share."""

from collections.abc import Sequence
from functools import cache

from sixes_client.core import words
from sixes_client.core.scenes import Board, Column, OpenHand, Seat
from sixes_client.text.language import _
from sixes_protocol.cards import RANKS, SUITS, Card
from sixes_protocol.face_up import FaceUp
from sixes_protocol.view import View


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


def seats(view: View) -> list[Seat]:
    return [_seat(view, seat) for seat in range(view.rules.players)]


def _seat(view: View, seat: int) -> Seat:
    game = view.game
    sitter = view.sitters[seat]
    absent = sitter is not None and (sitter.away or seat in view.status.offline)
    last = next((move for move in game.moves[-len(game.chips) :] if move.seat == seat), None)
    return Seat(
        view.name(seat),
        game.chips[seat],
        game.cards[seat],
        tuple(words.tags(view, seat)),
        dealer=seat == game.dealer,
        absent=absent,
        absence=(_("away") if sitter and sitter.away else _("offline")) if absent else "",
        last_action=words.last_action(last) if last else "",
        passed=last is not None and last.card is None,
    )
