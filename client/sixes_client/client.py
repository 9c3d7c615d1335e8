"""One player's client, however it is shown: their settings, their visit, and the open pages."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from sixes_client.language import speak
from sixes_client.pages.page import Page
from sixes_client.play.look import Look
from sixes_client.play.review import Review
from sixes_client.play.session import Session, Wish
from sixes_client.preferences import Preferences
from sixes_client.surroundings import Surroundings
from sixes_client.trouble import Trouble
from sixes_protocol import events

if TYPE_CHECKING:
    from sixes_client.machine import Machine


@dataclass
class Visit:
    """A session, and what kind of outing it is."""

    session: Session
    where: str = ""
    alone: bool = False  # on a private server, with no lobby to go back to
    hosting: bool = False  # on a server that closes with this client
    from_command: bool = False  # its failure is the command's
    ways_in: list[Callable[[str], str]] = field(default_factory=list)  # commands, by code
    note: str = ""  # goes with the ways in


Trip = Callable[[Visit], Coroutine[Any, Any, None]]


class Client:
    def __init__(
        self,
        surroundings: Surroundings,
        preferences: Preferences,
        machine: "Machine | None",  # none for an SSH visitor, who gets nothing of this machine
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.surroundings, self.machine, self.clock = surroundings, machine, clock
        self.visit: Visit | None = None
        self.stack: list[Callable[[], Page] | Review] = []
        self.on_change: Callable[[], None] = lambda: None
        self.keep: Callable[[Preferences], None] = lambda preferences: None
        self.finished = False
        self.status, self.farewell = 0, ""
        self._remark = ""
        self._insisted = surroundings.insisted
        self._trip: Trip | None = None
        self._stirred = asyncio.Event()
        self.adopt(preferences)

    @property
    def session(self) -> Session | None:
        return self.visit.session if self.visit else None

    @property
    def remark(self) -> str:
        return self.session.remark if self.session else self._remark

    @remark.setter
    def remark(self, text: str) -> None:
        self._remark = text
        if self.session:
            self.session.remark = text

    def changed(self) -> None:
        self._stirred.set()
        self.on_change()

    # Settings

    def adopt(self, preferences: Preferences) -> None:
        self.preferences, around = preferences, self.surroundings
        self.language = (not self._insisted and preferences.language) or around.language
        self.theme = preferences.theme if around.colours else "no-colour"
        self.deck = preferences.deck or ("spanish" if self.language == "es" else "french")
        self.look = Look(self.deck == "spanish", around.ascii, self.theme != "four-colour")
        speak(self.language)
        if self.session:
            self.session.turn.autoplay = preferences.autoplay

    def prefer(self, **changes: object) -> None:
        self._insisted &= "language" not in changes
        self.adopt(replace(self.preferences, **changes))
        self.keep(self.preferences)

    # Pages

    def open(self, page: Callable[["Client"], Page]) -> None:
        self.stack.append(lambda: page(self))

    def back(self) -> None:
        if self.stack:
            self.stack.pop()
        visit = self.visit
        if not self.stack and (visit is None or (visit.alone and not visit.session.wish.request)):
            self.hang_up()  # Those pages were all there was to it.

    # Visits

    def new_visit(self, wish: Wish, **kind: Any) -> Visit:
        visit = Visit(Session(self.clock, wish), **kind)
        visit.session.turn.autoplay = self.preferences.autoplay
        visit.session.listeners.append(lambda event: self._heard(visit, event))
        return visit

    def embark(self, visit: Visit, trip: Trip) -> None:
        self.stack.clear()
        self.visit, self._trip = visit, trip
        self.changed()

    def hang_up(self, remark: str = "") -> None:
        """End the visit; go home or, where there is none, quit."""
        self.visit = self._trip = None
        self.stack.clear()
        self._remark = remark
        if self.machine is None:
            self.finish(farewell=remark)
        self.changed()

    def finish(self, status: int = 0, farewell: str = "") -> None:
        if not self.finished:
            self.finished, self.status, self.farewell = True, status, farewell
        self.changed()

    def _heard(self, visit: Visit, event: events.Event | None) -> None:
        if visit is not self.visit:
            return
        session = visit.session
        if isinstance(event, events.Left | events.Welcome) and not session.arriving:
            gone = session.view is None and isinstance(event, events.Left)
            if gone:
                self.stack.clear()
            if visit.alone and session.view is None and session.wish.request:
                self.hang_up(session.remark)
        self.changed()

    async def run(self) -> None:
        """Runs the visit and its timers until the player is finished. Raises only on a bug."""
        running: tuple[Visit, asyncio.Task[None]] | None = None
        try:
            while not self.finished:
                self._stirred.clear()
                if running and (running[0] is not self.visit or running[1].done()):
                    ended, running = running, None
                    await self._end(*ended)
                    continue
                if self.visit and self._trip and not running:
                    running = self.visit, asyncio.create_task(self._trip(self.visit))
                    running[1].add_done_callback(lambda task: self._stirred.set())
                if self.session:
                    self.session.tick()
                wait = self.session.deadline() - self.clock() if self.session else inf
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if wait == inf else max(0.0, wait)):
                        await self._stirred.wait()
        finally:
            if running:
                await self._end(*running)

    async def _end(self, visit: Visit, task: asyncio.Task[None]) -> None:
        task.cancel()
        await asyncio.wait([task])
        try:
            if not task.cancelled():
                task.result()
        except Trouble as trouble:
            if visit is self.visit and (visit.from_command or self.machine is None):
                self.finish(1, str(trouble))
            elif visit is self.visit:
                self.hang_up(str(trouble))
