"""How cards are written, spoken and typed, in either deck, with or without Unicode.

In a sentence a card is one private-use character, which other people's text can never hold. The
screen turns it into a coloured 7♦, and line mode into "7 of diamonds".
"""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import product

from sixes_client.text.language import _
from sixes_protocol.cards import RANKS, SUITS, Card, deck_of, rank_of, suit_of
from sixes_protocol.text import cells

_MARKS = {card: chr(0xE000 + number) for number, card in enumerate(deck_of(52))}
MARKED = {mark: card for card, mark in _MARKS.items()}
A_MARK = re.compile("([\ue000-\ue033])")

_SPANISH_RANKS = {"A": "1", "J": "S", "Q": "C", "K": "R"}
_ASCII = str.maketrans(
    "╭╮╰╯─│┏┓┗┛━┃╌╎▏●○•▮░▶▲△★·…←→↑↓‹›✓✗–“”’«»▁▂▃▄▅▆▇█▀",
    '++++-|####=#-||oo*|:>^^*.~<>^v<>+!-""\'""_.,:-=+##',
) | str.maketrans(
    {"¿": "", "¡": ""}
    # Esperanto's own convention for terminals without its letters.
    | {hat: f"{plain}x" for hat, plain in zip("ĉĝĥĵŝŭĈĜĤĴŜŬ", "cghjsuCGHJSU", strict=True)}
)


def mark(card: Card) -> str:
    return _MARKS[card]


@dataclass(frozen=True)
class Notation:
    spanish: bool = False
    ascii: bool = False
    hollow_clubs: bool = False  # Clubs are hollow where no colour tells them from spades.

    def letter(self, suit: str) -> str:
        """Return what to type for a suit."""
        return ("oceb" if self.spanish else "dhsc")[SUITS.index(suit)]

    def symbol(self, suit: str) -> str:
        if self.ascii:
            return self.letter(suit)
        symbols = "◉∪†❢" if self.spanish else "♦♥♠♧" if self.hollow_clubs else "♦♥♠♣"
        return symbols[SUITS.index(suit)]

    def rank(self, card: Card) -> str:
        rank = rank_of(card)
        return _SPANISH_RANKS.get(rank, rank) if self.spanish else rank

    def label(self, card: Card) -> str:
        return self.rank(card) + self.symbol(suit_of(card))

    def figure(self, card: Card) -> str:
        """Return what a court card shows."""
        figures = "♙♞♚" if self.spanish else "♝♛♚"
        return self.rank(card) if self.ascii else figures["JQK".index(rank_of(card))]

    def typed(self, card: Card) -> str:
        return self.rank(card) + self.letter(suit_of(card))

    def suit_name(self, suit: str) -> str:
        if self.spanish:
            return (_("coins"), _("cups"), _("swords"), _("batons"))[SUITS.index(suit)]
        return (_("diamonds"), _("hearts"), _("spades"), _("clubs"))[SUITS.index(suit)]

    def rank_name(self, card: Card) -> str:
        names = {"A": _("ace"), "J": _("jack"), "Q": _("queen"), "K": _("king")}
        if self.spanish:
            names |= {"J": _("knave"), "Q": _("knight")}
        return names.get(rank_of(card), rank_of(card))

    def in_words(self, card: Card) -> str:
        return _("{rank} of {suit}", rank=self.rank_name(card), suit=self.suit_name(suit_of(card)))

    def spell(self, text: str) -> str:
        """Return the text in characters that the terminal has. Cards stay marked."""
        if not self.ascii or text.isascii():
            return text
        letters = unicodedata.normalize("NFKD", text.translate(_ASCII))
        return "".join(
            each if each.isascii() or each in MARKED else "?" * cells(each) for each in letters
        )

    def written(self, text: str) -> str:
        return A_MARK.sub(lambda found: self.label(MARKED[found[0]]), self.spell(text))

    def spoken(self, text: str) -> str:
        return self.spell(A_MARK.sub(lambda found: self.in_words(MARKED[found[0]]), text))

    def card_named(self, text: str) -> Card | None:
        """Return the card that was typed short, or written out as it is spoken, in either deck."""
        if card := self.typed_cards().get(text.lower().replace(" ", "")):
            return card
        words = [_bare(word) for word in text.rstrip(".!").split()[:5]]
        for deck, suit in product((self, replace(self, spanish=not self.spanish)), SUITS):
            if words[-1:] != [_bare(deck.suit_name(suit))]:
                continue
            for card in (rank + suit for rank in RANKS[52]):
                name, *joint, _suit = map(_bare, deck.in_words(card).split())
                if words[0] in (name, _bare(deck.rank(card))) and words[1:-1] in (joint, []):
                    return card
        return None

    def suit_named(self, text: str) -> str | None:
        """Return the suit that a word names, in either deck."""
        for deck, suit in product((self, replace(self, spanish=not self.spanish)), SUITS):
            if _bare(text) == _bare(deck.suit_name(suit)):
                return suit
        return None

    def typed_cards(self) -> dict[str, Card]:
        """Return every way to type each card, in lower case."""
        ways = {}
        for rank, suit in product(RANKS[52], SUITS):
            card = rank + suit
            for name in {rank, self.rank(card), "1" if rank == "A" else rank}:
                ways[name.lower() + self.letter(suit)] = card
                ways.setdefault(name.lower() + suit.lower(), card)
        return ways


def _bare(word: str) -> str:
    """Return a word without its letter case, its accents or its plural ending."""
    plain = Notation(ascii=True).spell(word.lower())
    return plain.removesuffix("s").removesuffix("j") or plain
