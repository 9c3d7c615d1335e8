"""The one runtime: it feeds the core, carries out its effects, and keeps its time."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from math import inf
from random import SystemRandom
from typing import Any, TypeVar

from msgspec.structs import replace

from sixes_client.core import effects, presenter, reports, timers
from sixes_client.core.effects import Effect
from sixes_client.core.preferences import Preferences
from sixes_client.core.profile import Profile
from sixes_client.core.scenes import Exit, Scene
from sixes_client.core.state import Home, State
from sixes_client.core.update import Input, update
from sixes_client.runtime.link import Credentials, Link
from sixes_client.user_error import UserError

Job = Callable[[], Coroutine[Any, Any, None]]
_Effect = TypeVar("_Effect", bound=Effect)


class Runtime:
    """The core with its effects carried out.

    A front end calls `scene` and `dispatch`, and sets `on_change`.
    """

    def __init__(
        self,
        profile: Profile,
        credentials: Callable[[effects.Connect], Credentials],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.state = State(profile, Preferences(), SystemRandom())
        self.clock = clock
        self.on_change: Callable[[], None] = lambda: None
        self.wall_clock = time.time
        self._credentials = credentials
        self._handlers: dict[type[Effect], Callable[[Any], object]] = {}
        self._scene: Scene | None = None
        self._link: Link | None = None
        self._connecting: effects.Connect | None = None  # This is the latest request to connect.
        self._linking: asyncio.Task[None] | None = None
        self._paused = False
        self._jobs: set[asyncio.Task[None]] = set()
        self._stirred = asyncio.Event()
        self.handle(effects.Connect, self._connect)
        self.handle(effects.Send, self._send)
        self.handle(effects.RememberName, self._remember_name)
        self.handle(effects.Disconnect, lambda effect: self._end_session())

    def handle(self, kind: type[_Effect], handler: Callable[[_Effect], object]) -> None:
        """Set who carries out one kind of effect.

        The core offers only what there is a handler for.
        """
        self._handlers[kind] = handler
        self.state.abilities.add(kind)

    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = presenter.present(self.state)
        return self._scene

    @property
    def language(self) -> str:
        return self.state.language

    @property
    def signed_in(self) -> bool:
        """Whether the server has let the player in, though the link may be down now."""
        return self.state.session is not None and self.state.session.progress.signed_in

    @property
    def busy(self) -> bool:
        """Whether a server has yet to answer something that it was asked."""
        if session := self.state.session:
            return session.busy
        home = self.state.place
        return self.state.has_home and isinstance(home, Home) and not home.is_read

    def dispatch(self, happened: Input) -> None:
        """Give the core one input.

        Raises InvalidGameData at a server's message that cannot be true.
        """
        self._scene, now = None, self.clock()
        self.state.epoch = self.wall_clock() - now  # It moves when a laptop sleeps.
        for effect in update(self.state, happened, now):
            if handler := self._handlers.get(type(effect)):
                try:
                    handler(effect)
                except UserError as error:
                    self.tell(str(error))
        self._stirred.set()
        if self.state.exit is None:
            self.on_change()

    def tell(self, message: str) -> None:
        self.dispatch(reports.StatusMessage(message))

    def deadline(self) -> float:
        return timers.deadline(self.state)

    async def run(self, launched: reports.Launched, front_end: Job) -> Exit:
        """Run until the player or the front end has finished. It raises only at a bug."""
        try:
            async with asyncio.TaskGroup() as self._tasks:
                self.dispatch(launched)
                showing = self._tasks.create_task(front_end())
                showing.add_done_callback(lambda task: self.dispatch(reports.Stop()))
                showing.add_done_callback(drop_traceback)
                try:
                    while self.state.exit is None:
                        await self._until_due()
                finally:
                    showing.cancel()
                    self._end_session()
            return self.state.exit
        finally:  # These lead back to the runtime, and would keep it from being freed.
            self._handlers.clear()
            self.on_change = lambda: None

    async def _until_due(self) -> None:
        wait = self.deadline() - self.clock()
        self._stirred.clear()
        if wait <= 0:
            self.dispatch(reports.Tick())
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None if wait == inf else wait):
                await self._stirred.wait()

    # What runs for as long as a session lasts

    def start(self, job: Job) -> asyncio.Task[None]:
        """Start a job for this session.

        It is cancelled when the session ends, and ends the session if it raises UserError.
        """
        ending = [each for each in self._jobs if each.cancelling()]
        task = self._tasks.create_task(self._supervise(job, ending))
        task.add_done_callback(drop_traceback)
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        return task

    def report(self, happened: Input) -> None:
        """Dispatch a job's report, unless its session has ended. The next one must not hear it."""
        task = asyncio.current_task()
        if task and not task.cancelling():
            self.dispatch(happened)

    async def _supervise(self, job: Job, ending: list[asyncio.Task[None]]) -> None:
        if ending:  # The last session's server may still hold the folder that this one wants.
            await asyncio.wait(ending)
        try:
            await job()
        except UserError as error:
            self.report(reports.SessionFailed(str(error)))

    def pause(self) -> None:
        """Hang up and keep the state, for a player who is no longer there to play."""
        if self._cancel_jobs():
            self._paused = True
            self.dispatch(reports.Disconnected(self.clock()))

    def resume(self) -> None:
        if self._paused and self._connecting and (session := self.state.session):
            connect = self._connecting.once_signed_in() if self.signed_in else self._connecting
            self._connect(replace(connect, name=session.me.name or connect.name))

    def _connect(self, connect: effects.Connect) -> None:
        self._connecting = connect
        self._paused = False
        link = self._link = self._link or Link(self._credentials(connect), self.report, self.clock)
        if self._linking:
            self._linking.cancel()
        self._linking = self.start(lambda: link.run(connect))

    def _send(self, effect: effects.Send) -> None:
        if self._link:
            self._link.send(effect.request, effect.id)

    def _remember_name(self, effect: effects.RememberName) -> None:
        if self._link:
            self._link.credentials.remember_name(effect)

    def _cancel_jobs(self) -> bool:
        """Cancel every job, and return whether any was running."""
        running = [job for job in self._jobs if not job.cancelling() and not job.done()]
        for job in running:
            job.cancel()
        return bool(running)

    def _end_session(self) -> None:
        self._cancel_jobs()
        if self._link:
            self._link.credentials.close()
        self._link = None


def drop_traceback(task: asyncio.Task[Any]) -> None:
    """Free the frames of a task that was cancelled. Give this to `add_done_callback`.

    A task keeps its CancelledError, whose traceback leads back to whatever keeps the task. What
    is in such a cycle waits for a full garbage collection, which stops every other remote user.
    """
    if task.cancelled():
        try:
            task.result()
        except asyncio.CancelledError as cancelled:
            cancelled.__traceback__ = None


def take_apart(*finished: object) -> None:
    """Empty objects that will never be used again, and that a library's own cycles lead to."""
    for each in finished:
        vars(each).clear()
