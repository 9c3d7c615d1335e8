"""The form for a table, new or not, and for a tournament: house rules, the clock and the bots."""

from msgspec.structs import replace

from sixes_client.core import intents, option_words
from sixes_client.core.pages.fields import Field
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State, TableForm
from sixes_client.text.language import _
from sixes_protocol.declarations import declarations
from sixes_protocol.options import OPTIONS, TableOptions, differences, option_fields
from sixes_protocol.requests import (
    MOST_GAMES,
    Configure,
    Create,
    CreateTournament,
    Lesson,
    MakeTournament,
)
from sixes_protocol.rules import PRESETS, Rules
from sixes_protocol.view import View

SOLO = Create(private=True, turn_seconds=0)
_DECLARED = declarations(Rules) | OPTIONS


def play_bots() -> Choice:
    return Choice(_("Play against bots"), intents.SitDown(SOLO, start=True))


def learn() -> Choice:
    return Choice(_("Learn by playing a round"), intents.SitDown(Lesson()))


def blank(purpose: intents.Purpose, view: View | None) -> TableForm:
    table = SOLO if purpose == "solo" else Create()
    if view and purpose in ("options", "make tournament"):
        table = Create(**option_fields(view.options))
    return TableForm(purpose, table, table)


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
            changes = Configure(**differences(form.start, table))
            title, done = _("Options"), Choice(label, intents.ChangeTable(changes))
        case "tournament":
            create = intents.SitDown(CreateTournament(games=form.games, **option_fields(table)))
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
    return state.visit is not None and state.visit.alone


def fields(state: State, form: TableForm) -> list[Field]:
    games = Field("games", _("Games to play"), range(1, MOST_GAMES + 1), form.games)
    if form.purpose == "make tournament":
        return [games]
    left_out = set()
    if form.purpose != "options" or not (state.visit and "queue" in state.visit.features):
        left_out = {"take_turns"}
    if form.purpose == "solo" or _alone(state):
        left_out = {name for name, option in OPTIONS.items() if option.extra("needs_people")}
    found = [each for each in _table_fields(form.table) if each.name not in left_out]
    return [games, *found] if form.purpose == "tournament" else found


def _table_fields(table: TableOptions) -> list[Field]:
    game = next((name for name, rules in PRESETS.items() if rules == table.rules), "")
    return [
        Field("preset", _("Game"), list(PRESETS), game, _game),
        *(option_field(table, name, words) for name, words in option_words.wordings().items()),
    ]


def option_field(table: TableOptions, name: str, words: option_words.Wording) -> Field:
    declared = _DECLARED[name]
    values, current = declared.offered, option_words.value_of(table, name)
    if declared.default is None:  # A form has 0 for "no limit".
        values, current = [0, *values], current or 0
    return Field(name, words.label, values, current, words.show)


def change(form: TableForm, field: str, value: intents.Value) -> None:
    table = form.table
    if field == "games":
        form.games = int(value)
    elif field == "preset":
        form.table = replace(table, rules=PRESETS[str(value)])
    elif field in Rules.__struct_fields__:
        stored = None if _DECLARED[field].default is None and not value else value
        form.table = replace(table, rules=replace(table.rules, **{field: stored}))
    else:
        form.table = replace(table, **{field: value})


def _game(preset: str) -> str:
    return option_words.preset(preset) if preset else _("your own")
