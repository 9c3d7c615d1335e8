"""What a bot's `choose(view)` is handed. It is public: see docs/reference/bots.md."""

from dataclasses import dataclass

from sixes_protocol.cards import Card
from sixes_protocol.columns import waiting_behind
from sixes_protocol.events import Move
from sixes_protocol.face_up import FaceUp
from sixes_protocol.rules import Rules


@dataclass(frozen=True, slots=True)
class BotView:
    """One hand, and what lies face up. It is a copy, so a bot cannot upset the game."""

    playable: list[Card]
    hand: list[Card]
    seat: int
    down: frozenset[Card]
    moves: tuple[Move, ...]
    cards: tuple[int, ...]
    chips: tuple[int, ...]
    pot: int
    round: int
    rules: Rules

    @classmethod
    def of(cls, game: FaceUp, seat: int, hand: list[Card]) -> "BotView":
        return cls(
            playable=game.columns.playable(hand),
            hand=list(hand),
            seat=seat,
            down=frozenset(game.columns.down),
            moves=tuple(game.moves),
            cards=tuple(game.cards),
            chips=tuple(game.chips),
            pot=game.pot,
            round=game.round,
            rules=game.rules,
        )

    def behind(self, card: Card) -> list[Card]:
        """Return the cards that wait behind this one in its suit."""
        return waiting_behind(self.rules, card)
