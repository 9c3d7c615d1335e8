"""show everyone in your games with people, whoever hosted"""

import argparse

from sixes_client.commands import reports
from sixes_client.commands.launch import Launch
from sixes_client.core.results import standings_page
from sixes_client.core.scenes import Exit
from sixes_client.runtime.home_server import Visit
from sixes_client.text.language import _
from sixes_protocol import events, requests, spreadsheet
from sixes_protocol.report_flags import add_output_flag, add_period_flags
from sixes_protocol.text_columns import in_columns

_COLUMNS = "name", "games", "wins", "best", "chips", "rounds_won", "graded", "good"


def add_flags(parser: argparse.ArgumentParser) -> None:
    add_period_flags(parser)
    form = parser.add_mutually_exclusive_group()
    reports.add_json_flag(form)
    form.add_argument("--csv", action="store_true", help="for a spreadsheet")
    add_output_flag(parser)
    parser.add_argument("--same", nargs=2, metavar="NAME", help="count the second as the first")
    parser.add_argument("--apart", metavar="NAME", help="take that back for this name")


def run(launch: Launch) -> Exit:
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
        return reports.write(options, spreadsheet.rows_as_csv(_COLUMNS, rows))
    grid = standings_page.grid("", records)
    shown = [dict(zip(grid.headings, row, strict=True)) for row in grid.rows]
    table = in_columns(shown) if shown else _("Nothing here yet.")
    return reports.answer(options, {"standings": rows}, table)
