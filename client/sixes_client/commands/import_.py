"""take in exports and saved games; a game that you have already is skipped"""

import argparse
from contextlib import closing
from pathlib import Path

from sixes_client.commands.launch import Launch
from sixes_client.core.results import transfers
from sixes_client.core.scenes import Exit
from sixes_client.runtime.home_server import Visit
from sixes_client.runtime.inbox import Importer
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.progress_bar import Progress

_MOST_PROBLEMS = 50


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    whose = parser.add_mutually_exclusive_group()
    for word, meaning in {"mine": "you made these", "theirs": "friends made these"}.items():
        whose.add_argument(
            f"--{word}", dest="whose", action="store_const", const=word, help=meaning
        )


def run(launch: Launch) -> Exit:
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
    said = transfers.taken_in(events.TakenIn(added, known, friends, []))
    if friends and "whose" not in launch.options:
        said.append(_("If a file is your own, import it again with --mine."))
    problems = importer.problems
    return Exit(int(bool(problems)), "\n".join([*problems[:_MOST_PROBLEMS], " ".join(said)]))
