"""The form for a table, new or not, and for a tournament: its fields, and what it remembers."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from sixes_client.core import option_words
from sixes_client.core.intents import Do, Host, Open, SitDown, do
from sixes_client.core.pages.parts import Field, Setter
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import Live, State
from sixes_client.text.language import _, _n
from sixes_protocol import requests
from sixes_protocol.declarations import declarations
from sixes_protocol.options import (
    OPTIONS,
    TableOptions,
    differences,
    option_fields,
    options_shown_in,
)
from sixes_protocol.requests import Create
from sixes_protocol.rules import PRESETS, Rules

Purpose = Literal[
    "solo", "host", "lobby", "tournament", "options", "make tournament", "tournament options"
]

SOLO = Create(private=True, turn_seconds=0)
_ABOUT_THIS_TABLE = "options", "make tournament", "tournament options"
_DECLARED = declarations(Rules) | OPTIONS
_SHOWN_FIRST = "players", "bots"
_LENGTHS = {0, 1, 3, 5, 10, 20}  # These are numbers of rounds, and 0 is no limit.


@dataclass
class Form(Live):
    purpose: Purpose
    table: Create
    start: Create  # The table as it was when the form opened.
    games: int = requests.DEFAULT_GAMES  # This is for a tournament.
    games_begun: int = 0

    def show(self, state: State) -> Page | None:
        if _is_too_late(state, self.purpose):
            return None
        title, done = _title_and_button(state, self)
        choices = [done, *(field.choice() for field in _first_fields(self))]
        if self.purpose == "make tournament":
            how = _(
                "Everyone here is entered, and plays every game, at as many tables as it takes."
                " The code stays the same."
            )
            return Page("new table", title, [Text(how)], choices)
        # Whatever is unusual on the next page is named, so that nothing remembered is a surprise.
        usual = _usual(state, self.purpose)
        names = set(option_words.differing(self.table, usual)) - {"deck", "start", "rounds"}
        unusual = (each.choice() for each in _further_fields(state, self) if each.name in names)
        about = " · ".join(f"{each.label}: {each.value}" for each in unusual)
        about = about or _("Chips, stakes, hints and more.")
        choices.append(Choice(_("More options"), Open("more options"), about=about))
        return Page("new table", title, choices=choices)

    def change(self, state: State, name: str, value: Any) -> None:
        if name == "games":
            self.games = value
        elif name == "preset":  # It is a deck and a starting rank, and leaves the rest alone.
            self.change(state, "deck", PRESETS[value].deck)
            self.change(state, "start", PRESETS[value].start)
        elif name in OPTIONS:
            self.table = replace(self.table, **{name: value})
        else:
            stored = None if _DECLARED[name].default is None and not value else value
            self.table = replace(self.table, rules=replace(self.table.rules, **{name: stored}))


def play_bots() -> Choice:
    return Choice(_("Play against bots"), SitDown(SOLO, start=True))


def with_house_rules() -> Choice:
    return Choice(_("Bots, with house rules"), form_for("solo"))


def form_for(purpose: Purpose) -> Do:
    return do(opened, purpose)


def opened(state: State, purpose: Purpose) -> Form:
    if state.session:  # The answer to the last form must not close this one.
        state.session.pending.cancel("form")
    if purpose == "tournament options" and state.here.tournament:
        snapshot = state.here.tournament.snapshot
        table = Create(**option_fields(options_shown_in(snapshot)))
        return Form(purpose, table, table, snapshot.games, games_begun=snapshot.game)
    if state.table and purpose in _ABOUT_THIS_TABLE:
        table = Create(**option_fields(state.table.view.options))
    else:
        setting = state.preferences.hosted if purpose == "host" else state.preferences.table
        table = _recalled(setting, _usual(state, purpose), _changeable(state, purpose))
    return Form(purpose, table, table)


def open_form(state: State) -> Form | None:
    return next((page for page in state.pages if isinstance(page, Form)), None)


def _is_too_late(state: State, purpose: Purpose) -> bool:
    if purpose == "tournament options":
        tournament = state.here.tournament
        return tournament is None or tournament.snapshot.phase in ("playing", "over")
    view = state.table.view if state.table else None
    return view is not None and (view.phase == "playing" or not view.hosting)


def _usual(state: State, purpose: Purpose) -> Create:
    return SOLO if purpose == "solo" or (state.session and state.session.alone) else Create()


def _changeable(state: State, purpose: Purpose) -> list[str]:
    """Return the names of the rules and options that mean something in this form."""
    names = list(option_words.wordings())
    if _usual(state, purpose) is SOLO:
        return [name for name in names if not _DECLARED[name].extra("needs_people")]
    if purpose != "options":
        names.remove("take_turns")
    if purpose == "tournament options":
        names.remove("private")
    return names


def _title_and_button(state: State, form: Form) -> tuple[str, Choice]:
    table = form.table
    changes = differences(form.start, table)
    match form.purpose:
        case "solo":
            return _("New table"), Choice(_("Deal"), SitDown(table, start=True))
        case "host":
            return _("New table"), Choice(_("Open the table"), Host(table))
        case "lobby":
            return _("New table"), Choice(_("Open the table"), SitDown(table))
        case "options":
            label = _("Deal") if state.here.alone else _("Make these changes")
            return _("Options"), Choice(label, do(_send, requests.Configure(**changes)))
        case "tournament":
            create = SitDown(requests.CreateTournament(games=form.games, **option_fields(table)))
            return _("New tournament"), Choice(_("Open the tournament"), create)
        case "tournament options":
            request = requests.ConfigureTournament(games=form.games, **changes)
            return _("Options"), Choice(_("Make these changes"), do(_send, request))
        case "make tournament":
            make = do(_send, requests.MakeTournament(form.games))
            return _("Play a tournament"), Choice(_("Open the tournament"), make)


# The fields


def _first_fields(form: Form) -> list[Field]:
    counts = range(form.games_begun + 1, requests.MOST_GAMES + 1)
    about = _("Seats are drawn afresh for each game.")
    games = Field("games", _("Games to play"), counts, form.games, form.change, about=about)
    if form.purpose == "make tournament":
        return [games]

    rules = form.table.rules
    named = {(preset.deck, preset.start): name for name, preset in PRESETS.items()}
    current = named.get((rules.deck, rules.start), "")
    about = _("{cards} cards, and each suit starts at its {n}.", cards=rules.deck, n=rules.start)
    game = Field("preset", _("Game"), [*PRESETS], current, form.change, option_words.preset, about)

    rounds = rules.rounds or 0
    lengths = sorted(_LENGTHS | {rounds})
    about = option_words.wordings()["rounds"].about
    length = Field("rounds", _("Length"), lengths, rounds, form.change, _length, about)

    players, bots = (option_field(form.table, name, form.change) for name in _SHOWN_FIRST)
    fields = [game, players, length, bots]
    return [games, *fields] if form.purpose in ("tournament", "tournament options") else fields


def _further_fields(state: State, form: Form) -> list[Field]:
    names = (name for name in _changeable(state, form.purpose) if name not in _SHOWN_FIRST)
    return [option_field(form.table, name, form.change) for name in names]


def option_field(table: TableOptions, name: str, change: Setter) -> Field:
    words = option_words.wordings()[name]
    values = _DECLARED[name].offered
    current = option_words.value_of(table, name)
    if _DECLARED[name].default is None:  # A form has 0 for "no limit".
        values = [0, *values]
        current = current or 0
    return Field(name, words.label, values, current, change, words.show, words.about)


def _length(rounds: int) -> str:
    return _n("{n} round", "{n} rounds", rounds) if rounds else _("full game")


def more_options(state: State) -> Page | None:
    if (form := open_form(state)) is None:
        return None
    choices = [field.choice() for field in _further_fields(state, form)]
    usual = _usual(state, form.purpose)
    if form.purpose in _ABOUT_THIS_TABLE:  # A private table must not become public by the way.
        usual = replace(usual, private=form.start.private)
    if usual != form.table:
        choices.append(Choice(_("Back to the usual game"), do(_reset, form, usual)))
    return Page("more options", _("More options"), choices=choices)


def _reset(state: State, form: Form, usual: Create) -> None:
    form.table = usual
    state.pages.close()


# Sending it


def accept(state: State) -> bool:
    """Check and remember the form that is being sent, if one is. Return whether it may go."""
    form = state.pages.top
    if not isinstance(form, Form):
        return True
    rules = form.table.rules
    if rules.sudden_death and rules.ante >= rules.chips:
        why = _("With sudden death, this ante would end the game before a card is played.")
        state.tell(f"{why} {_('Give more chips, or a smaller ante.')}")
        return False
    seated = state.table.view.people_seated if state.table and form.purpose == "options" else 0
    if rules.players < seated:
        state.tell(_("{n} people are seated, so the table needs {n} players or more.", n=seated))
        return False
    if form.purpose not in (*_ABOUT_THIS_TABLE, "host"):
        remember(state, form.purpose, form.table)
    return True


def _send(state: State, request: requests.Request) -> None:
    if accept(state):
        state.send(request, "form")  # It stays open, so a refusal loses none of the changes.
        if state.here.alone:  # There is nobody to wait for.
            state.send(requests.Start())


def remember(state: State, purpose: Purpose, table: TableOptions) -> None:
    """Keep a table's rules and options for next time. A hosted table's are kept apart."""
    key = "hosted" if purpose == "host" else "table"
    before = getattr(state.preferences, key)
    names = _changeable(state, purpose)
    others = option_words.wordings().keys() - names
    pairs = {name: value for name, value in _pairs(before).items() if name in others}
    for name in names:
        if (value := option_words.value_of(table, name)) != option_words.value_of(Create(), name):
            pairs[name] = str(value).lower()
    if (setting := " ".join(map("=".join, sorted(pairs.items())))) != before:
        state.prefer(**{key: setting})


def _recalled(setting: str, usual: Create, names: Collection[str]) -> Create:
    """Return the usual table, with the remembered values of those rules and options."""
    fields = msgspec.to_builtins(usual) | {"rules": {}}
    for name, value in _pairs(setting).items():
        if name in names:
            (fields if name in OPTIONS else fields["rules"])[name] = value
    try:
        return msgspec.convert(fields, Create, strict=False)
    except msgspec.ValidationError:  # The settings are a file that anyone can edit.
        return usual


def _pairs(setting: str) -> dict[str, str]:
    return dict(pair.partition("=")[::2] for pair in setting.split())
