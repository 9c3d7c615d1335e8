"""Keeping a session connected: say hello, listen, and come back after any break."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import Protocol

from sixes_client.language import _
from sixes_client.link.address import Address
from sixes_client.link.channel import Channel, not_sixes
from sixes_client.play.complaints import complaint
from sixes_client.play.session import Session
from sixes_client.trouble import Trouble
from sixes_protocol import events, requests
from sixes_protocol.errors import InvalidGameData, Refusal

FIRST_WAIT, LONGEST_WAIT = 0.25, 5.0
_PASSING = ("cannot_save", "server_full", "too_fast", "too_slow")
_FINAL = ("replaced", "kicked", "banned")
_NONSENSE_ALLOWED = 3


class Unfamiliar(Exception):
    """A password was about to go to a known address whose key has changed."""


class Papers(Protocol):
    """Who the player is to this server."""

    tls: bool

    def hello(self, channel: Channel, password: str | None) -> requests.Hello:
        """Raises Trouble, or Unfamiliar."""

    def trust(self) -> None:
        """Accept the key that was Unfamiliar."""


class Link:
    def __init__(
        self,
        address: Address,
        papers: Papers,
        session: Session,
        password: str | None,
        ask_password: Callable[[str], Awaitable[str]],
        confirm_key: Callable[[], Awaitable[None]],
    ) -> None:
        self._address, self._papers, self._session = address, papers, session
        self._password, self._ask_password, self._confirm_key = password, ask_password, confirm_key
        self._wait = FIRST_WAIT
        self._nonsense = 0

    async def run(self) -> None:
        """Ends only by cancellation or Trouble."""
        session = self._session
        while True:
            try:
                channel = await Channel.open(self._address, tls=self._papers.tls)
            except Trouble:
                if session.link == "new":
                    raise
            else:
                if await self._attempt(channel):
                    continue
            if session.link == "new":
                raise Trouble(not_sixes(self._address))
            wait = self._wait * random.uniform(0.8, 1)  # so that a crowd does not return in step
            self._wait = min(2 * self._wait, LONGEST_WAIT)
            session.unlinked(session.clock() + wait)
            await asyncio.sleep(wait)

    async def _attempt(self, channel: Channel) -> bool:
        """True if the player has answered a question, and the next try should follow at once."""
        try:
            try:
                refusal = await self._listen(channel)
            finally:
                await channel.close()
        except Unfamiliar:
            await self._confirm_key()
            self._papers.trust()
            return True
        except (Refusal, InvalidGameData):
            self._nonsense += 1  # A fresh snapshot may cure it.
            if self._nonsense >= _NONSENSE_ALLOWED:
                raise Trouble(
                    _("The server keeps sending nonsense. Upgrade Sixes on both sides.")
                ) from None
            return False
        if refusal is None or (refusal.code in _PASSING and self._session.link != "new"):
            return False
        if refusal.code == "wrong_password" or (refusal.code == "too_fast" and self._password):
            self._password = await self._ask_password(complaint(refusal) if self._password else "")
            return True
        raise Trouble(complaint(refusal))

    async def _listen(self, channel: Channel) -> events.Error | None:
        """Until the connection ends; returns the server's reason, if it gave one."""
        channel.send(self._papers.hello(channel, self._password))
        clock, welcomed_at = self._session.clock, None
        try:
            async with aclosing(channel.listen()) as stream:
                async for event in stream:
                    if isinstance(event, events.Error) and (
                        welcomed_at is None or event.code == "replaced"
                    ):
                        return event
                    if welcomed_at is None and isinstance(event, events.Welcome):
                        welcomed_at = clock()
                        self._session.linked(channel.send)
                    if welcomed_at is not None:
                        self._session.receive(event)
                    last = event
        finally:
            if welcomed_at is not None and clock() - welcomed_at > LONGEST_WAIT:
                self._wait, self._nonsense = FIRST_WAIT, 0
        # `kicked` also refuses a `join`; it is final only as the server's last word.
        if welcomed_at is not None and isinstance(last, events.Error) and last.code in _FINAL:
            return last
        return None
