"""One remote user's client. It outlasts a socket, so a page comes back to what it left."""

import asyncio
from collections.abc import Callable
from datetime import datetime

from sixes_client.core import effects, intents, reports
from sixes_client.core.intents import Intent
from sixes_client.core.profile import Profile
from sixes_client.core.scenes import Exit
from sixes_client.gateways.vouching import RemoteCredentials
from sixes_client.runtime.runner import Runtime, drop_traceback
from sixes_client.text.language import _
from sixes_client.web.page_messages import File
from sixes_protocol import saved_game

GRACE_SECONDS = 3  # A reload is quicker, so the table does not hear of it.
KEPT_SECONDS = 600


class RemoteUser:
    def __init__(
        self, profile: Profile, credentials: RemoteCredentials, join: intents.JoinServer
    ) -> None:
        self.television = profile.television
        self._credentials = credentials
        self.runtime = Runtime(profile, lambda connect: credentials)
        self.runtime.handle(effects.SaveGame, self._offer_file)
        self.runtime.handle(effects.SaveFile, self._offer_other_file)
        self.file: File | None = None  # It goes with the next update.
        self._zone = profile.zone
        self._timers: list[asyncio.TimerHandle] = []
        self.launched = asyncio.Event()
        self.task: asyncio.Task[Exit] = asyncio.create_task(
            self.runtime.run(reports.Launched(join), self._stay)
        )
        # A second tab can stop it before it has begun, and the first must not wait for ever.
        self.task.add_done_callback(lambda task: self.launched.set())
        self.task.add_done_callback(drop_traceback)

    @property
    def code(self) -> str:
        """The code that the page has in its address."""
        return self.runtime.scene().code or ""

    def attach(self, address: str, on_change: Callable[[], None]) -> None:
        self._cancel_timers()
        self.runtime.on_change = on_change
        if address != self._credentials.user_address:  # Bans and limits go by it.
            self._credentials.user_address = address
            self.runtime.pause()
        self.runtime.resume()

    def detach(self) -> None:
        loop = asyncio.get_running_loop()
        self.runtime.on_change = lambda: None
        if self.television or self.task.done():
            self.stop()
            return
        self._timers = [
            loop.call_later(GRACE_SECONDS, self.runtime.pause),
            loop.call_later(KEPT_SECONDS, self.stop),
        ]

    def dispatch(self, intent: Intent) -> None:
        # A television may have to give the password.
        if not self.television or isinstance(intent, intents.Answer):
            self.runtime.dispatch(intent)

    def stop(self) -> None:
        self._cancel_timers()
        self.task.cancel()

    async def _stay(self) -> None:
        """Be the runtime's front end for ever. Tabs come and go, and the session goes on."""
        self.launched.set()
        await asyncio.Future()

    def _cancel_timers(self) -> None:
        while self._timers:
            self._timers.pop().cancel()

    def _offer_file(self, save: effects.SaveGame) -> None:
        # The gateway cannot see which names are taken there, so the time tells a rematch apart.
        ended = datetime.fromtimestamp(save.game.ended, self._zone)
        name = f"{saved_game.file_stem(save.game, self._zone)}-{ended:%H%M%S}.json"
        self.file = File(name, saved_game.to_file(save.game).decode())
        message = _("Downloaded {name}. On any computer, sixes verify checks its deals.", name=name)
        self.runtime.tell(message)

    def _offer_other_file(self, save: effects.SaveFile) -> None:
        self.file = File(save.stem + save.suffix, save.content.decode())
        self.runtime.tell(_("Downloaded {name}.", name=self.file.name))
