"""One choice to make again or to practise on, with the other hands hidden."""

from sixes_client.core import words
from sixes_client.core.state.review import Review
from sixes_protocol import events, requests
from sixes_protocol.cards import Card, in_order
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.face_up import FaceUp
from sixes_protocol.view import Sitter, View


class Puzzle:
    def __init__(
        self, position: events.Position, own_name: str, source: Review | requests.Practise
    ) -> None:
        """Set a position up. Raises InvalidGameData if it cannot be."""
        self.position = position
        self.view = _view_of(position, own_name)
        self.source = source
        self.chosen: Card | None = None
        # These count the whole sitting.
        self.number = 1
        self.answered = 0
        self.right = 0

    def follow(self, before: "Puzzle") -> None:
        self.number = before.number + 1
        self.answered = before.answered
        self.right = before.right

    @property
    def ranked(self) -> list[Card]:
        """The playable cards, best first."""
        return sorted(self.position.worths, key=self.position.worths.__getitem__, reverse=True)

    @property
    def is_right(self) -> bool:
        return self.chosen is not None and not self.is_mistake(self.chosen)

    def is_mistake(self, card: Card) -> bool:
        return -self.position.worths[card] >= self.position.noise

    def choose(self, card: Card) -> None:
        self.chosen = card
        self.answered += 1
        self.right += self.is_right


def _view_of(position: events.Position, own_name: str) -> View:
    """Play the round so far into a view, which refuses whatever is against the rules."""
    players = position.rules.players
    seat = position.seat
    if not len(position.chips) == len(position.names) == players > max(seat, position.dealer):
        raise InvalidGameData("impossible seats")
    game = FaceUp(position.rules, list(position.chips), position.dealer)
    game.deal()
    played = [move.card for move in position.moves if move.card and move.seat == seat]
    view = View(game, seat, in_order({*position.hand, *played}))
    view.sitters = [Sitter(words.past_name(name)) for name in position.names]
    view.sitters[seat] = Sitter(own_name)
    for move in position.moves:
        if move.card:
            view.apply(events.Played(move.seat, move.card))
        else:
            view.apply(events.Passed(move.seat, move.paid))
    view.apply(events.Turn(0, seat))
    is_choice = len(view.playable) > 1 and set(view.playable) == position.worths.keys()
    is_choice &= position.played in (None, *view.playable)
    if not is_choice or len(view.hand) != game.cards[seat]:
        raise InvalidGameData("impossible position")
    return view
