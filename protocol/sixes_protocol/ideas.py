"""The ideas that make one card plainly better than another, as facts of one hand.

The server calls a card a mistake only if it misses one, and the client puts the facts into words.
"""

from collections.abc import Container
from typing import Literal, NamedTuple

from sixes_protocol.cards import Card
from sixes_protocol.columns import runs
from sixes_protocol.rules import Rules

Idea = Literal[
    "open",  # Open the way to your own cards before anyone else's.
    "shut",  # Do not start a suit for the others.
    "block",  # Hold back the longer run of other people's cards.
    "free",  # Play a card that helps nobody before one that does.
]


class Effect(NamedTuple):
    """What playing one card does."""

    goal: Card | None  # Of our cards behind it, this one waits for the most of other people's.
    gap: int  # That is how many it waits for.
    freed: int  # So many of other people's cards are in runs behind it that have none of ours.
    starts: bool  # It starts its suit.


def effect(rules: Rules, hand: Container[Card], card: Card) -> Effect:
    goal = None
    gap = freed = 0
    behind = runs(rules.deck, rules.start)[card]
    for run in behind:
        theirs = 0
        for waiting in run:
            if waiting not in hand:
                theirs += 1
            elif goal is None or theirs > gap:
                goal = waiting
                gap = theirs
        if theirs == len(run):
            freed += theirs
    return Effect(goal, gap, freed, starts=len(behind) == 2)


def missed(better: Effect, worse: Effect) -> Idea | None:
    """Return the idea that does most to put one card ahead of another, if any does."""
    opens = better.gap - worse.gap
    blocks = worse.freed - better.freed
    if opens > 0 and 2 * opens >= blocks:  # The blocking rule too counts a needed card as two.
        return "open"
    if blocks <= 0:
        return None
    if worse.starts:
        return "shut"
    return "block" if better.gap or better.freed else "free"
