"""A finished round with the moves in it that are to be judged, in a form that is small."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from sixes_protocol.cards import Card
from sixes_protocol.events import Move
from sixes_protocol.face_up import FaceUp


class PlayedRound(Struct, frozen=True, array_like=True):
    opener: int
    antes: int
    turns: str  # Each is a card, or for a pass the chips that it cost. Spaces stand between them.
    left: list[str]  # These are the cards that each seat never played.
    wanted: list[int]

    @classmethod
    def of(
        cls, game: FaceUp, left: Sequence[Sequence[Card]], wanted: Iterable[int]
    ) -> "PlayedRound":
        return cls(
            opener=game.moves[0].seat if game.moves else 0,
            antes=sum(game.antes),
            turns=" ".join([move.card or str(move.paid) for move in game.moves]),
            left=[" ".join(hand) for hand in left],
            wanted=sorted(wanted),
        )

    def moves(self) -> list[Move]:
        moves = []
        for number, turn in enumerate(self.turns.split(), self.opener):
            seat = number % len(self.left)
            moves.append(Move(seat, None, int(turn)) if turn.isdigit() else Move(seat, turn))
        return moves
