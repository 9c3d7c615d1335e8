"""The commands that need no screen: `find`, `verify` and `bot`. Each raises Trouble."""

import asyncio
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

from sixes_client.client import Client
from sixes_client.language import _, _n
from sixes_client.link.discovery import Finder
from sixes_client.link.link import Link
from sixes_client.link.papers import OwnPapers
from sixes_client.machine import Machine
from sixes_client.play import words
from sixes_client.play.complaints import complaint
from sixes_client.play.session import Session, Wish
from sixes_client.trouble import Trouble
from sixes_protocol import events, requests, saved_game
from sixes_protocol.audit import check_game
from sixes_protocol.bot_script import BotError, compile_bot
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.text import NAME_CELLS, clean, clip

_LOOK_SECONDS = 2.5


def find(machine: Machine) -> str:
    if not machine.discover:
        raise Trouble(_("Looking for games is switched off by --no-discover or SIXES_NO_DISCOVER."))
    with closing(Finder(lambda: None)) as finder:
        time.sleep(_LOOK_SECONDS)
    lines = []
    for server in finder.servers:
        tables = [
            f"{code} ({_n('{n} free seat', '{n} free seats', free)})"
            for code, free in server.tables
        ]
        lines.append("  ".join([server.address.with_port, server.name, *tables]))
    if not lines:
        raise Trouble(
            _("No games found nearby. Ask the host for the address, and type: sixes join ADDRESS")
        )
    return "\n".join(lines)


def read_game(path: Path) -> saved_game.SavedGame:
    try:
        with path.open("rb") as file:
            saved = saved_game.from_file(file.read(saved_game.LARGEST_FILE + 1))
    except OSError as fault:
        raise Trouble(
            _(
                "Cannot read {path} ({cause}). Check the file's name.",
                path=path,
                cause=fault.strerror,
            )
        ) from None
    except InvalidGameData as fault:
        raise Trouble(
            _(
                "{path} is not a saved game ({cause}). Save it again from the lobby.",
                path=path,
                cause=fault,
            )
        ) from None
    try:
        check_game(saved)
    except InvalidGameData as fault:
        raise Trouble(
            _(
                "{path} FAILS its check ({cause}). It was altered, or the server cheated.",
                path=path,
                cause=fault,
            )
        ) from None
    return saved


def verify(path: Path) -> str:
    return _n(
        "{path} holds: its {n} round was dealt by its secret and played by the rules.",
        "{path} holds: all {n} rounds were dealt by their secrets and played by the rules.",
        len(read_game(path).rounds),
        path=path,
    )


def seat_bot(client: Client, machine: Machine, options: dict[str, Any]) -> None:
    """Plays one game, then gives up the seat."""
    path = Path(options["file"])
    name = options.get("name") or clip(clean(path.stem), NAME_CELLS) or "bot"
    session = Session(time.monotonic, Wish(requests.Join(options["code"][:40])))

    async def no_password(complaint: str = "") -> NoReturn:
        raise Trouble(complaint or _("This server has a password. Give it in SIXES_PASSWORD."))

    async def changed_key() -> NoReturn:
        raise Trouble(
            _("The server has changed. Check it with `sixes join` before sending a password.")
        )

    def hear(event: events.Event | None) -> None:
        view = session.view
        match event:
            case events.Error() if view is None:
                raise Trouble(complaint(event))
            case events.Table() if view and view.away:
                session.turn.set_stand_in(False)
            case events.RoundOver() if view:
                print(client.look.written(words.round_won(view)), flush=True)
            case events.GameOver() if view:
                client.farewell = words.game_won(view)
                session.send(requests.Leave())
            case events.Left():
                raise Trouble(session.remark) if event.reason else _Done
        if view and session.turn.mine:
            session.turn.play(choose(view.for_bot()) if view.playable else None)

    try:
        source = path.read_bytes()
    except OSError as fault:
        raise Trouble(f"Cannot read {path}: {fault.strerror}. Check the file's name.") from None
    sys.path.append(str(path.absolute().parent))  # so that it can import its neighbours
    try:
        choose = compile_bot(source, path)
        session.listeners.append(hear)
        with closing(OwnPapers(session, name, False, options["address"])) as papers:
            link = Link(
                options["address"], papers, session, machine.password, no_password, changed_key
            )
            asyncio.run(link.run())
    except BotError as fault:
        raise Trouble(str(fault)) from None
    except _Done:
        return


class _Done(Exception):
    pass
