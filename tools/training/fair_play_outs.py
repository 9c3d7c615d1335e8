"""What each playable card brings, over deals that agree only with what its player knew for certain.

That is their hand, the cards that are down, the size of each hand, and that whoever passed held
no card that fitted then. Nothing is read into which card anyone chose.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sixes_protocol.bot_view import BotView
from sixes_protocol.rules import Rules
from sixes_server.bots import network
from sixes_server.bots.network import Floats, Masks, Position, layout_of
from tools.training.rounds import by_blocking, card_bits, cards_in, fitting, watch

_U = np.uint64
_ROUNDS_AT_ONCE = 8192  # These fit in a processor's cache.


class Tables(NamedTuple):
    """Rounds in play. The last axis of each array is the round, and seat 0 is the one judged."""

    hands: Masks  # (seat, round)
    down: Masks
    pot: NDArray[np.int16]
    paid: NDArray[np.int16]  # Seat 0 has paid this for passes since its choice.
    luck: Masks  # Each card of a choice meets the same luck, which cancels much noise.
    seen: Masks  # (seat, plane, round). It has no planes unless `expert` is to read them.

    def only(self, which: NDArray[np.intp]) -> "Tables":
        return Tables(*(each.take(which, axis=-1) for each in self))  # type: ignore[arg-type]


Rival = Callable[[Rules, Tables, int, Masks], Masks]


def steady(rules: Rules, tables: Tables, seat: int, fits: Masks) -> Masks:
    return by_blocking(layout_of(rules), tables.hands[seat], fits, tables.luck)


def careless(rules: Rules, tables: Tables, seat: int, fits: Masks) -> Masks:
    """Make half of the choices at random."""
    heeds = tables.luck >> _U(63) == 0
    return by_blocking(layout_of(rules), tables.hands[seat], fits, tables.luck, heeds)


def easy(rules: Rules, tables: Tables, seat: int, fits: Masks) -> Masks:
    heeds = np.zeros(len(fits), bool)
    return by_blocking(layout_of(rules), tables.hands[seat], fits, tables.luck, heeds)


def expert(rules: Rules, tables: Tables, seat: int, fits: Masks) -> Masks:
    layout = layout_of(rules)
    cards: Masks = tables.hands[seat] & fits
    choosing = np.flatnonzero((np.bitwise_count(cards) > 1) & tables.hands.all(axis=0))
    if not len(choosing):
        return cards
    theirs = tables.only(choosing)
    hands = np.roll(theirs.hands, -seat, axis=0)
    rivals = np.roll(theirs.seen, -seat, axis=0)[1:].reshape(-1, len(choosing))
    planes = np.vstack([hands[0], theirs.down, fits[choosing], rivals]).T.copy()
    held = layout.table_inputs(np.bitwise_count(hands).T)
    outcomes = network.outcomes(layout, layout.suit_inputs(planes), held)
    chips = network.in_chips(outcomes, theirs.pot.astype(np.float32), rules)
    best = np.where(cards_in(layout, cards[choosing]), chips, -np.inf).argmax(axis=1)
    cards[choosing] = card_bits(layout)[best]
    return cards


def chips_from(
    views: Sequence[BotView], rival: Rival, deals: int, rng: np.random.Generator
) -> list[Floats]:
    """Return (playable card, deal) chips for each view. Its seat goes on as `steady` would."""
    found = []
    at_once = max(1, _ROUNDS_AT_ONCE // (3 * deals))
    for first in range(0, len(views), at_once):
        some = views[first : first + at_once]
        rules = some[0].rules
        copies = []
        cards = []
        for view in some:
            copies += [_dealt(view, deals, rng, watched=rival is expert)] * len(view.playable)
            cards += [layout_of(rules).bit_of[card] for card in view.playable]
        tables = Tables(*(np.concatenate(each, axis=-1) for each in zip(*copies, strict=True)))
        chips = _play_out(rules, tables, np.array(cards, _U).repeat(deals), rival)
        ends = np.cumsum([len(view.playable) for view in some])
        found += np.split(chips.reshape(-1, deals), ends[:-1])
    return found


def _dealt(view: BotView, count: int, rng: np.random.Generator, *, watched: bool) -> Tables:
    layout = layout_of(view.rules)
    position = Position.of(view)
    hand, down, _fits, *planes = position.planes
    # The seat's own planes are those of the last rival, as the next seat sees them.
    own = Position.of(replace(view, seat=(view.seat + 1) % layout.players)).planes
    seen = np.array(own[-network.RIVAL_PLANES :] + planes, _U).reshape(layout.players, -1)
    hidden = card_bits(layout)[card_bits(layout) & _U(hand | down) == 0]
    theirs = _shared_out(hidden, position.held[1:], seen[1:, network.RULED_OUT], count, rng)
    return Tables(
        hands=np.vstack([np.full(count, hand, _U), theirs]).copy(order="C"),
        down=np.full(count, down, _U),
        pot=np.full(count, view.pot, np.int16),
        paid=np.zeros(count, np.int16),
        luck=rng.integers(2**63, size=count, dtype=_U),
        seen=seen[:, : None if watched else 0, None].repeat(count, axis=2),
    )


def _shared_out(
    hidden: Masks, held: list[int], ruled_out: Masks, count: int, rng: np.random.Generator
) -> Masks:
    """Return (rival, deal) hands. Every deal that the passes allow is as likely as any other.

    The cards that someone cannot hold are placed first, and importance sampling evens that out.
    """
    is_limited = hidden & np.bitwise_or.reduce(ruled_out) != 0
    tries = np.arange(4 * count if is_limited.any() else count)
    hands = np.zeros((len(held), len(tries)), _U)
    room = np.array(held)[:, None].repeat(len(tries), axis=1)
    weights = np.ones(len(tries))
    for card in hidden[is_limited]:
        places = (room * (ruled_out & card == 0)[:, None]).cumsum(axis=0)
        holder = (places > rng.random(len(tries)) * places[-1]).argmax(axis=0)
        weights *= places[-1]
        hands[holder, tries] |= card
        room[holder, tries] -= 1
    kept = rng.choice(tries, count, p=weights / weights.sum())
    piles = np.zeros((1 + np.count_nonzero(~is_limited), count), _U)
    piles[1:] = rng.permuted(np.tile(hidden[~is_limited], (count, 1)), axis=1).T.cumsum(axis=0)
    cuts = np.take_along_axis(piles, room[:, kept].cumsum(axis=0), axis=0)
    return hands[:, kept] | np.diff(cuts, axis=0, prepend=_U(0))


def _play_out(rules: Rules, tables: Tables, first: Masks, rival: Rival) -> Floats:
    chips = np.zeros(len(first), np.float32)
    numbers = np.arange(len(first))
    given: Masks | None = first
    while len(numbers):
        for seat in range(rules.players):
            tables.luck[:] = tables.luck * _U(6364136223846793005) + _U(1442695040888963407)
            fits = fitting(tables.down, np.bitwise_or.reduce(tables.hands))
            card = (
                (rival if seat else steady)(rules, tables, seat, fits) if given is None else given
            )
            given = None
            _move(tables, seat, card, fits)
        held = np.bitwise_count(tables.hands).astype(np.int16)
        won = tables.pot + rules.penalty * held.sum(axis=0)
        chips[numbers] = np.where(held[0] == 0, won, -rules.penalty * held[0]) - tables.paid
        going = np.flatnonzero(held.all(axis=0))
        tables = tables.only(going)
        numbers = numbers[going]
    return chips


def _move(tables: Tables, seat: int, card: Masks, fits: Masks) -> None:
    going = tables.hands.all(axis=0)
    card = card * going
    passed = going & (card == 0)
    tables.hands[seat] ^= card
    tables.down[:] |= card
    tables.pot[:] += passed
    if seat == 0:
        tables.paid[:] += passed
    if tables.seen.size:
        watch(tables.seen[seat], card, fits, passed)
