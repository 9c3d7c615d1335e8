"""The form for a new table: house rules, the clock and the bots."""

from collections.abc import Callable, Sequence
from typing import get_args

from msgspec.structs import replace

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages.options import option, switch
from sixes_client.pages.page import Choice, Page
from sixes_client.play import words
from sixes_protocol.requests import Create, Level
from sixes_protocol.rules import PRESETS

SOLO = Create(private=True, turn_seconds=0)


def new_table(
    client: Client, table: Create, done: Callable[[Create], None], *, alone: bool = False
) -> None:
    def change(**changes: object) -> None:
        nonlocal table
        table = replace(table, **changes)

    def rule(label: str, name: str, values: Sequence[int], zero: str = "0") -> Choice:
        def take(value: int) -> None:
            stored = None if name == "rounds" and not value else value
            change(rules=replace(table.rules, **{name: stored}))

        current = getattr(table.rules, name) or 0
        return option(client, label, values, current, take, lambda n: str(n) if n else zero)

    def finish() -> None:
        client.stack.clear()
        done(table)

    def page(client: Client) -> Page:
        game = next((name for name, rules in PRESETS.items() if rules == table.rules), "")
        clock = option(
            client,
            _("Turn clock"),
            [0, 15, 30, 60, 120, 300],
            table.turn_seconds,
            lambda value: change(turn_seconds=value),
            lambda value: words.seconds(value) if value else _("none"),
        )
        private = switch(_("Private"), table.private, lambda on: change(private=on))
        choices = [
            Choice(_("Deal") if alone else _("Open the table"), finish),
            option(
                client,
                _("Game"),
                list(PRESETS),
                game,
                lambda name: change(rules=PRESETS[name]),
                lambda name: words.preset(name) if name else _("your own"),
            ),
            rule(_("Players"), "players", range(3, 7)),
            rule(_("Chips each"), "chips", range(1, 101)),
            rule(_("Cards"), "deck", [40, 48, 52]),
            rule(_("Columns start at"), "start", [5, 6, 7]),
            rule(_("Ante"), "ante", range(6)),
            rule(_("Cost of a card left"), "penalty", range(6)),
            rule(_("Rounds at most"), "rounds", range(101), zero=_("no limit")),
            switch(
                _("Sudden death"),
                table.rules.sudden_death,
                lambda on: change(rules=replace(table.rules, sudden_death=on)),
            ),
            option(
                client,
                _("Bots"),
                get_args(Level),
                table.bots,
                lambda level: change(bots=level),
                words.level,
            ),
            option(
                client,
                _("Bots' pace"),
                [0.2, 0.4, 0.8, 1.5, 3],
                table.pace,
                lambda pace: change(pace=pace),
                words.seconds,
            ),
            switch(_("Hints"), table.hints, lambda on: change(hints=on)),
            *([] if alone else [clock, private]),
        ]
        return Page("new table", _("New table"), client.back, choices=choices)

    client.open(page)
