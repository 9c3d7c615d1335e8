"""What each playable card is worth, in chips, by a small network that sees one seat's view.

For each card, the network guesses three outcomes of the rest of the round:

- the chips gained from passes that are still to come, less those paid for them;
- the chance of winning the round, and so the pot that is there now;
- the cards left to the others in a win, less one's own in a loss.

The second times the pot, and the third times the penalty, are chips too. So one set of weights
serves any ante and any penalty. The suits share every layer. tools/training/ makes the weights.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.events import Move
from sixes_protocol.rules import Rules
from sixes_server.bots.played_round import PlayedRound
from sixes_server.bots.positions import PLACES, Bits, Layout, Position, Watcher, layout_of

Floats = NDArray[np.float32]


class Weighed(NamedTuple):
    """A turn with two or more cards that fit."""

    number: int  # Moves are counted from 0.
    move: Move
    hand: list[Card]
    worths: dict[Card, float]


class _Choice(NamedTuple):
    number: int
    move: Move
    hand: list[Card]
    playable: list[Card]
    position: Position


def worths(view: BotView) -> dict[Card, float]:
    """Return each playable card's worth against the best, which is therefore 0."""
    watcher = Watcher(view.rules)
    for move in view.moves:
        watcher.see(move)
    position = watcher.position(view.seat, view.hand, view.cards, view.pot)
    (values,) = _values(view.rules, [position])
    return _against_the_best(view.rules, values, view.playable)


def weigh_rounds(rules: Rules, rounds: Sequence[PlayedRound]) -> list[list[Weighed]]:
    """Weigh each real choice among the wanted moves of each round.

    Each is weighed on its own seat's view, as by `worths`. Many at once are far cheaper.
    """
    choices = [list(_choices_in(rules, round)) for round in rounds]
    values = iter(_values(rules, [choice.position for round in choices for choice in round]))
    return [
        [
            Weighed(
                it.number, it.move, it.hand, _against_the_best(rules, next(values), it.playable)
            )
            for it in round
        ]
        for round in choices
    ]


def _choices_in(rules: Rules, round: PlayedRound) -> Iterator[_Choice]:
    moves = round.moves()
    wanted = set(round.wanted)
    hands = [hand.split() for hand in round.left]
    for move in moves:
        if move.card:
            hands[move.seat].append(move.card)
    watcher = Watcher(rules)
    pot = round.antes
    for number, move in enumerate(moves):
        hand = hands[move.seat]
        if move.card:
            if number in wanted and len(playable := watcher.playable(hand)) > 1:
                position = watcher.position(move.seat, hand, list(map(len, hands)), pot)
                yield _Choice(number, move, list(hand), playable, position)
            hand.remove(move.card)
        watcher.see(move)
        pot += move.paid


def _against_the_best(rules: Rules, values: list[float], cards: list[Card]) -> dict[Card, float]:
    number_of = layout_of(rules).number_of
    found = [values[number_of[card]] for card in cards]
    best = max(found)
    return {card: value - best for card, value in zip(cards, found, strict=True)}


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
