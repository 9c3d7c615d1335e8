"""What an installed client can do and an SSH visitor cannot: run servers, reach others, save."""

import asyncio
import getpass
from collections.abc import Coroutine
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from sixes_client.client import Client, Visit
from sixes_client.language import _
from sixes_client.link import files
from sixes_client.link.address import Address
from sixes_client.link.discovery import Finder, Found
from sixes_client.link.link import Link
from sixes_client.link.local_server import LocalServer, Room, free_room
from sixes_client.link.papers import KnownServers, OwnPapers
from sixes_client.pages import questions
from sixes_client.play.session import Session, Wish
from sixes_client.preferences import Preferences, salvaged
from sixes_client.trouble import Trouble
from sixes_protocol import events, requests, saved_game
from sixes_protocol.text import NAME_CELLS, clean, clip, name_key

_PRIVATE = ["--host", "127.0.0.1", "--port", "0", "--no-ssh", "--no-announce"]


@dataclass
class Machine:
    given_name: str | None = None
    password: str | None = None
    discover: bool = True
    host_flags: list[str] = field(default_factory=list)
    any_port: bool = True  # if the usual one is taken
    _finder: Finder | None = None
    _used: list[Address] | None = None

    def name(self, preferences: Preferences) -> str:
        login = ""
        with suppress(OSError, KeyError, ImportError):
            login = getpass.getuser()
        names = map(clean, (self.given_name or "", preferences.name, login, _("Player")))
        return clip(next(filter(name_key, names)), NAME_CELLS)

    def load_settings(self, client: Client) -> None:
        """A file that cannot be read is never written over."""
        path = files.settings_path()
        try:
            preferences, wrong = salvaged(files.read(path, dict[str, Any]) or {})
        except Trouble as trouble:
            client.remark = str(trouble)
            return
        client.adopt(preferences)
        client.keep = partial(self._keep_settings, client)
        if wrong:
            client.remark = _(
                "{path}: “{name}” is wrong, and was ignored.", path=path, name=clean(wrong[0])[:20]
            )

    def _keep_settings(self, client: Client, preferences: Preferences) -> None:
        try:
            files.write(files.settings_path(), preferences)
        except Trouble as trouble:
            client.remark = str(trouble)

    # Other people's servers

    def found(self, client: Client) -> list[Found]:
        if self.discover and self._finder is None:
            loop = asyncio.get_running_loop()
            self._finder = Finder(partial(loop.call_soon_threadsafe, client.changed))
        return self._finder.servers if self._finder else []

    def used(self) -> list[Address]:
        if self._used is None:
            self._used = []
            with suppress(Trouble):
                self._used = [Address.parse(each) for each in reversed(KnownServers.load().keys)]
        return self._used

    def stop_looking(self) -> None:
        if self._finder:
            self._finder.close()
        self._finder = self._used = None

    def join(self, client: Client, address: Address, code: str | None) -> None:
        self.stop_looking()
        visit = client.new_visit(Wish.for_code(code), where=str(address))
        visit.ways_in = [lambda code: f"sixes join {address} {code}"]
        client.embark(visit, partial(self._link, client, address, own=False))

    async def _link(self, client: Client, address: Address, visit: Visit, *, own: bool) -> None:
        name, usual = self.name(client.preferences), self.given_name is None
        # Alone, a player is the same player under any name.
        papers = OwnPapers(visit.session, name, usual or own, None if own else address)
        asking = partial(questions.password, client), partial(questions.changed_key, client)
        with closing(papers):
            await Link(address, papers, visit.session, self.password, *asking).run()

    # Servers of one's own

    def solo(self, client: Client, wish: Wish) -> None:
        self.stop_looking()
        kind = "lesson" if isinstance(wish.request, requests.Lesson) else "solo"
        client.embark(
            client.new_visit(wish, alone=True), partial(self._serve, client, kind, _PRIVATE)
        )

    def host(self, client: Client, table: requests.Create) -> None:
        self.stop_looking()
        visit = client.new_visit(Wish(table), hosting=True)
        visit.session.counts_players = True
        flags = [f"--server-name={self.name(client.preferences)}", *self.host_flags]
        flags += [] if self.discover else ["--no-announce"]
        client.embark(visit, partial(self._serve, client, "host", flags))

    async def _serve(self, client: Client, kind: str, flags: list[str], visit: Visit) -> None:
        session = visit.session
        with free_room(kind) as room:
            if session.wish.request:
                resume = kind != "lesson" and room.unfinished and await questions.resume(client)
                session.wish.afresh = not resume
                session.listeners.append(partial(_mark, room, session))
            server = LocalServer(room, list(flags), self.password)
            try:
                await server.start(or_any_port=visit.hosting and self.any_port)
                if visit.hosting:
                    _invite(visit, server)
                link = self._link(client, Address(server.nearby, server.port), visit, own=True)
                await _until_either_fails(link, server.keep_running())
            finally:
                await server.stop()

    def save_game(self, game: saved_game.SavedGame) -> Path:
        """In the current directory, never over another file. Raises Trouble."""
        code = "".join(filter(str.isalnum, game.table))
        stem = f"sixes-{code}-{datetime.fromtimestamp(game.ended):%Y-%m-%d}"
        names = (f"{stem}.json" if n == 1 else f"{stem}-{n}.json" for n in count(1))
        path = next(each for each in map(Path, names) if not each.exists())
        try:
            with path.open("xb") as file:
                file.write(saved_game.to_file(game))
        except OSError as fault:
            raise files.cannot_write(path, fault) from None
        return path


def _mark(room: Room, session: Session, event: events.Event | None) -> None:
    """Note whether there is something to come back to: a game, or friends at the table."""
    if isinstance(event, events.Table | events.Left | events.GameOver):
        view = session.view
        people = sum(not each.bot for each in view.sitters if each) if view else 0
        room.mark(
            view is not None
            and (view.phase == "playing" or (view.phase == "waiting" and people > 1))
        )


def _invite(visit: Visit, server: LocalServer) -> None:
    host, *others = server.addresses
    address = Address(host, server.port)
    visit.where = str(address)
    visit.ways_in = [lambda code: f"sixes join {address} {code}"]
    if server.ssh_port:
        visit.ways_in.append(lambda code: f"ssh -t -p {server.ssh_port} {_('NAME')}@{host} {code}")
    if host in ("127.0.0.1", "::1"):
        visit.note = _("No network: only this machine can join.")
    elif others := [each for each in others if ":" not in each][:2]:
        visit.note = _("If that fails, try {addresses}.", addresses=", ".join(others))


async def _until_either_fails(*jobs: Coroutine[Any, Any, None]) -> None:
    try:
        async with asyncio.TaskGroup() as group:
            for job in jobs:
                group.create_task(job)
    except* Trouble as troubles:
        raise troubles.exceptions[0] from None
