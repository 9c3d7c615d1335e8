"""This player's own server: started, restarted if it crashes, and left behind only on request."""

import asyncio
import os
import subprocess
from contextlib import suppress

from sixes_client import server_process
from sixes_client.runtime import files
from sixes_client.runtime.server_folders import LeftRunning, ServerFolder
from sixes_client.system import in_a_thread
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol.children import (
    KeepRunning,
    ServerFailed,
    ServerLaunch,
    ServerReady,
    read,
)
from sixes_protocol.text import clean

NEW_EVENING = "--new-evening"  # A restart after a crash is the same evening.
_FAILED_RESTARTS = 8
_STOP_SECONDS = 5
_NO_SETTINGS_FILE = "--config", os.devnull  # A standing server's is not for this one.


class LocalServer:
    """A server that this client starts, or finds left running.

    It is not asyncio's subprocess, which kills a child that is still running when the loop closes.
    """

    def __init__(
        self, folder: ServerFolder, flags: list[str], password: str | None, *, or_any_port: bool
    ) -> None:
        self._folder = folder
        self._flags = flags
        self._or_any_port = or_any_port
        self._password = password
        self._process: subprocess.Popen[bytes] | None = None
        self._started = False
        self._is_found = False

    async def start(self) -> ServerReady:
        """Start the server, and wait until it is ready. Raises UserError."""
        self._folder.forget_left_running()
        report = await self._launch()
        if isinstance(report, ServerFailed) and report.cause == "port_taken" and self._or_any_port:
            self._flags += ["--port", "0"]
            report = await self._launch()
        if isinstance(report, ServerFailed):
            raise UserError(_("The server did not start. {cause}", cause=clean(report.message)))
        # Friends reconnect to the ports that they know.
        self._started = True
        self._or_any_port = False
        self._flags = [each for each in self._flags if each != NEW_EVENING]
        self._flags += ["--port", str(report.port)]
        self._flags += ["--ssh-port", str(report.ssh_port)] if report.ssh_port else []
        self._flags += ["--web-port", str(report.web_port)] if report.web_port else []
        return report

    def adopt(self, note: LeftRunning) -> ServerReady:
        """Use a server that was left running. It is not restarted, since its flags are not kept."""
        server_process.dismiss_waiting_server()
        self._is_found = True
        return note.ready

    async def keep_running(self) -> None:
        if self._is_found:
            await until_gone(self._folder, every=1)
            raise UserError(has_stopped(self._folder))
        failures = 0
        while True:
            if self._process:
                await in_a_thread(self._process.wait)
            await asyncio.sleep(0.1 * 2**failures)
            try:
                await self.start()
                failures = 0
            except UserError:
                if (failures := failures + 1) == _FAILED_RESTARTS:
                    raise

    def leave_running(self) -> None:
        self._is_found = False
        if process := self._process:
            _end_input(process, last_words=KeepRunning().line())
            self._process = None

    async def stop(self) -> None:
        if self._is_found:
            await stop_left_running(self._folder)
        if process := self._process:
            _end_input(process)
            try:
                await asyncio.wait_for(in_a_thread(process.wait), _STOP_SECONDS)
            except TimeoutError:
                process.kill()
                await in_a_thread(process.wait)
            self._process = None

    async def _launch(self) -> ServerReady | ServerFailed:
        await self.stop()
        log = self._folder.path / "server.log"
        try:
            log.open("ab" if self._started else "wb").close()
        except OSError as fault:
            raise files.cannot_write(log, fault) from None
        process = self._process = server_process.waiting_server()
        arguments = [*_NO_SETTINGS_FILE, "--data-dir", str(self._folder.path), *self._flags]
        launch = ServerLaunch(arguments, self._password or "", str(log))
        return await in_a_thread(lambda: _report_of(process, launch))


def has_stopped(folder: ServerFolder) -> str:
    way_on = _("Host again to resume the game.") if folder.unfinished else ""
    return f"{_('The server has stopped.')} {way_on}".strip()


async def stop_left_running(folder: ServerFolder) -> bool:
    """Ask a server that was left running to stop, and return whether it has."""
    stop = *_NO_SETTINGS_FILE, "admin", "stop", "--data-dir", str(folder.path)
    if folder.left_running():
        await in_a_thread(server_process.start("sixes_server", *stop).communicate)
    try:
        await asyncio.wait_for(until_gone(folder, every=0.05), _STOP_SECONDS)
    except TimeoutError:
        return False
    return True


async def until_gone(folder: ServerFolder, every: float) -> None:
    while folder.left_running():  # noqa: ASYNC110 (It is nobody's child, so it cannot be waited for.)
        await asyncio.sleep(every)


def _report_of(
    process: subprocess.Popen[bytes], launch: ServerLaunch
) -> ServerReady | ServerFailed:
    assert process.stdin is not None and process.stdout is not None
    with suppress(OSError, ValueError):  # It may have failed to load, or been stopped.
        process.stdin.write(launch.line())
        process.stdin.flush()
    last_words = launch.log
    with process.stdout as output:
        for line in output:
            with suppress(ValueError):
                return read(line, ServerReady | ServerFailed)
            # This is Python's own complaint, from before there was a log.
            last_words = line.decode(errors="replace")
    return ServerFailed("other", last_words)


def _end_input(process: subprocess.Popen[bytes], last_words: bytes = b"") -> None:
    assert process.stdin is not None
    if not process.stdin.closed:
        with suppress(OSError), process.stdin as pipe:  # It may have crashed this moment.
            pipe.write(last_words)
