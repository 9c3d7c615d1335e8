"""The fields of the form for a table: the few that it shows, the rest, and what it remembers."""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from sixes_client.core import intents, option_words
from sixes_client.core.pages.fields import Field
from sixes_client.core.state import State, TableForm
from sixes_client.core.state.page_stack import FormPurpose
from sixes_client.text.language import _, _n
from sixes_protocol.declarations import declarations
from sixes_protocol.options import OPTIONS, TableOptions
from sixes_protocol.requests import MOST_GAMES, Create
from sixes_protocol.rules import PRESETS, Rules

_DECLARED = declarations(Rules) | OPTIONS
_SHOWN_FIRST = "players", "bots"
_LENGTHS = {0, 1, 3, 5, 10, 20}  # These are numbers of rounds, and 0 is no limit.


def changeable(state: State, purpose: FormPurpose) -> list[str]:
    """Return the names of the rules and options that mean something in this form."""
    if purpose == "make tournament":
        return []
    names = list(option_words.wordings())
    if purpose == "solo" or (state.session and state.session.alone):
        return [name for name in names if not _DECLARED[name].extra("needs_people")]
    if purpose != "options":
        names.remove("take_turns")
    if purpose == "tournament options":
        names.remove("private")
    return names


def first_fields(form: TableForm) -> list[Field]:
    games = Field(
        "games",
        _("Games to play"),
        range(form.games_begun + 1, MOST_GAMES + 1),
        form.games,
        about=_("Seats are drawn afresh for each game."),
    )
    if form.purpose == "make tournament":
        return [games]
    players, bots = (option_field(form.table, name) for name in _SHOWN_FIRST)
    fields = [_game_field(form.table.rules), players, _length_field(form.table.rules), bots]
    return [games, *fields] if form.purpose in ("tournament", "tournament options") else fields


def further_fields(state: State, form: TableForm) -> list[Field]:
    names = changeable(state, form.purpose)
    return [option_field(form.table, name) for name in names if name not in _SHOWN_FIRST]


def option_field(table: TableOptions, name: str) -> Field:
    declared = _DECLARED[name]
    words = option_words.wordings()[name]
    values = declared.offered
    current = option_words.value_of(table, name)
    if declared.default is None:  # A form has 0 for "no limit".
        values = [0, *values]
        current = current or 0
    return Field(name, words.label, values, current, words.show, words.about)


def _game_field(rules: Rules) -> Field:
    """Build the field for the game.

    That is a deck and a starting rank, so choosing one leaves the other rules alone.
    """
    named = {(preset.deck, preset.start): name for name, preset in PRESETS.items()}
    current = named.get((rules.deck, rules.start), "")
    about = _("{cards} cards, and each suit starts at its {n}.", cards=rules.deck, n=rules.start)
    return Field("preset", _("Game"), list(PRESETS), current, _game, about)


def _game(preset: str) -> str:
    return option_words.preset(preset) if preset else _("your own")


def _length_field(rules: Rules) -> Field:
    rounds = rules.rounds or 0
    about = option_words.wordings()["rounds"].about
    if not rounds:
        about = _("The game goes on until someone has no chips left.")
    return Field("length", _("Length"), sorted(_LENGTHS | {rounds}), rounds, _length, about)


def _length(rounds: int) -> str:
    return _n("{n} round", "{n} rounds", rounds) if rounds else _("full game")


def change(form: TableForm, field: str, value: intents.Value) -> None:
    table = form.table
    if field == "games":
        form.games = int(value)
    elif field == "length":
        change(form, "rounds", value)
    elif field == "preset":
        preset = PRESETS[str(value)]
        change(form, "deck", preset.deck)
        change(form, "start", preset.start)
    elif field in Rules.__struct_fields__:
        stored = None if _DECLARED[field].default is None and not value else value
        form.table = replace(table, rules=replace(table.rules, **{field: stored}))
    else:
        form.table = replace(table, **{field: value})


def recalled(setting: str, usual: Create, names: Collection[str]) -> Create:
    """Return the usual table, with the remembered values of those rules and options."""
    fields = msgspec.to_builtins(usual)
    rules = {}
    for name, value in _pairs(setting).items():
        if name in names and name in OPTIONS:
            fields[name] = value
        elif name in names:
            rules[name] = value
    try:
        return msgspec.convert(fields | {"rules": rules}, Create, strict=False)
    except msgspec.ValidationError:  # The settings are a file that anyone can edit.
        return usual


def remembered(setting: str, table: Create, names: Collection[str]) -> str:
    """Return the setting, with this table's values of those rules and options."""
    known = option_words.wordings().keys()
    pairs = {name: value for name, value in _pairs(setting).items() if name in known - set(names)}
    for name in known & set(names):
        value = option_words.value_of(table, name)
        if value != option_words.value_of(Create(), name):
            pairs[name] = str(value).lower()
    return " ".join(f"{name}={value}" for name, value in sorted(pairs.items()))


def _pairs(setting: str) -> dict[str, str]:
    return dict(pair.partition("=")[::2] for pair in setting.split())
