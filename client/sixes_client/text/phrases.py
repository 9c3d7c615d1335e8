"""Amounts and lists, as each language says them."""

from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo

from sixes_client.text.language import _, _later, _n, isolated
from sixes_client.text.notation import mark
from sixes_protocol.cards import Card

MINUTE = 60

good_explained = _later("Good: the choices that were no mistake, on what the player could see.")
waiting_for_server = _later("Waiting for the server…")


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("{some} and {last}", some=with_commas(items[:-1]), last=items[-1])


def with_commas(names: Iterable[str]) -> str:
    return ", ".join(map(isolated, names))


def dotted(facts: Iterable[str]) -> str:
    return " · ".join(filter(None, facts))


def some_names(names: Sequence[str], most: int = 3, of: int = 0) -> str:
    """List the first few names, and how many more there are among `of`, or else among these."""
    shown = list(names[:most])
    more = max(of, len(names)) - len(shown)
    if more > 0:
        shown.append(_("{n} more", n=more))
    return listed(shown)


def some_cards(hand: Iterable[Card]) -> str:
    return listed([mark(card) for card in hand])


def chips(n: int) -> str:
    return _n("{n} chip", "{n} chips", n)


def cards(n: int) -> str:
    return _n("{n} card", "{n} cards", n)


def free_seats(n: int) -> str:
    return _n("{n} free seat", "{n} free seats", n)


def on_or_off(on: bool) -> str:
    return _("on") if on else _("off")


def seconds(n: float) -> str:
    return _("{n} s", n=decimal(n))


def roughly(n: int) -> str:
    """Word a number of seconds."""
    return seconds(n) if n <= MINUTE else _("{n} min", n=round(n / MINUTE))


def moment(unix_time: float, zone: tzinfo | None) -> str:
    """Word a date and a time. With no zone, the time is this machine's."""
    return f"{datetime.fromtimestamp(unix_time, zone):%Y-%m-%d %H:%M}"


def good_choices(good: int, choices: int) -> str:
    return _n(
        "{n} good choice of {choices}", "{n} good choices of {choices}", good, choices=choices
    )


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


def games(count: int) -> str:
    return _n("{n} game", "{n} games", count)


def streak(days: int) -> str:
    return _n("Streak: {n} day", "Streak: {n} days", days)
