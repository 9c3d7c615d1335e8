from collections import Counter
from hashlib import sha256
from math import sqrt
from random import Random

from sixes_protocol.cards import deck_of
from sixes_protocol.fair_deal import shuffled


def chi_squared(deals, shuffle):
    """Scaled so that fair dealing gives a chi-squared of 156 degrees of freedom."""
    rng, counts = Random(1), [Counter() for _ in range(5)]
    for _ in range(deals):
        deck = shuffle(40, rng.randbytes(32).hex(), [None] * 5)
        for seat, count in enumerate(counts):
            count.update(deck[seat::5])
    misses = (count[card] - deals / 5 for count in counts for card in deck_of(40))
    return sum(miss**2 / (deals / 5) for miss in misses) * 39 / 40


def test_every_deal_is_the_one_that_the_reference_specifies():
    """So one deal in a thousand cannot be stacked, which a count would not show."""
    rng = Random(1)
    for _ in range(10_000):
        size, secret = rng.choice([40, 48, 52]), rng.randbytes(32)
        given = [rng.choice([None, rng.randbytes(32)]) for _ in range(rng.randint(3, 6))]
        parts = b"".join(b"\1" + each if each else b"\0" for each in given)
        seed = sha256(b"sixes deal 1" + secret + parts).digest()
        in_order = sorted((sha256(seed + card.encode()).digest(), card) for card in deck_of(size))
        dealt = shuffled(size, secret.hex(), [each and each.hex() for each in given])
        assert dealt == [card for _hash, card in in_order]


def test_cards_fall_evenly_across_seats():
    assert abs(chi_squared(20_000, shuffled) - 156) < 3 * sqrt(2 * 156)


def test_that_measure_notices_one_deal_in_fifty_being_stacked():
    def crooked(size, secret, contributions):
        return deck_of(40) if int(secret, 16) % 50 == 0 else shuffled(size, secret, contributions)

    assert chi_squared(20_000, crooked) > 156 + 3 * sqrt(2 * 156)


def test_every_contribution_and_its_seat_changes_the_deal():
    one, other = "1" * 64, "2" * 64
    offers = [
        [None] * 3,
        [one, None, None],
        [None, one, None],
        [other, None, None],
        [one, other, None],
    ]
    assert len({tuple(shuffled(40, "0" * 64, each)) for each in offers}) == len(offers)
