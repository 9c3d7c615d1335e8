"""Hints and judgements: what the best bot makes of one seat's view, and of nothing else."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from sixes_protocol import blocking, events
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card, in_order
from sixes_protocol.face_up import FaceUp
from sixes_protocol.rules import Rules
from sixes_server.bots.accuracy import Grade
from sixes_server.bots.levels import worths
from sixes_server.bots.played_round import PlayedRound


@cache
def mistake_threshold(rules: Rules) -> float:
    """Return the least loss, in chips, that is called a mistake. See docs/reference/bots.md."""
    return round(0.25 + 0.25 * rules.penalty + 0.05 * rules.ante, 2)


class Judged(NamedTuple):
    """A real choice that was made."""

    rules: Rules
    move: int  # It is counted from 0.
    seat: int
    hand: list[Card]
    card: Card
    worths: dict[Card, float]

    @property
    def loss(self) -> float:
        return abs(self.worths[self.card])

    @property
    def good_cards(self) -> list[Card]:
        least = -mistake_threshold(self.rules)
        return [card for card, worth in self.worths.items() if worth > least]

    @property
    def is_mistake(self) -> bool:
        return self.card not in self.good_cards

    def grade(self) -> Grade:
        good = self.good_cards
        careful = blocking.best_cards(self.rules, self.hand, list(self.worths))
        return Grade(
            self.loss,
            is_good=self.card in good,
            careful=sum(card in good for card in careful) / len(careful),
            careless=len(good) / len(self.worths),
        )


def hint(turn: int, view: BotView) -> events.Hint:
    found = worths(view)
    card = max(found, key=found.__getitem__) if found else view.playable[0]
    return events.Hint(turn, card, {each: round(worth, 2) for each, worth in found.items()})


def judge(game: FaceUp, left: Sequence[Sequence[Card]], wanted: Collection[int]) -> list[Judged]:
    """Judge the real choices among those moves of a round, given the cards that were left over.

    Each is judged on what its seat could see before making it.
    """
    return judge_rounds(game.rules, [PlayedRound.of(game, left, wanted)])[0]


def judge_rounds(rules: Rules, rounds: Sequence[PlayedRound]) -> list[list[Judged]]:
    if not any(each.wanted for each in rounds):
        return [[] for _ in rounds]
    from sixes_server.bots import network  # NumPy is slow to import.

    judged: list[list[Judged]] = []
    for choices in network.weigh_rounds(rules, rounds):
        judged.append([])
        for number, move, hand, found in choices:
            assert move.card is not None
            rounded = {card: round(worth, 2) for card, worth in found.items()}
            judged[-1].append(Judged(rules, number, move.seat, in_order(hand), move.card, rounded))
    return judged
