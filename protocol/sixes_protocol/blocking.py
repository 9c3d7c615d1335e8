"""The blocking rule: open the way to your own cards, and keep it shut to other people's.

`steady` plays by it.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from sixes_protocol.cards import Card
from sixes_protocol.columns import runs
from sixes_protocol.rules import Rules


class Behind(NamedTuple):
    """Other people's cards that wait behind one card."""

    needed: int  # These have to be played before one of our own can be.
    spare: int  # None of ours lies beyond these.

    @property
    def score(self) -> int:
        return 2 * self.needed - self.spare


def behind(rules: Rules, hand: Container[Card], card: Card) -> Behind:
    needed = spare = 0
    for run in runs(rules.deck, rules.start)[card]:
        ours_beyond = False
        for waiting in reversed(run):
            if waiting in hand:
                ours_beyond = True
            elif ours_beyond:
                needed += 1
            else:
                spare += 1
    return Behind(needed, spare)


def best_cards(rules: Rules, hand: Container[Card], playable: Sequence[Card]) -> list[Card]:
    """Return the playable cards that share the highest score, in the order given."""
    if len(playable) == 1:
        return list(playable)
    scores = [behind(rules, hand, card).score for card in playable]
    best = max(scores)
    return [card for card, score in zip(playable, scores, strict=True) if score == best]
