"""The commands that report on your games."""

import json
from typing import Any

from msgspec import to_builtins

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core import words
from sixes_client.core.results import own_games, records_pages, standings_page
from sixes_client.core.scenes import Exit
from sixes_client.runtime.home_server import Visit
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests, spreadsheet
from sixes_protocol.flags import add_output_flag, add_period_flags
from sixes_protocol.standard_streams import print_bytes
from sixes_protocol.text_columns import in_columns

_COLUMNS = "name", "games", "wins", "best", "chips", "rounds_won", "graded", "good"


def add_commands(add: flags.AddCommand) -> None:
    games = add("games", _games)
    stats = add("stats", _stats)
    standings = add("standings", _standings)
    add_period_flags(standings)
    form = standings.add_mutually_exclusive_group()
    for each in games, stats, form:
        each.add_argument("--json", action="store_true", help="for a program")
    form.add_argument("--csv", action="store_true", help="for a spreadsheet")
    for parser in games, stats, standings:
        add_output_flag(parser)
    games.add_argument("--leave-out", type=int, metavar="GAME", help="count it in no total")
    games.add_argument("--count", type=int, metavar="GAME", help="take that back")
    standings.add_argument("--same", nargs=2, metavar="NAME", help="count the second as the first")
    standings.add_argument("--apart", metavar="NAME", help="take that back for this name")


def _games(launch: Launch) -> Exit:
    """List your finished games, wherever they were played."""

    async def read(home: Visit) -> list[events.PastGame]:
        for flag in launch.options.keys() & {"leave_out", "count"}:
            game = min(max(0, launch.options[flag]), 2**52)
            await home.ask(requests.Void(game, void=flag == "leave_out"), events.Done)
        return await home.run(own_games.listed())

    games = [each for each in launch.at_home(read) if each.part not in ("absent", "shared")]
    table = in_columns(list(map(_for_a_person, games))) if games else _("Nothing here yet.")
    return _answer(launch.options, {"games": list(map(_for_a_program, games))}, table)


def _for_a_program(game: events.PastGame) -> dict[str, Any]:
    return {
        "game": game.game,
        "ended": game.ended,
        "names": game.names,
        "place": game.place,
        "chips": game.chips,
        "server": game.server or "home",
        "choices": game.graded,
        "good": game.good,
        "part": game.part,
        "counts": game.counts,
        "void": game.void,
        "challenge": game.challenge and game.challenge.date,
        "rules": to_builtins(game.rules),
    }


def _for_a_person(game: events.PastGame) -> dict[str, Any]:
    return {
        "#": game.game,
        _("Ended"): phrases.moment(game.ended, None),
        _("Chips"): phrases.signed(game.chips),
        _("Good"): f"{game.good}/{game.graded}" if game.graded else None,
        _("Result"): records_pages.summed_up(game),
        _("Server"): game.server,
        _("Players"): list(map(words.past_name, game.names)),
    }


def _stats(launch: Launch) -> Exit:
    """Show your totals, good choices and streak."""
    stats = launch.at_home(lambda home: home.run(own_games.stats()))
    return _answer(launch.options, stats, "\n".join(records_pages.totals(stats)))


def _standings(launch: Launch) -> Exit:
    """Show everyone in your games with people, whoever hosted."""
    options = launch.options

    async def read(home: Visit) -> list[events.Record]:
        if "same" in options:
            await home.ask(requests.SamePerson(*options["same"]), events.Done)
        if "apart" in options:
            await home.ask(requests.SamePerson(options["apart"], options["apart"]), events.Done)
        records: list[events.Record] = []
        while True:
            request = requests.Standings(options["since"], options["until"], skip=len(records))
            page = await home.ask(request, events.Standings)
            records += page.with_people
            if not (page.more and page.with_people):
                return records

    records = launch.at_home(read)
    rows = [{name: getattr(each, name) for name in _COLUMNS} for each in records]
    if "csv" in options:
        print_bytes(spreadsheet.rows_as_csv(_COLUMNS, rows), options["output"])
        return Exit()
    grid = standings_page.grid("", records)
    shown = [dict(zip(grid.headings, row, strict=True)) for row in grid.rows]
    nobody = _("No game with other people has ended in that time. For bots, see `sixes stats`.")
    table = in_columns(shown) if shown else nobody
    return _answer(options, {"standings": rows}, table)


def _answer(options: flags.Options, for_a_program: object, for_a_person: str) -> Exit:
    text = json.dumps(for_a_program) if "json" in options else for_a_person
    if options["output"] is None:
        return Exit(farewell=text)
    print_bytes(text, options["output"])
    return Exit()
