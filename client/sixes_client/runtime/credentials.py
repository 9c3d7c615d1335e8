"""The installed client's identity at one server, and its memory of the servers it has used."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from sixes_client.core import effects, reports
from sixes_client.core.address import Address
from sixes_client.runtime import files
from sixes_client.runtime.channel import Channel
from sixes_client.runtime.token_files import TokenFile
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import requests

_REMEMBERED = 200


class KnownServers(msgspec.Struct):
    version: int = files.VERSION
    keys: dict[str, str] = {}  # They are keyed by address, and the latest used is last.

    @classmethod
    def load(cls) -> "KnownServers":
        return files.read(files.data_path() / "servers.json", cls) or cls()

    def note(self, address: Address, key: str) -> None:
        self.keys.pop(str(address), None)
        self.keys = dict([*self.keys.items(), (str(address), key)][-_REMEMBERED:])
        files.write(files.data_path() / "servers.json", self)


class OwnCredentials:
    tls = True
    patient = False

    def __init__(self, address: Address, report: Callable[[reports.AnyReport], None]) -> None:
        self.address = address
        self._report = report
        self._key = ""
        self._token: TokenFile | None = None

    def hello(self, channel: Channel, connect: effects.Connect) -> requests.Hello | None:
        key = channel.server_key()
        seen = self._key
        if self._token and key != seen:
            raise UserError(
                _("A different server now answers at that address. Join again to play there.")
            )
        self._key = key
        # Only the key that the player was warned of is trusted.
        if connect.trust_new_key and key == seen:
            KnownServers.load().note(self.address, key)
        if connect.password and connect.address and self._known_key() != key:
            return None
        if self._token is None:
            self._token = TokenFile.take(key, connect.name, connect.usual_name)
            self._report(reports.PledgesLoaded(self._token.stored.pledges))
        stored = self._token.stored
        return requests.Hello(
            requests.PROTOCOL, stored.name, stored.token, connect.password, bot=connect.script
        )

    def remember_server(self) -> None:
        with suppress(UserError):  # A full disk here must not stop the game.
            # A changed key is recorded only once it is trusted, or the warning could be worn away.
            KnownServers.load().note(self.address, self._known_key())

    def remember_seat(self, seat: effects.RememberSeat) -> None:
        if token := self._token:
            token.stored.table = seat.table
            token.stored.pledges = seat.pledges
            with suppress(UserError):
                token.save()

    def remember_name(self, effect: effects.RememberName) -> None:
        if token := self._token:
            stored = token.stored
            stored.own_name = (stored.own_name or stored.name) if effect.moved else None
            stored.name = effect.name
            with suppress(UserError):
                token.save()

    def forget_token(self) -> None:
        if self._token:
            self._token.discard()

    def close(self) -> None:
        if self._token:
            self._token.release()

    def _known_key(self) -> str:
        return KnownServers.load().keys.get(str(self.address), self._key)
