"""What each house rule and table option is called, and how its values are said."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_protocol.options import OPTIONS, TableOptions
from sixes_protocol.rules import PRESETS


class Wording(NamedTuple):
    label: str
    about: str  # Says in a line what it does.
    show: Callable[[Any], str] = str  # Says a value beside the label.


def wordings() -> dict[str, Wording]:
    """Return the words for every rule and option, in the order in which a form lists them."""
    switch = phrases.on_or_off
    return {
        "players": Wording(_("Players"), _("Seats at the table. Bots fill any that are free.")),
        "chips": Wording(
            _("Chips each"), _("What everyone starts with. More chips make a longer game.")
        ),
        "deck": Wording(_("Cards"), _("48 adds the 8s and 9s, and 52 the 10s too.")),
        "start": Wording(_("Starting rank"), _("The card that starts each suit's line.")),
        "ante": Wording(_("Ante"), _("Chips that everyone puts into the pot before each round.")),
        "penalty": Wording(
            _("Cost of a card left"), _("Chips paid to a round's winner for each card still held.")
        ),
        "rounds": Wording(
            _("Rounds at most"),
            _("Any game ends when someone has no chips left."),
            lambda n: str(n) if n else _("no limit"),
        ),
        "sudden_death": Wording(
            _("Sudden death"),
            _("The game ends the moment that someone pays their last chip."),
            switch,
        ),
        "bots": Wording(
            _("Bots"), _("Easy plays any card, steady blocks, and expert reads the play."), level
        ),
        "pace": Wording(_("Bots' pace"), _("How long a bot takes over a move."), phrases.seconds),
        "hints": Wording(_("Hints"), _("Players may ask which card is best."), switch),
        "turn_seconds": Wording(
            _("Turn clock"),
            _("When it runs out, a bot makes that move."),
            lambda n: phrases.seconds(n) if n else _("none"),
        ),
        "private": Wording(
            _("Private"), _("The table is not listed, so only its code lets people in."), switch
        ),
        "take_turns": Wording(
            _("Take turns"),
            _("With more people than seats, a different one sits out each game."),
            switch,
        ),
    }


def level(name: str | None) -> str:
    return {"easy": _("easy"), "steady": _("steady"), "expert": _("expert")}.get(name or "", "?")


def preset(name: str) -> str:
    names = {"sixes": _("Sixes"), "cinquillo": _("Cinquillo"), "sevens": _("Sevens")}
    return names.get(name, _("your own"))


def value_of(options: TableOptions, name: str) -> Any:
    """Return an option or a house rule by its name."""
    return getattr(options if name in OPTIONS else options.rules, name)


def differing(options: TableOptions, usual: TableOptions) -> list[str]:
    return [name for name in wordings() if value_of(options, name) != value_of(usual, name)]


def house_rules(options: TableOptions) -> str:
    """Say how a table differs from the usual one, after any name that its game has."""
    rules = options.rules
    clock = _("{time} a turn", time=phrases.seconds(options.turn_seconds))
    unusual = {
        "players": _("{n} players", n=rules.players),
        "chips": _("{chips} each", chips=phrases.chips(rules.chips)),
        "deck": phrases.cards(rules.deck),
        "start": _("lines start at {n}", n=rules.start),
        "ante": _("ante {n}", n=rules.ante),
        "penalty": _("{chips} for each card left", chips=phrases.chips(rules.penalty)),
        "rounds": _n("at most {n} round", "at most {n} rounds", rules.rounds or 0),
        "sudden_death": _("sudden death"),
        "pace": _("bots take {time}", time=phrases.seconds(options.pace)),
        "hints": _("no hints"),
        "turn_seconds": clock if options.turn_seconds else _("no turn clock"),
        "take_turns": _("people take turns"),
    }
    said = [preset(name) for name, each in PRESETS.items() if each == rules and rules.changes()]
    said += [unusual[name] for name in differing(options, TableOptions()) if name in unusual]
    return _("House rules: {rules}.", rules=", ".join(said)) if said else ""


def what_changed(before: TableOptions, now: TableOptions) -> str:
    said = []
    for name in differing(now, before):
        words = wordings()[name]
        old, new = (words.show(value_of(each, name)) for each in (before, now))
        said.append(_("{option}: {new} (was {old})", option=words.label, new=new, old=old))
    return _("The table has changed. {changes}.", changes="; ".join(said))
