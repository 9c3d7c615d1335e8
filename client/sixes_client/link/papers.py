"""The installed client's identity at one server, and its memory of the servers it has used."""

from contextlib import suppress

import msgspec

from sixes_client.language import _
from sixes_client.link import files
from sixes_client.link.address import Address
from sixes_client.link.channel import Channel
from sixes_client.link.link import Unfamiliar
from sixes_client.link.slots import Slot
from sixes_client.play.session import Session
from sixes_client.trouble import Trouble
from sixes_protocol import events, requests

_REMEMBERED = 200


class KnownServers(msgspec.Struct):
    version: int = files.VERSION
    keys: dict[str, str] = {}  # by address, the latest used last

    @classmethod
    def load(cls) -> "KnownServers":
        return files.read(files.data_path() / "servers.json", cls) or cls()

    def note(self, address: Address, key: str) -> None:
        self.keys.pop(str(address), None)
        self.keys = dict([*self.keys.items(), (str(address), key)][-_REMEMBERED:])
        files.write(files.data_path() / "servers.json", self)


class OwnPapers:
    tls = True

    def __init__(self, session: Session, name: str, usual: bool, address: Address | None) -> None:
        """`address` is None for a server of this client's own."""
        self._session, self._name, self._usual, self._address = session, name, usual, address
        self._key = ""
        self._slot: Slot | None = None
        session.listeners.append(self._note)

    def hello(self, channel: Channel, password: str | None) -> requests.Hello:
        key = channel.server_key()
        if self._slot and key != self._key:
            raise Trouble(
                _("A different server now answers at that address. Join again to play there.")
            )
        self._key = key
        if password and self._address and self._known_key() != key:
            raise Unfamiliar
        if self._slot is None:
            self._slot = Slot.take(key, self._name, self._usual)
            self._session.auditor.pledges = self._slot.stored.pledges
        stored = self._slot.stored
        return requests.Hello(requests.PROTOCOL, stored.name, stored.token, password)

    def trust(self) -> None:
        assert self._address is not None
        KnownServers.load().note(self._address, self._key)

    def close(self) -> None:
        self._session.listeners.remove(self._note)
        if self._slot:
            self._slot.release()

    def _known_key(self) -> str:
        return KnownServers.load().keys.get(str(self._address), self._key)

    def _note(self, event: events.Event | None) -> None:
        slot, view = self._slot, self._session.view
        if slot is None:
            return
        with suppress(Trouble):  # A full disk here must not stop the game.
            if isinstance(event, events.Welcome) and self._address:
                # A changed key is recorded only by `trust`, or the warning could be worn away.
                KnownServers.load().note(self._address, self._known_key())
            elif isinstance(event, events.Forgotten):
                slot.discard()
            elif isinstance(event, events.Table | events.Left | events.Contributed | events.You):
                slot.stored.table = view.code if view and view.seat is not None else None
                if isinstance(event, events.You) and self._usual:
                    slot.stored.name = self._session.name
                slot.save()
