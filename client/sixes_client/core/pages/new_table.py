"""The form for a table, new or not, and for a tournament: house rules, the clock and the bots."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import asdict, replace

from sixes_client.core import intents, words
from sixes_client.core.pages.fields import Field
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State, TableForm
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol.requests import (
    DEFAULT_LEVEL,
    MOST_GAMES,
    Configure,
    Create,
    CreateTournament,
    Lesson,
    Level,
    MakeTournament,
)
from sixes_protocol.rules import PRESETS, RuleChanges, Rules
from sixes_protocol.view import View

SOLO = Create(private=True, turn_seconds=0)
PACES = 0.2, 0.4, 0.8, 1.5, 3
_CLOCKS = 0, 15, 30, 60, 120, 300


def play_bots() -> Choice:
    return Choice(_("Play against bots"), intents.SitDown(SOLO, start=True))


def learn() -> Choice:
    return Choice(_("Learn by playing a round"), intents.SitDown(Lesson()))


def blank(purpose: intents.Purpose, view: View | None) -> TableForm:
    table = SOLO if purpose == "solo" else Create()
    if view and purpose in ("options", "make tournament"):
        table = options_of(view)
    return TableForm(purpose, table, table)


def options_of(view: View) -> Create:
    level = next((each for each in get_args(Level) if each == view.bots), DEFAULT_LEVEL)
    clock = view.turn_seconds and max(1, view.turn_seconds)  # A server may say anything.
    return Create(view.rules, view.private, clock, view.pace, level, view.hints, view.take_turns)


def page(state: State, form: TableForm) -> Page:
    table, lines = form.table, []
    match form.purpose:
        case "solo":
            title, done = _("New table"), Choice(_("Deal"), intents.SitDown(table, start=True))
        case "host":
            title, done = _("New table"), Choice(_("Open the table"), intents.Host(table))
        case "lobby":
            title, done = _("New table"), Choice(_("Open the table"), intents.SitDown(table))
        case "options":
            label = _("Deal") if _alone(state) else _("Make these changes")
            title, done = _("Options"), Choice(label, intents.ChangeTable(_changes(form)))
        case "tournament":
            options = {name: value for name, value in asdict(table).items() if name != "take_turns"}
            create = intents.SitDown(CreateTournament(form.games, **options))
            title, done = _("New tournament"), Choice(_("Open the tournament"), create)
        case "make tournament":
            make = intents.ChangeTable(MakeTournament(form.games))
            title, done = _("Play a tournament"), Choice(_("Open the tournament"), make)
            how = _(
                "Everyone here is entered, and plays every game, at as many tables as it takes."
                " The code stays the same."
            )
            lines.append(Text(how))
    choices = [done, *(field.choice() for field in fields(state, form))]
    return Page("new table", title, [*lines], choices)


def _alone(state: State) -> bool:
    return state.visit is not None and state.visit.role == "solo"


def _changes(form: TableForm) -> Configure:
    start = asdict(form.start)
    changed = {name: value for name, value in asdict(form.table).items() if value != start[name]}
    if "rules" in changed:
        changed["rules"] = RuleChanges.to(form.table.rules)
    return Configure(**changed)


def what_changed(before: View, now: View) -> list[str]:
    old, new = (_table_fields(options_of(view)) for view in (before, now))
    return [
        _("{option}: {new} (was {old})", option=it.label, new=it.shown, old=was.shown)
        for was, it in zip(old, new, strict=True)
        if it.current != was.current and it.name != "preset"
    ]


def fields(state: State, form: TableForm) -> list[Field]:
    games = Field("games", _("Games to play"), range(1, MOST_GAMES + 1), form.games)
    if form.purpose == "make tournament":
        return [games]
    left_out = set()
    if form.purpose != "options" or not (state.visit and "queue" in state.visit.features):
        left_out = {"take_turns"}
    if form.purpose == "solo" or _alone(state):
        left_out = {"take_turns", "turn_seconds", "private"}
    found = [each for each in _table_fields(form.table) if each.name not in left_out]
    return [games, *found] if form.purpose == "tournament" else found


def _table_fields(table: Create) -> list[Field]:
    def rule(name: str, label: str, values: Sequence[int], zero: str = "0") -> Field:
        current = getattr(table.rules, name) or 0
        return Field(name, label, values, current, lambda n: str(n) if n else zero)

    game = next((name for name, rules in PRESETS.items() if rules == table.rules), "")
    return [
        Field("preset", _("Game"), list(PRESETS), game, _game),
        rule("players", _("Players"), range(3, 7)),
        rule("chips", _("Chips each"), range(1, 101)),
        rule("deck", _("Cards"), [40, 48, 52]),
        rule("start", _("Columns start at"), [5, 6, 7]),
        rule("ante", _("Ante"), range(6)),
        rule("penalty", _("Cost of a card left"), range(6)),
        rule("rounds", _("Rounds at most"), range(101), zero=_("no limit")),
        Field.switch("sudden_death", _("Sudden death"), table.rules.sudden_death),
        Field("bots", _("Bots"), get_args(Level), table.bots, words.level),
        pace_field(table.pace),
        Field.switch("hints", _("Hints"), table.hints),
        Field("turn_seconds", _("Turn clock"), _CLOCKS, table.turn_seconds, _clock),
        Field.switch("private", _("Private"), table.private),
        Field.switch("take_turns", _("Take turns"), table.take_turns),
    ]


def pace_field(current: float) -> Field:
    return Field("pace", _("Bots' pace"), PACES, current, phrases.seconds)


def change(form: TableForm, field: str, value: intents.Value) -> None:
    table = form.table
    if field == "games":
        form.games = int(value)
    elif field == "preset":
        form.table = replace(table, rules=PRESETS[str(value)])
    elif field in Rules.__struct_fields__:
        stored = None if field == "rounds" and not value else value
        form.table = replace(table, rules=replace(table.rules, **{field: stored}))
    else:
        form.table = replace(table, **{field: value})


def _game(preset: str) -> str:
    return words.preset(preset) if preset else _("your own")


def _clock(seconds: float) -> str:
    return phrases.seconds(seconds) if seconds else _("none")
