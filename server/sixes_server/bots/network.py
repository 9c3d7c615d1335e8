"""What each playable card is worth, in chips, by a small network that sees one seat's view.

For each card, the network guesses three outcomes of the rest of the round:

- the chips gained from passes that are still to come, less those paid for them;
- the chance of winning the round, and so the pot that is there now;
- the cards left to the others in a win, less one's own in a loss.

The second times the pot, and the third times the penalty, are chips too. So one set of weights
serves any ante and any penalty. The suits share every layer. tools/training/ makes the weights.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import inf

import numpy as np
from numpy.typing import NDArray

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.rules import Rules
from sixes_server.bots.positions import PLACES, Bits, Layout, Position, layout_of

Floats = NDArray[np.float32]


def worths(view: BotView, doubted: float = inf) -> dict[Card, float]:
    return weigh(view.rules, [(Position.of(view), view.playable)], doubted)[0]


def weigh(
    rules: Rules, choices: list[tuple[Position, list[Card]]], doubted: float
) -> list[dict[Card, float]]:
    """Return each playable card's worth against the best, which comes first and is therefore 0.

    Where a card loses as much as `doubted`, no loss is more than it is on what was certain.
    Many choices at once are far cheaper than one at a time.
    """
    number_of = layout_of(rules).number_of
    found = []
    doubts = []
    seen = _values(rules, [position for position, _cards in choices])
    for (position, cards), values in zip(choices, seen, strict=True):
        ranked = sorted(cards, key=lambda card: -values[number_of[card]])
        best = values[number_of[ranked[0]]]
        found.append({card: values[number_of[card]] - best for card in ranked})
        if found[-1][ranked[-1]] <= -doubted:
            doubts.append((position.for_certain(), found[-1]))
    certain = _values(rules, [position for position, _worths in doubts])
    for (_position, worths), values in zip(doubts, certain, strict=True):
        best = values[number_of[next(iter(worths))]]
        for card, worth in worths.items():
            worths[card] = max(worth, values[number_of[card]] - best)
    return found


def _values(rules: Rules, positions: Sequence[Position]) -> list[list[float]]:
    """Return the chips that each card of the deck would bring, for each position."""
    if not positions:
        return []
    layout = layout_of(rules)
    suits = layout.suit_inputs(np.array([each.planes for each in positions], np.uint64))
    table = layout.table_inputs(np.array([each.held for each in positions], np.uint8))
    pots = np.array([each.pot for each in positions], np.float32)
    values: list[list[float]] = in_chips(outcomes(layout, suits, table), pots, rules).tolist()
    return values


def in_chips(outcomes: Floats, pots: Floats, rules: Rules) -> Floats:
    """Turn (position, card, outcome) into (position, card) chips."""
    from_passes, win, from_cards_left = outcomes.transpose(2, 0, 1)
    chips: Floats = from_passes + pots[:, None] * win + rules.penalty * from_cards_left
    return chips


def outcomes(layout: Layout, suits: Bits, table: Bits) -> Floats:
    """Run the network, and return (position, card, outcome)."""
    count = len(suits)
    first = suits.reshape(4 * count, -1).astype(np.float32) @ _first_layer(layout)
    flow = first.reshape(count, 4, -1) + _layer("table", table.astype(np.float32))[:, None]
    flow = np.maximum(flow, 0)
    flow += np.maximum(_layer("second", flow), 0)
    for name in ("third", "fourth"):
        across = _layer(f"{name}_across", flow.sum(axis=1, keepdims=True) / 4)
        flow += np.maximum(_layer(name, flow) + across, 0)
    by_place = _layer("outcomes", flow).reshape(count, 4, PLACES, 3)
    return by_place[:, :, layout.places].reshape(count, -1, 3)


def _layer(name: str, before: Floats) -> Floats:
    # One flat matrix is several times faster than a stack of small ones.
    after = before.reshape(-1, before.shape[-1]) @ weights()[f"{name}.weight"]
    after += weights()[f"{name}.bias"]
    return after.reshape(*before.shape[:-1], -1)


@cache
def _first_layer(layout: Layout) -> Floats:
    return weights()["first.weight"][layout.inputs_in_use()]


@cache
def weights() -> dict[str, Floats]:
    """Load the weights, with each matrix turned so that inputs multiply it from the left."""
    with files(__package__).joinpath("expert.npz").open("rb") as file:
        saved = np.load(file, allow_pickle=False)
        return {name: np.ascontiguousarray(saved[name].T, np.float32) for name in saved.files}
