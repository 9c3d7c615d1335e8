"""The built-in bots. Each is asked only when it has a card that fits."""

from collections.abc import Callable
from math import inf
from random import Random

from sixes_protocol import blocking
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card

Bot = Callable[[BotView, Random], Card]


def easy(view: BotView, rng: Random) -> Card:
    return rng.choice(view.playable)


def steady(view: BotView, rng: Random) -> Card:
    """Play by the blocking rule, and break a tie at random."""
    return rng.choice(blocking.best_cards(view.rules, view.hand, view.playable))


def steadiest(view: BotView) -> Card:
    """Play by the blocking rule, and break a tie by the order of the deck."""
    return blocking.best_cards(view.rules, view.hand, view.playable)[0]


def expert(view: BotView, rng: Random | None = None) -> Card:
    """Play the card that the network values most."""
    found = worths(view)
    return max(found, key=found.__getitem__) if found else view.playable[0]


def worths(view: BotView, doubted: float = inf) -> dict[Card, float]:
    """Return each playable card's worth in chips against the best, if there is a choice."""
    if len(view.playable) < 2:
        return {}
    from sixes_server.bots import network  # NumPy is slow to import.

    return network.worths(view, doubted)


LEVELS: dict[str, Bot] = {"easy": easy, "steady": steady, "expert": expert}
