"""The effects that an installed client has and a remote user has not: files, servers, discovery."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sixes_client.core import effects, reports
from sixes_client.core.address import Address
from sixes_client.core.preferences import salvaged
from sixes_client.core.profile import Profile
from sixes_client.runtime import files, game_files
from sixes_client.runtime.channel import load_ahead
from sixes_client.runtime.credentials import KnownServers, OwnCredentials
from sixes_client.runtime.discovery import Finder
from sixes_client.runtime.local_server import ChildServer, FoundServer
from sixes_client.runtime.runner import Runtime
from sixes_client.runtime.server_folders import (
    LeftRunning,
    ServerFolder,
    free_folder,
    has_unfinished,
)
from sixes_client.system import in_a_thread
from sixes_client.text.language import _, speak
from sixes_client.user_error import UserError
from sixes_protocol.text import clean

_PRIVATE = ["--solo", "--host=127.0.0.1", "--port=0", "--no-ssh", "--web-port=off", "--no-announce"]


@dataclass(frozen=True)
class Network:
    discover: bool = True
    host_flags: Sequence[str] = ()
    any_port: bool = True  # Another port will do, if the usual one is taken.


class Installed:
    """The set-up of an installed client: its `runtime`, with the player's settings loaded."""

    def __init__(
        self, profile: Profile, network: Network, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._network = network
        self._finder: Finder | None = None
        self._serving: tuple[effects.ServerKind, ServerFolder] | None = None
        self.runtime = runtime = Runtime(profile, self._credentials, clock)
        runtime.handle(effects.SaveGame, self._save_game)
        runtime.handle(effects.SaveSpreadsheet, self._save_spreadsheet)
        runtime.handle(effects.LookForServers, self._look_for_servers)
        runtime.handle(effects.StartServer, self._start_server)
        self._load_settings()

    def _load_settings(self) -> None:
        state = self.runtime.state
        path = files.settings_path()
        speak(state.language)
        try:
            state.preferences, wrong = salvaged(files.read(path, dict[str, Any]) or {})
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
        own = OwnCredentials(connect.address or self._own_address, runtime.report)
        runtime.handle(effects.RememberServer, lambda effect: own.remember_server())
        runtime.handle(effects.RememberSeat, own.remember_seat)
        runtime.handle(effects.ForgetToken, lambda effect: own.forget_token())
        return own

    def _start_server(self, start: effects.StartServer) -> None:
        self.runtime.start(partial(self._serve, start))

    def _save_game(self, save: effects.SaveGame) -> None:
        self.runtime.dispatch(reports.StatusMessage(game_files.save(save.game)))

    def _save_spreadsheet(self, save: effects.SaveSpreadsheet) -> None:
        message = game_files.save_file(save.stem, ".csv", save.content)
        self.runtime.dispatch(reports.StatusMessage(message))

    def _look_for_servers(self, look: effects.LookForServers) -> None:
        if self._finder:
            self._finder.close()
            self._finder = None
        if not look.looking:
            return
        used: list[Address] = []
        with suppress(UserError):
            used = [Address.parse(each) for each in reversed(KnownServers.load().keys)]

        kinds: tuple[effects.ServerKind, ...] = ("host", "solo")
        # The game that was just left still has its folder, while its server stops.
        last, folder = self._serving or (None, None)
        just_left = last if folder and (folder.unfinished or folder.left_running()) else None
        unfinished = [kind for kind in kinds if kind == just_left or has_unfinished(kind)]

        def tell() -> None:
            nearby = self._finder.servers if self._finder else []
            self.runtime.dispatch(reports.ServersFound(nearby, used, unfinished))

        if self._network.discover:
            self._finder = Finder(partial(asyncio.get_running_loop().call_soon_threadsafe, tell))
        tell()

    async def _serve(self, start: effects.StartServer) -> None:
        with free_folder(start.kind) as folder:
            left = folder.left_running()
            server = FoundServer(folder, left) if left else self._child(start, folder)
            self._serving = start.kind, folder
            try:
                ready, _loaded = await asyncio.gather(server.start(), in_a_thread(load_ahead))
                self._own_address = Address(ready.local_address, ready.port)

                def leave_running(leave: effects.LeaveRunning) -> None:
                    server.leave_running()
                    folder.note_left_running(LeftRunning(ready=ready, code=leave.code))

                self.runtime.handle(effects.LeaveRunning, leave_running)
                self.runtime.handle(effects.MarkUnfinished, lambda it: folder.mark(it.unfinished))
                self.runtime.report(
                    reports.ServerStarted(
                        [Address(host, ready.port) for host in ready.addresses],
                        ready.ssh_port,
                        folder.unfinished,
                        ready.web_port_taken,
                        left_at=left.code if left else None,
                    )
                )
                await server.keep_running()
            finally:
                self._serving = None
                await server.stop()

    def _child(self, start: effects.StartServer, folder: ServerFolder) -> ChildServer:
        flags = list(_PRIVATE)
        hosting = start.kind == "host"
        if hosting:
            flags = [f"--server-name={start.name}", *self._network.host_flags]
            flags += [] if self._network.discover else ["--no-announce"]
        password = self.runtime.state.profile.password
        return ChildServer(folder, flags, password, or_any_port=hosting and self._network.any_port)
