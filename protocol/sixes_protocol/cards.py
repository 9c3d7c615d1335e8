"""Cards are strings, rank then suit, as on the wire: "6D", "AH", "10C"."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

Card = Annotated[str, Meta(pattern=r"\A(?:[A2-9JQK]|10)[DHSC]\Z")]

SUITS = ("D", "H", "S", "C")
RANKS = {
    40: ("A", "2", "3", "4", "5", "6", "7", "J", "Q", "K"),
    48: ("A", "2", "3", "4", "5", "6", "7", "8", "9", "J", "Q", "K"),
    52: ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"),
}


def rank_of(card: Card) -> str:
    return card[:-1]


def suit_of(card: Card) -> str:
    return card[-1]


def deck_of(size: int) -> list[Card]:
    """Return a new deck, suit by suit and low to high."""
    return [rank + suit for suit in SUITS for rank in RANKS[size]]


_PLACE = {card: place for place, card in enumerate(deck_of(52))}


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_PLACE.__getitem__)
