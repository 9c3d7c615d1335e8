"""save all your games in one file"""

import argparse
from contextlib import closing
from pathlib import Path

from sixes_client.commands.launch import Launch
from sixes_client.core.results import own_games
from sixes_client.core.scenes import Exit
from sixes_client.runtime import files
from sixes_client.runtime.home_server import Visit
from sixes_client.text.language import _, _n
from sixes_client.user_error import UserError
from sixes_protocol import durable
from sixes_protocol.progress_bar import Progress


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(launch: Launch) -> Exit:
    async def export(home: Visit) -> tuple[bytes, int]:
        people = (await home.take_in()).people
        with closing(Progress(lambda **count: _("{done} of {total} games", **count))) as progress:
            return await home.run(own_games.export(people, progress.show))

    path = launch.options["file"]
    try:
        _check_replaceable(path)
        file, games = launch.at_home(export)
        durable.write(path, file, durable.ORDINARY)
    except OSError as fault:
        raise files.cannot_write(path, fault) from None
    return Exit(
        farewell=_n("Saved {n} game as {path}", "Saved {n} games as {path}", games, path=path)
    )


def _check_replaceable(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if b'"sixes-games"' not in file.read(100):
                raise UserError(
                    _("{path} is there already, and is no export. Give another name.", path=path)
                )
