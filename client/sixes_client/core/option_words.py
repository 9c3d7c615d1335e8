"""What each house rule and table option is called, and how its values are said."""

from collections.abc import Callable
from typing import Any, NamedTuple

from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_protocol.options import OPTIONS, TableOptions
from sixes_protocol.rules import PRESETS, Rules


class Wording(NamedTuple):
    label: str
    about: str  # Says in a line what it does.
    show: Callable[[Any], str] = str  # Says a value beside the label.
    in_a_list: Callable[[Any], str] | None = None  # Says an unusual value among the house rules.


def wordings() -> dict[str, Wording]:
    """Return the words for every rule and option, in the order in which a form lists them."""
    return _rule_wordings() | _option_wordings()


def _rule_wordings() -> dict[str, Wording]:
    chips = phrases.chips
    return {
        "players": Wording(
            _("Players"),
            _("Seats at the table. Bots fill any that are free."),
            in_a_list=lambda n: _("{n} players", n=n),
        ),
        "chips": Wording(
            _("Chips each"),
            _("What everyone starts with. More chips make a longer game."),
            in_a_list=lambda n: _("{chips} each", chips=chips(n)),
        ),
        "deck": Wording(
            _("Cards"),
            _("48 adds the 8s and 9s, and 52 the 10s too."),
            in_a_list=phrases.cards,
        ),
        "start": Wording(
            _("Starting rank"),
            _("The card that starts each suit's line."),
            in_a_list=lambda n: _("lines start at {n}", n=n),
        ),
        "ante": Wording(
            _("Ante"),
            _("Chips that everyone puts into the pot before each round."),
            in_a_list=lambda n: _("ante {n}", n=n),
        ),
        "penalty": Wording(
            _("Cost of a card left"),
            _("Chips paid to a round's winner for each card still held."),
            in_a_list=lambda n: _("{chips} for each card left", chips=chips(n)),
        ),
        "rounds": Wording(
            _("Rounds at most"),
            _("The game also ends when someone has no chips left."),
            show=lambda n: str(n) if n else _("no limit"),
            in_a_list=lambda n: _n("at most {n} round", "at most {n} rounds", n),
        ),
        "sudden_death": Wording(
            _("Sudden death"),
            _("The game ends the moment that someone pays their last chip."),
            show=phrases.on_or_off,
            in_a_list=lambda on: _("sudden death"),
        ),
    }


def _option_wordings() -> dict[str, Wording]:
    seconds = phrases.seconds
    return {
        "bots": Wording(
            _("Bots"),
            _("Easy plays any card, steady blocks, and expert reads the play."),
            show=level,
        ),
        "pace": Wording(
            _("Bots' pace"),
            _("How long a bot takes over a move."),
            show=seconds,
            in_a_list=lambda n: _("bots take {time}", time=seconds(n)),
        ),
        "hints": Wording(
            _("Hints"),
            _("Players may ask which card is best."),
            show=phrases.on_or_off,
            in_a_list=lambda on: _("no hints"),
        ),
        "turn_seconds": Wording(
            _("Turn clock"),
            _("When it runs out, a bot makes that move."),
            show=lambda n: seconds(n) if n else _("none"),
            in_a_list=lambda n: _("{time} a turn", time=seconds(n)) if n else _("no turn clock"),
        ),
        "private": Wording(
            _("Private"),
            _("The table is not listed, so only its code lets people in."),
            show=phrases.on_or_off,
        ),
        "take_turns": Wording(
            _("Take turns"),
            _("With more people than seats, a different one sits out each game."),
            show=phrases.on_or_off,
            in_a_list=lambda on: _("people take turns"),
        ),
    }


def level(name: str | None) -> str:
    return {"easy": _("easy"), "steady": _("steady"), "expert": _("expert")}.get(name or "", "?")


def preset(name: str) -> str:
    return {"sixes": _("Sixes"), "cinquillo": _("Cinquillo"), "sevens": _("Sevens")}[name]


def value_of(options: TableOptions, name: str) -> Any:
    """Return an option or a house rule by its name."""
    return getattr(options if name in OPTIONS else options.rules, name)


def unusual_rules(rules: Rules) -> list[str]:
    """Say how these rules differ from the standard game, after any name that they have."""
    changes = rules.changes()
    names = [preset(name) for name, each in PRESETS.items() if each == rules and changes]
    return names + _in_a_list(changes)


def unusual_options(options: TableOptions) -> list[str]:
    """Say how a table differs from the usual one, in its rules and in its options."""
    changes = {
        name: getattr(options, name)
        for name, option in OPTIONS.items()
        if getattr(options, name) != option.default
    }
    return unusual_rules(options.rules) + _in_a_list(changes)


def _in_a_list(changes: dict[str, Any]) -> list[str]:
    words = wordings()
    return [say(value) for name, value in changes.items() if (say := words[name].in_a_list)]


def house_rules_line(changes: list[str]) -> str:
    return _("House rules: {rules}.", rules=", ".join(changes))


def what_changed(before: TableOptions, now: TableOptions) -> str:
    said = []
    for name, words in wordings().items():
        old = value_of(before, name)
        new = value_of(now, name)
        if old != new:
            values = {"option": words.label, "new": words.show(new), "old": words.show(old)}
            said.append(_("{option}: {new} (was {old})", **values))
    return _("The table has changed. {changes}.", changes="; ".join(said))
