"""The form for a new table: house rules, the clock and the bots."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from sixes_client.core import intents, words
from sixes_client.core.pages.fields import Field
from sixes_client.core.scenes import Choice, Page
from sixes_client.core.state import TableForm
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol.requests import Create, Lesson, Level
from sixes_protocol.rules import PRESETS, Rules

SOLO = Create(private=True, turn_seconds=0)
PACES = 0.2, 0.4, 0.8, 1.5, 3


def play_bots() -> Choice:
    return Choice(_("Play against bots"), intents.SitDown(SOLO, start=True))


def learn() -> Choice:
    return Choice(_("Learn by playing a round"), intents.SitDown(Lesson()))


def blank(purpose: intents.Purpose) -> TableForm:
    return TableForm(purpose, SOLO if purpose == "solo" else Create())


def page(form: TableForm) -> Page:
    done = {
        "solo": Choice(_("Deal"), intents.SitDown(form.table, start=True)),
        "host": Choice(_("Open the table"), intents.Host(form.table)),
        "lobby": Choice(_("Open the table"), intents.SitDown(form.table)),
    }[form.purpose]
    choices = [done, *(field.choice() for field in fields(form))]
    return Page("new table", _("New table"), choices=choices)


def fields(form: TableForm) -> list[Field]:
    table = form.table

    def rule(name: str, label: str, values: Sequence[int], zero: str = "0") -> Field:
        current = getattr(table.rules, name) or 0
        return Field(name, label, values, current, lambda n: str(n) if n else zero)

    game = next((name for name, rules in PRESETS.items() if rules == table.rules), "")
    found = [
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
    ]
    if form.purpose != "solo":
        limits = [0, 15, 30, 60, 120, 300]
        found.append(Field("turn_seconds", _("Turn clock"), limits, table.turn_seconds, _clock))
        found.append(Field.switch("private", _("Private"), table.private))
    return found


def pace_field(current: float) -> Field:
    return Field("pace", _("Bots' pace"), PACES, current, phrases.seconds)


def change(form: TableForm, field: str, value: intents.Value) -> None:
    table = form.table
    if field == "preset":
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
