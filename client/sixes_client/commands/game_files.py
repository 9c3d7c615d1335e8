"""The commands that write and read files of games."""

from contextlib import closing
from pathlib import Path

from sixes_client.commands import flags
from sixes_client.commands.launch import Launch
from sixes_client.core.results import own_games, transfers
from sixes_client.core.scenes import Exit
from sixes_client.runtime import files, game_files
from sixes_client.runtime.game_files import Importer
from sixes_client.runtime.home_server import Visit
from sixes_client.text.language import _, _n
from sixes_client.user_error import UserError
from sixes_protocol import durable, events, requests
from sixes_protocol.progress_bar import Progress

_MOST_PROBLEMS = 50


def add_commands(add: flags.AddCommand) -> None:
    add("export", _export).add_argument("file", type=Path, metavar="FILE")
    importing = add("import", _import)
    importing.add_argument("files", type=Path, nargs="+", metavar="FILE")
    whose = importing.add_mutually_exclusive_group().add_argument
    for word, meaning in {"mine": "you made these", "theirs": "friends made these"}.items():
        whose(f"--{word}", dest="whose", action="store_const", const=word, help=meaning)
    add("replay", _replay).add_argument("file", type=Path, metavar="FILE")
    add("verify", _verify).add_argument("file", type=Path, metavar="FILE")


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
