"""The commands about your games: reports on them, and files of them."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core import words
from sixes_client.core.results import own_games, records_pages, standings_page, transfers
from sixes_client.core.scenes import Exit
from sixes_client.runtime import files, game_files
from sixes_client.runtime.game_files import Importer
from sixes_client.runtime.home_server import Visit
from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_client.user_error import UserError
from sixes_protocol import durable, events, requests, spreadsheet
from sixes_protocol.flags import add_output_flag, add_period_flags
from sixes_protocol.progress_bar import Progress
from sixes_protocol.standard_streams import print_bytes
from sixes_protocol.text_columns import in_columns

_COLUMNS = "name", "games", "wins", "best", "chips", "rounds_won", "graded", "good"
_MOST_PROBLEMS = 50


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
    add("export", _export).add_argument("file", type=Path, metavar="FILE")
    importing = add("import", _import)
    importing.add_argument("files", type=Path, nargs="+", metavar="FILE")
    whose = importing.add_mutually_exclusive_group().add_argument
    for word, meaning in {"mine": "you made these", "theirs": "friends made these"}.items():
        whose(f"--{word}", dest="whose", action="store_const", const=word, help=meaning)
    add("replay", _replay).add_argument("file", type=Path, metavar="FILE")
    add("verify", _verify).add_argument("file", type=Path, metavar="FILE")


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


def _export(launch: Launch) -> Exit:
    """Save all your games in one file."""

    async def export(home: Visit) -> tuple[bytes, int]:
        known = await home.take_in()
        with closing(Progress(lambda **count: _("{done} of {total} games", **count))) as progress:
            return await home.run(own_games.export(known, progress.show))

    path = launch.options["file"]
    with files.writing(path):
        start = files.read_named(path, 100) if path.is_file() else b""
        if start and not game_files.is_export(start):
            why = _("{path} is there already, and is no export. Give another name.", path=path)
            raise UserError(why)
        file, games = launch.at_home(export)
        durable.write(path, file, durable.ORDINARY)
    return Exit(
        farewell=_n("Saved {n} game as {path}", "Saved {n} games as {path}", games, path=path)
    )


def _import(launch: Launch) -> Exit:
    """Take in exports and saved games; a game that you have already is skipped."""
    state = launch.runtime.state
    importer = Importer(state.own_name, launch.options.get("whose"))
    for path in launch.options["files"]:
        importer.open(path)
    # Among several people's exports, the first need not be the user's.
    headers = [header for _path, header, _games in importer.files]
    exporters = {name for header in headers for names in header.people[:1] for name in names[:1]}
    take_in = requests.TakeIn(is_named=state.is_named or len(exporters) > 1)

    async def take_all_in(home: Visit) -> list[events.TakenIn]:
        with closing(Progress(lambda **count: _("{done} of {total} games", **count))) as progress:
            batches = importer.put_all(progress.show)
            return [await home.ask(take_in, events.TakenIn) for _batch in batches]

    taken = launch.at_home(take_all_in)
    friends = sorted({name for each in taken for name in each.friends})
    added = sum(each.added for each in taken)
    known = sum(each.known for each in taken)
    corrections = sum(each.corrections for each in taken)
    said = transfers.taken_in(events.TakenIn(added, known, friends, [], {}, corrections))
    if friends and "whose" not in launch.options:
        said.append(_("If a file is your own, import it again with --mine."))
    elif added and "whose" not in launch.options:
        said.append(_("They count as yours. If a file is a friend's, import it with --theirs."))
    problems = importer.problems
    return Exit(int(bool(problems)), "\n".join([*problems[:_MOST_PROBLEMS], " ".join(said)]))


def _replay(launch: Launch) -> Exit:
    """Step through a saved game."""
    return launch.play(game_files.load(launch.options["file"]))


def _verify(launch: Launch) -> Exit:
    """Check a saved game's deals and moves."""
    path = launch.options["file"]
    verdict = _n(
        "{path} holds: its {n} round was dealt by its secret and played by the rules.",
        "{path} holds: all {n} rounds were dealt by their secrets and played by the rules.",
        len(game_files.load(path).rounds),
        path=path,
    )
    return Exit(farewell=verdict)
