"""The installed client's identity at one server, and its memory of the servers it has used."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from sixes_client.core import effects, reports
from sixes_client.core.address import Address, Found
from sixes_client.runtime import files, home_server
from sixes_client.runtime.channel import Channel
from sixes_client.runtime.home_server import HomeServer
from sixes_client.runtime.token_files import TokenFile
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import requests
from sixes_protocol.text import clean

_REMEMBERED = 200


class KnownServer(msgspec.Struct):
    address: str  # It was last here.
    name: str = ""
    password: str | None = None
    token: str = ""  # This is the file of the player that was last used there.


class KnownServers(msgspec.Struct):
    """In both maps, the latest used is last."""

    version: int = files.VERSION
    keys: dict[str, str] = {}  # It has the key that is trusted at each address.
    servers: dict[str, KnownServer] = {}  # They are under their keys.

    @classmethod
    def load(cls) -> "KnownServers":
        known = files.read(files.data_path() / "servers.json", cls) or cls()
        if not known.servers:  # The first releases knew a server only by its address.
            known.servers = {key: KnownServer(address) for address, key in known.keys.items()}
        return known

    def note(self, address: Address, key: str) -> None:
        self.keys.pop(str(address), None)
        self.keys = dict([*self.keys.items(), (str(address), key)][-_REMEMBERED:])
        self.servers = dict(list(self.servers.items())[-_REMEMBERED:])
        files.write(files.data_path() / "servers.json", self)

    def used(self) -> list[Found]:
        """Return each server once, the latest first. Raises UserError."""
        return [
            Found(clean(each.name or each.address), Address.parse(each.address), ())
            for each in reversed(self.servers.values())
        ]


class OwnCredentials:
    tls = True
    patient = False

    def __init__(self, address: Address, report: Callable[[reports.AnyReport], None]) -> None:
        self._address = address
        self._report = report
        self._key = ""
        self._password: str | None = None
        self.token: TokenFile | None = None

    @property
    def address(self) -> Address:
        return self._address

    def hello(self, channel: Channel, connect: effects.Connect) -> requests.Hello | None:
        key = channel.server_key()
        seen = self._key
        if self.token and key != seen:
            raise UserError(
                _("A different server now answers at that address. Join again to play there.")
            )
        self._key = key
        # Only the key that the player was warned of is trusted.
        if connect.trust_new_key and key == seen:
            KnownServers.load().note(self.address, key)
        if connect.password and connect.address and self._known_key() != key:
            return None
        known = KnownServer("")
        with suppress(UserError):  # The player is then asked again.
            known = KnownServers.load().servers.get(key, known)
        # The server has just proved that it holds the key which that password was given to.
        self._password = connect.password or known.password
        if self.token is None:
            last = known.token if connect.usual_name else ""
            self._take(token := TokenFile.take(key, connect.name, connect.usual_name, last))
            if not connect.script:
                self._report(reports.Copied(token.copied()))
        return self._hello(connect)

    def _take(self, token: TokenFile) -> None:
        self.token = token
        self._report(reports.PledgesLoaded(token.stored.pledges))

    def _hello(self, connect: effects.Connect) -> requests.Hello:
        assert self.token is not None
        stored = self.token.stored
        return requests.Hello(
            requests.PROTOCOL, stored.name, stored.token, self._password, bot=connect.script
        )

    def remember_server(self, effect: effects.RememberServer) -> None:
        assert self.token is not None
        password = self._password if effect.needs_password else None
        server = KnownServer(str(self.address), effect.name, password, self.token.name)
        with suppress(UserError):  # A full disk here must not stop the game.
            known = KnownServers.load()
            known.servers.pop(self._key, None)
            known.servers[self._key] = server
            # A changed key is recorded only once it is trusted, or the warning could be worn away.
            known.note(self.address, self._known_key())

    def remember_seat(self, seat: effects.RememberSeat) -> None:
        if token := self.token:
            token.stored.table = seat.table
            token.stored.pledges = seat.pledges
            with suppress(UserError):
                token.save()

    def remember_name(self, effect: effects.RememberName) -> None:
        if token := self.token:
            stored = token.stored
            stored.own_name = (stored.own_name or stored.name) if effect.moved else None
            stored.name = effect.name
            with suppress(UserError):
                token.save()

    def close(self) -> None:
        if self.token:
            self.token.release()

    def _known_key(self) -> str:
        return KnownServers.load().keys.get(str(self.address), self._key)


class HomeCredentials(OwnCredentials):
    """The home server is on this machine, and has a new port and password each time it starts."""

    tls = False

    def __init__(self, home: HomeServer, report: Callable[[reports.AnyReport], None]) -> None:
        super().__init__(home.address, report)
        self._home = home

    @property
    def address(self) -> Address:
        return self._home.address

    def hello(self, channel: Channel, connect: effects.Connect) -> requests.Hello:
        self._password = self._home.password
        if self.token is None:
            self._take(TokenFile.take(home_server.KEY, connect.name, usual=True))
        return self._hello(connect)
