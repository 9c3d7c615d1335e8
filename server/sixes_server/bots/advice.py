"""Hints and judgements, from one seat's view. This is the one place that defines a mistake.

A mistake loses at least the threshold, both on all that was seen and on what was certain, and
misses one of the plain ideas. docs/reference/bots.md says how far that can be trusted.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from sixes_protocol import blocking, events, ideas
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.face_up import FaceUp
from sixes_protocol.rules import Rules
from sixes_server.bots import levels
from sixes_server.bots.accuracy import Accuracy
from sixes_server.bots.played_round import PlayedRound

_LEAST = 0.01  # Worths are rounded to this.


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
    repeats: tuple["Judged", ...] = ()  # These other turns made the same mistake.
    is_repeat: bool = False

    @property
    def best(self) -> Card:
        return max(self.worths, key=self.worths.__getitem__)

    @property
    def loss(self) -> float:
        return abs(self.worths[self.card])

    @property
    def cost(self) -> float:
        return round(self.loss + sum(each.loss for each in self.repeats), 2)

    @property
    def good_cards(self) -> list[Card]:
        least = -mistake_threshold(self.rules)
        return [card for card, worth in self.worths.items() if worth > least]

    @property
    def is_mistake(self) -> bool:
        return self.loss >= mistake_threshold(self.rules) and not self.is_repeat

    def idea(self, card: Card) -> ideas.Idea | None:
        best = ideas.effect(self.rules, self.hand, self.best)
        return ideas.missed(best, ideas.effect(self.rules, self.hand, card))

    def grade(self) -> Accuracy:
        """Return the accuracy of this one choice."""
        good = self.good_cards
        by_rule = good
        if len(good) < len(self.worths):
            by_rule = blocking.best_cards(self.rules, self.hand, list(self.worths))
        careful = sum(card in good for card in by_rule) / len(by_rule)
        careless = len(good) / len(self.worths)
        return Accuracy(1, self.loss, self.loss**2, 1, int(not self.is_mistake), careful, careless)


def hint(turn: int, view: BotView) -> events.Hint:
    if not (found := levels.worths(view, _doubted(view.rules))):
        return events.Hint(turn, view.playable[0])
    found = _explicable(view.rules, view.hand, found)
    return events.Hint(turn, max(found, key=found.__getitem__), found)


def judge(game: FaceUp, left: Sequence[Sequence[Card]], wanted: Collection[int]) -> list[Judged]:
    """Judge the real choices among those moves of a round, given the cards that were left over.

    Each is judged on what its seat could see before making it.
    """
    return judge_rounds(game.rules, [PlayedRound.of(game, left, wanted)])[0]


def judge_rounds(rules: Rules, rounds: Sequence[PlayedRound]) -> list[list[Judged]]:
    if not any(each.wanted for each in rounds):
        return [[] for _ in rounds]
    from sixes_server.bots import network  # NumPy is slow to import.

    choices = [list(network.choices_in(rules, each)) for each in rounds]
    asked = [(it.position, it.playable) for each in choices for it in each]
    found = iter(network.weigh(rules, asked, _doubted(rules)))
    judged = []
    for each in choices:
        turns = [
            Judged(rules, number, seat, hand, card, _explicable(rules, hand, next(found)))
            for number, seat, hand, card, *_ in each
        ]
        judged.append(_one_for_each_plan(turns))
    return judged


def _doubted(rules: Rules) -> float:
    """Return a loss below any that is rounded up to the threshold."""
    return mistake_threshold(rules) - _LEAST


def _explicable(rules: Rules, hand: list[Card], found: dict[Card, float]) -> dict[Card, float]:
    """Round the worths. Only the best is 0, and a loss with no reason stays below the threshold."""
    best, *others = found
    worths = {best: 0.0}
    most = round(_doubted(rules), 2)
    for card in others:
        loss = max(_LEAST, round(-found[card], 2))
        if loss > most and not ideas.missed(
            ideas.effect(rules, hand, best), ideas.effect(rules, hand, card)
        ):
            loss = most
        worths[card] = -loss
    return worths


def _one_for_each_plan(turns: list[Judged]) -> list[Judged]:
    """Of the turns that wrongly left one card unplayed, call only the costliest a mistake."""
    judged = {each.move: each for each in turns}
    mistakes = sorted([each for each in turns if each.is_mistake], key=lambda each: -each.loss)
    while mistakes:
        worst, *rest = mistakes
        repeats = tuple(each for each in rest if worst.best in each.good_cards)
        mistakes = [each for each in rest if each not in repeats]
        judged[worst.move] = worst._replace(repeats=repeats)
        judged |= {each.move: each._replace(is_repeat=True) for each in repeats}
    return list(judged.values())
