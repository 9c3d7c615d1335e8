"""list your finished games, wherever they were played"""

import argparse
from typing import Any

from msgspec import to_builtins

from sixes_client.commands import reports
from sixes_client.commands.launch import Launch
from sixes_client.core import words
from sixes_client.core.results import own_games
from sixes_client.core.results.records_pages import summed_up
from sixes_client.core.scenes import Exit
from sixes_client.runtime.home_server import Visit
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.text_columns import in_columns


def add_flags(parser: argparse.ArgumentParser) -> None:
    reports.add_json_flag(parser)
    parser.add_argument("--leave-out", type=int, metavar="GAME", help="count it in no total")
    parser.add_argument("--count", type=int, metavar="GAME", help="take that back")


def run(launch: Launch) -> Exit:
    async def read(home: Visit) -> list[events.PastGame]:
        for flag in launch.options.keys() & {"leave_out", "count"}:
            game = min(max(0, launch.options[flag]), 2**52)
            await home.ask(requests.Void(game, void=flag == "leave_out"), events.Done)
        return await home.run(own_games.listed())

    games = [each for each in launch.at_home(read) if each.part not in ("absent", "shared")]
    table = in_columns(list(map(_for_a_person, games))) if games else _("Nothing here yet.")
    return reports.answer(launch.options, {"games": list(map(_for_a_program, games))}, table)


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
        _("Result"): summed_up(game),
        _("Server"): game.server,
        _("Players"): list(map(words.past_name, game.names)),
    }
