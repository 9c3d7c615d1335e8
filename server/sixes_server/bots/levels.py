"""The built-in bots. Each is asked only when it has a card that fits."""

from collections.abc import Callable
from random import Random

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.columns import runs
from sixes_protocol.rules import Rules

Bot = Callable[[BotView, Random], Card]


def easy(view: BotView, rng: Random) -> Card:
    return rng.choice(view.playable)


def steady(view: BotView, rng: Random) -> Card:
    """Open the way to your own cards, and keep it shut to other people's."""
    scores = {card: blocking_score(view, card) for card in view.playable}
    best = max(scores.values())
    return rng.choice([card for card, score in scores.items() if score == best])


def steadiest(view: BotView) -> Card:
    """Like `steady`, but the same card every time."""
    return max(view.playable, key=lambda card: blocking_score(view, card))


def blocking_score(view: BotView, card: Card) -> int:
    """Each card of others behind this one is worth 2 if one of ours lies beyond it, else -1."""
    score = 0
    for run in runs(view.rules.deck, view.rules.start)[card]:
        ours_beyond = False
        for waiting in reversed(run):
            if waiting in view.hand:
                ours_beyond = True
            else:
                score += 2 if ours_beyond else -1
    return score


def expert(view: BotView, rng: Random) -> Card:
    found = worths(view)
    return max(found, key=found.__getitem__) if found else steady(view, rng)


def can_judge(rules: Rules) -> bool:
    """Whether a round under these rules is the round that `expert` learned."""
    return not rules.changes().keys() - {"chips", "rounds", "sudden_death"}


def worths(view: BotView) -> dict[Card, float]:
    """Each playable card's worth in chips against the best; empty where there is no telling."""
    if len(view.playable) < 2 or not can_judge(view.rules):
        return {}
    from sixes_server.bots import network  # numpy is slow to import

    return network.worths(view)


LEVELS: dict[str, Bot] = {"easy": easy, "steady": steady, "expert": expert}
