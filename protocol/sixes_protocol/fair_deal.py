"""The shuffle that anyone can check. docs/reference/protocol.md specifies it, with test vectors.

Secrets, commitments and contributions are 32 bytes, written as 64 hexadecimal digits.
"""

from collections.abc import Sequence
from hashlib import sha256

from sixes_protocol.cards import Card, deck_of


def commitment_to(secret: str) -> str:
    return sha256(b"sixes commitment 1" + bytes.fromhex(secret)).hexdigest()


def shuffled(size: int, secret: str, contributions: Sequence[str | None]) -> list[Card]:
    """Return the deck in dealing order. There is one contribution, or None, for each seat."""
    mix = b"sixes deal 1" + bytes.fromhex(secret)
    for contribution in contributions:
        mix += b"\0" if contribution is None else b"\1" + bytes.fromhex(contribution)
    seed = sha256(mix).digest()
    return sorted(deck_of(size), key=lambda card: sha256(seed + card.encode()).digest())
