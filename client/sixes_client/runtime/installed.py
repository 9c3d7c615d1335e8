"""The effects that an installed client has and a remote user has not: files, servers, discovery."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sixes_client.core import effects, reports
from sixes_client.core.address import Address, Found
from sixes_client.core.preferences import salvaged
from sixes_client.core.profile import Profile
from sixes_client.runtime import files, game_files, home_server, local_server
from sixes_client.runtime.channel import load_ahead
from sixes_client.runtime.credentials import HomeCredentials, KnownServers, OwnCredentials
from sixes_client.runtime.discovery import Finder
from sixes_client.runtime.home_server import HomeServer
from sixes_client.runtime.local_server import NEW_EVENING, LocalServer
from sixes_client.runtime.runner import Runtime
from sixes_client.system import in_a_thread
from sixes_client.text.language import _, speak
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.audit import check_game
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.exports import Header
from sixes_protocol.text import clean


@dataclass(frozen=True)
class Network:
    discover: bool = True
    host_flags: Sequence[str] = ()
    any_port: bool = True  # Another port will do, if the usual one is taken.
    is_open: bool = False  # The host wants no password, whatever they had last time.


class Installed:
    """The set-up of an installed client: its `runtime`, with the player's settings loaded."""

    def __init__(
        self, profile: Profile, network: Network, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._network = network
        self._finder: Finder | None = None
        self._hosting: local_server.ServerFolder | None = None
        self.home = HomeServer()
        self.runtime = runtime = Runtime(profile, self._credentials, clock)
        runtime.handle(effects.SaveGame, lambda it: runtime.tell(game_files.save(it.game)))
        runtime.handle(effects.SaveFile, lambda it: runtime.tell(game_files.save_file(it)))
        runtime.handle(effects.ReadHome, lambda it: runtime.start(self._read_home))
        runtime.handle(effects.Import, lambda it: runtime.start(partial(self._import, it.path)))
        runtime.handle(effects.LookForServers, self._look_for_servers)
        runtime.handle(effects.StartServer, lambda it: runtime.start(partial(self._serve, it)))
        self._load_settings()

    def _load_settings(self) -> None:
        state = self.runtime.state
        path = files.settings_path()
        speak(state.language)
        try:
            stored = files.read(path, dict[str, Any]) or {}
            # The first releases kept one form, for solo games and for hosting.
            stored.setdefault("hosted", stored.get("table", ""))
            state.preferences, wrong = salvaged(stored)
        except UserError as error:  # A file that cannot be read is never written over.
            self.runtime.handle(effects.SavePreferences, lambda save: None)
            state.tell(str(error))
            return
        self.runtime.handle(
            effects.SavePreferences, lambda save: files.write(path, save.preferences)
        )
        speak(state.language)
        if wrong:
            name = clean(wrong[0])[:20]
            state.tell(_("{path}: “{name}” is wrong, and was ignored.", path=path, name=name))

    def _credentials(self, connect: effects.Connect) -> OwnCredentials:
        runtime = self.runtime
        own: OwnCredentials = HomeCredentials(self.home, runtime.report)
        if connect.address or self._hosting:
            own = OwnCredentials(connect.address or self._own_address, runtime.report)
        runtime.handle(effects.RememberServer, own.remember_server)
        runtime.handle(effects.RememberSeat, own.remember_seat)
        runtime.handle(effects.ForgetToken, lambda it: own.token.discard() if own.token else None)
        runtime.handle(effects.KeepCopies, partial(_keep_copies, own))
        return own

    def _look_for_servers(self, look: effects.LookForServers) -> None:
        if self._finder:
            self._finder.close()
            self._finder = None
        if not look.looking:
            return
        used: list[Found] = []
        with suppress(UserError):
            used = KnownServers.load().used()
        # The game that was just left still has its folder, while its server stops.
        last = self._hosting
        unfinished = (
            bool(last and (last.unfinished or last.left_running())) or local_server.has_unfinished()
        )

        def tell() -> None:
            nearby = self._finder.servers if self._finder else []
            self.runtime.dispatch(reports.ServersFound(nearby, used, unfinished))

        if self._network.discover:
            self._finder = Finder(partial(asyncio.get_running_loop().call_soon_threadsafe, tell))
        tell()

    async def _read_home(self) -> None:
        state = self.runtime.state
        try:
            async with self.home.visit(state.own_name, is_named=state.is_named) as home:
                unfinished = await home.ask(requests.Unfinished(), events.Unfinished)
                daily = await home.ask(requests.DailyResults(), events.DailyResults)
        except UserError as error:  # Friends can be joined all the same.
            self.runtime.report(reports.StatusMessage(str(error)))
            self.runtime.report(reports.HomeRead([], None))
        else:
            self.runtime.report(reports.HomeRead(unfinished.games, daily))

    async def _serve(self, start: effects.StartServer) -> None:
        if start.kind != "home":
            return await self._host(start.name)
        await self.home.reach()
        self.runtime.report(reports.ServerStarted([], None, unfinished=False))
        while True:
            await local_server.until_gone(home_server.folder(), every=0.25)
            await self.home.reach()

    async def _import(self, typed: str) -> None:
        importer = game_files.Importer(self.runtime.state.own_name)

        def check() -> None:
            importer.open(files.path_as_typed(typed))
            try:
                list(importer.put_all())
            except UserError as error:
                importer.problems.insert(0, str(error))

        await asyncio.to_thread(check)
        self.runtime.report(reports.Imported(importer.problems))

    async def _host(self, name: str) -> None:
        with local_server.free_folder() as folder:
            left = folder.left_running()
            given = self.runtime.state.profile.password
            is_open = self._network.is_open
            password = left.password if left else local_server.hosting_password(given, is_open)
            flags = [f"--server-name={name}", NEW_EVENING, *self._network.host_flags]
            flags += [] if self._network.discover else ["--no-announce"]
            server = LocalServer(folder, flags, password, or_any_port=self._network.any_port)
            self._hosting = folder
            try:
                if left:
                    ready = server.adopt(left)
                else:
                    ready, _loaded = await asyncio.gather(server.start(), in_a_thread(load_ahead))
                self._own_address = Address(ready.local_address, ready.port)

                def leave_running(leave: effects.LeaveRunning) -> None:
                    server.leave_running()
                    note = local_server.LeftRunning(ready=ready, code=leave.code, password=password)
                    folder.note_left_running(note)

                self.runtime.handle(effects.LeaveRunning, leave_running)
                self.runtime.handle(effects.MarkUnfinished, lambda it: folder.mark(it.unfinished))
                self.runtime.report(
                    reports.ServerStarted(
                        [Address(host, ready.port) for host in ready.addresses],
                        ready.ssh_port,
                        folder.unfinished,
                        ready.web_port_taken,
                        left_at=left.code if left else None,
                        password=None if password == given else password,
                    )
                )
                await server.keep_running()
            finally:
                self._hosting = None
                await server.stop()


def _keep_copies(credentials: OwnCredentials, keep: effects.KeepCopies) -> None:
    """Keep the games that hold. Raises UserError if one does not, which is not asked for again."""
    holding = []
    for game in keep.games:
        with suppress(InvalidGameData):
            check_game(game)
            holding.append(game)
    game_files.put_in_inbox(Header(whose="copy"), holding)
    if credentials.token:
        credentials.token.note_copied(keep.marks)
    if len(holding) < len(keep.games):
        raise UserError(_("A game from this server fails its check, so it is not kept."))
