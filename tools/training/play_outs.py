"""What really comes of each card that the learner could play, found by playing the round out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sixes_server.bots.network import Bits, Layout, Masks
from tools.training.rounds import Rounds, card_bits, cards_in

Floats = NDArray[np.float32]
Policy = Callable[[Rounds], Masks]

_ROUNDS_AT_ONCE = 8192  # These fit in a processor's cache.


@dataclass
class Choices:
    """Positions in which the learner has a choice. The first axis of each array is the position."""

    rounds: Rounds
    playable: Bits  # (position, card)
    outcomes: Floats  # (position, card, outcome), as `network.py` describes them
    holders: Bits  # (position, card): the seat that holds it, or 0 if that is no secret


def as_steady(rounds: Rounds) -> Masks:
    return rounds.steady(0)


def find_choices(layout: Layout, count: int, rng: np.random.Generator, policy: Policy) -> Choices:
    """Deal `count` rounds, and play out every card of every choice that they give the learner."""
    rounds = Rounds.dealt(layout, count, rng)
    found = []
    while len(rounds):
        found.append(rounds.only(rounds.choosing()))
        rounds.go_round(policy(rounds))
        rounds = rounds.only(np.flatnonzero(rounds.going()))
    choosing = Rounds.joined(found)

    playable = cards_in(layout, choosing.playable(0))
    position, card = np.nonzero(playable)
    outcomes = np.zeros((*playable.shape, 3), np.float32)
    for first in range(0, len(position), _ROUNDS_AT_ONCE):
        part = slice(first, first + _ROUNDS_AT_ONCE)
        copies = choosing.only(position[part])
        first_cards = card_bits(layout)[card[part]]
        outcomes[position[part], card[part]] = _play_out(copies, first_cards, policy)

    holders = np.zeros_like(playable)
    for seat in range(1, layout.players):
        holders += cards_in(layout, choosing.hands[seat]) * seat
    return Choices(choosing, playable, outcomes, holders)


def _play_out(rounds: Rounds, card: Masks, policy: Policy) -> Floats:
    """Return the outcomes of each round, if the learner plays `card` and then by `policy`."""
    outcomes = np.zeros((len(rounds), 3), np.float32)
    passes_before = rounds.passes.copy()
    rounds.own_passes[:] = 0
    numbers = np.arange(len(rounds))
    while True:
        rounds.go_round(card)
        going = rounds.going()
        over = np.flatnonzero(~going)
        held = np.bitwise_count(rounds.hands[:, over]).astype(np.int16)
        won = held[0] == 0
        new_passes = rounds.passes[over] - passes_before[numbers[over]]
        from_passes = won * new_passes - rounds.own_passes[over]
        from_cards_left = np.where(won, held.sum(axis=0), -held[0])
        outcomes[numbers[over]] = np.stack([from_passes, won, from_cards_left], axis=1)
        rounds = rounds.only(np.flatnonzero(going))
        numbers = numbers[going]
        if not len(rounds):
            return outcomes
        card = policy(rounds)
