"""Keeping a session connected: say hello, listen, and come back after any break."""

import asyncio
import random
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from sixes_client.core import effects, reports
from sixes_client.core.address import Address
from sixes_client.runtime.channel import Channel, not_sixes
from sixes_client.text.complaints import complaint, player_refused
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.errors import InvalidGameData, Refusal

FIRST_WAIT = 0.25
LONGEST_WAIT = 5.0
_TEMPORARY = ("cannot_save", "cannot_read", "server_full", "too_fast", "too_slow")
_FINAL = ("replaced", "kicked", "banned")
_ABOUT_THE_PLAYER = ("no_such_player", "not_now", "too_fast")
_BAD_STREAMS_ALLOWED = 3


class Credentials(Protocol):
    """Where the server is, and who the player is to it."""

    tls: bool
    patient: bool  # A first try that is turned away for a passing cause is made again.

    @property
    def address(self) -> Address: ...

    def hello(self, channel: Channel, connect: effects.Connect) -> requests.Hello | None:
        """Return the `hello` to send, or None if the player must first be warned that the key has
        changed.

        Raises UserError.
        """

    def remember_name(self, effect: effects.RememberName) -> None: ...

    def close(self) -> None: ...


def completed(hello: requests.Hello, connect: effects.Connect) -> requests.Hello:
    """Add to the credentials' `hello` who the player wants to be."""
    return replace(
        hello,
        name=connect.name if connect.player == requests.NEW_PLAYER else hello.name,
        catch_up=True,
        no_resume=True,
        move_code=connect.transfer_code,
        player=connect.player,
        ask=connect.ask,
    )


@dataclass
class Link:
    credentials: Credentials
    report: Callable[[reports.AnyReport], None]
    clock: Callable[[], float]
    _channel: Channel | None = None
    _ever_welcomed: bool = False
    _signed_in: bool = False  # The server has granted the latest `Connect`.
    _refusal: events.Error | None = None  # Why the last try was turned away.
    _wait: float = FIRST_WAIT
    _bad_streams: int = 0

    def send(self, request: requests.Request, id: int) -> None:
        if self._channel:
            self._channel.send(request, id)

    async def run(self, connect: effects.Connect) -> None:
        """Run until the player has a question to answer. Raises UserError."""
        self._signed_in = False
        while not (question := await self._attempt(connect)):
            if self._signed_in:
                connect = connect.once_signed_in()
            if not (self._ever_welcomed or self._refusal):
                raise UserError(not_sixes(self.credentials.address))
            wait = self._wait * random.uniform(0.8, 1)  # A crowd then does not return in step.
            self._wait = min(2 * self._wait, LONGEST_WAIT)
            self.report(reports.Disconnected(self.clock() + wait, self._refusal))
            await asyncio.sleep(wait)
        self.report(question)

    async def _attempt(self, connect: effects.Connect) -> reports.AnyReport | None:
        self._refusal = None
        try:
            channel = await Channel.open(self.credentials.address, tls=self.credentials.tls)
        except UserError:
            if self._ever_welcomed:
                return None
            raise
        try:
            if (hello := self.credentials.hello(channel, connect)) is None:
                return reports.KeyChanged()
            channel.send(completed(hello, connect))
            last_word = await self._listen(channel)
        except (Refusal, InvalidGameData):
            self._bad_streams += 1  # A fresh snapshot may cure it.
            if self._bad_streams < _BAD_STREAMS_ALLOWED:
                return None
            raise UserError(
                _("The server keeps sending nonsense. Upgrade Sixes on both sides.")
            ) from None
        finally:
            await channel.close()
        if isinstance(last_word, events.Error):
            return self._after(last_word, connect)
        return reports.Received(last_word) if last_word else None

    def _after(self, refusal: events.Error, connect: effects.Connect) -> reports.AnyReport | None:
        """Return what to report of a refusal, or None to try again. Raises UserError."""
        is_first = not self._ever_welcomed
        changes_player = not self._signed_in and (connect.transfer_code or connect.player)
        if changes_player and refusal.code in _ABOUT_THE_PLAYER:
            return reports.PlayerRefused(
                player_refused(refusal, by_code=bool(connect.transfer_code))
            )
        if refusal.code == "replaced" and refusal.cause == "moved":
            return None  # The next `hello` is answered with the ways back.
        waits = not is_first or (self.credentials.patient and refusal.code == "cannot_save")
        if refusal.code in _TEMPORARY and waits:
            self._refusal = refusal
            return None
        if refusal.code == "wrong_password" or (refusal.code == "too_fast" and connect.password):
            return reports.PasswordWanted(complaint(refusal) if connect.password else "")
        raise UserError(complaint(refusal))

    async def _listen(self, channel: Channel) -> events.Error | events.Choose | None:
        """Pass messages on until the connection ends.

        Return the server's reason or its question, if it gave one.
        """
        welcomed_at = None
        last = None
        try:
            async with aclosing(channel.listen()) as stream:
                async for received in stream:
                    last = received.event
                    if isinstance(last, events.Error) and (
                        welcomed_at is None or last.code == "replaced"
                    ):
                        return last
                    if welcomed_at is None and isinstance(last, events.Choose):
                        return last
                    if welcomed_at is None and isinstance(last, events.Welcome):
                        welcomed_at = self.clock()
                        self._channel = channel
                        self._ever_welcomed = True
                        self._signed_in = True
                    if welcomed_at is not None:
                        self.report(received)
        finally:
            if welcomed_at is not None and self.clock() - welcomed_at > LONGEST_WAIT:
                self._wait = FIRST_WAIT
                self._bad_streams = 0
        # `kicked` also refuses a `join`; it is final only as the server's last word.
        return last if isinstance(last, events.Error) and last.code in _FINAL else None
