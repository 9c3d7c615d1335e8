"""Amounts and lists, as each language says them."""

from collections.abc import Iterable, Sequence

from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol.cards import Card


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("{some} and {last}", some=", ".join(items[:-1]), last=items[-1])


def some_cards(hand: Iterable[Card]) -> str:
    return listed([mark(card) for card in hand])


def chips(n: int) -> str:
    return _n("{n} chip", "{n} chips", n)


def cards(n: int) -> str:
    return _n("{n} card", "{n} cards", n)


def free_seats(n: int) -> str:
    return _n("{n} free seat", "{n} free seats", n)


def seconds(n: float) -> str:
    return _("{n} s", n=decimal(n))


def decimal(n: float) -> str:
    whole, _point, fraction = f"{n:g}".partition(".")
    return _("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def signed(n: int) -> str:
    return f"{n:+}" if n else "0"


def reconnecting(wait: int = 0) -> str:
    return _("Reconnecting in {time}…", time=seconds(wait)) if wait > 0 else _("Reconnecting…")


def number_wanted(least: object, most: object) -> str:
    return _("Type a number from {least} to {most}.", least=least, most=most)


def way_back(code: str) -> str:
    return _("If you are cut off, come back with the code {code}.", code=code)
