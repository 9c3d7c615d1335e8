"""Who is inside: room for a newcomer, a way back for the rest, and one tab for each."""

import asyncio
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from sixes_client.core import intents
from sixes_client.core.address import Address
from sixes_client.core.profile import Profile
from sixes_client.gateways.parent import StatusOf, log
from sixes_client.gateways.vouching import RemoteCredentials
from sixes_client.text import complaints
from sixes_client.text.language import _, speak
from sixes_client.web.callers import Identities
from sixes_client.web.page_messages import Arrival, Parting
from sixes_client.web.tab import Tab
from sixes_client.web.web_user import RemoteUser
from sixes_protocol.children import PlayerAnswer, PlayerQuery, WebGatewaySettings
from sixes_protocol.codes import is_transfer_code, plain_code
from sixes_protocol.text import clean

# A flood of newcomers would otherwise fill the gateway with clients for every collection to walk.
_MOST_KEPT_IN_LOBBY = 50


@dataclass(slots=True)
class _Place:
    user: RemoteUser
    tab: Tab | None = None
    tab_id: str = ""
    left_from_lobby: bool = False


class RemoteUsers:
    def __init__(self, settings: WebGatewaySettings, status_of: StatusOf) -> None:
        self._settings = settings
        self._identities = Identities(settings)
        self._status_of = status_of
        # They are keyed by token, and the latest to arrive is last.
        self._places: dict[str, _Place] = {}
        self._showing: set[asyncio.Task[None]] = set()

    async def receive(self, tab: Tab, arrival: Arrival, cookies: Mapping[str, str]) -> None:
        """Serve a tab for as long as it stays."""
        old_token = self._identities.old_token_in(cookies)
        token = self._identities.token_of(arrival.secret) if arrival.secret else None
        if token is None and not arrival.watch:
            why = _(
                "This page needs to store data to keep your seat. Allow cookies and site data, and"
                " load it again."
            )
            await tab.refuse(Parting(why, final=True))
            return
        # A television is nobody, so it can stand beside its owner's own tab.
        key = token if token and not arrival.watch else secrets.token_urlsafe(32)
        code = "" if arrival.watch or is_transfer_code(arrival.code) else plain_code(arrival.code)
        token = token or key
        player = await self._status_of(PlayerQuery(key, code, tab.caller.address))
        if old_token and player.status == "new" and not (player.moved or arrival.watch):
            earlier = await self._status_of(PlayerQuery(old_token))
            player = earlier if earlier.status != "new" or earlier.moved else player
        if refusal := self._refusal(tab, arrival, key, player):
            await tab.refuse(refusal)
            return
        place = self._places.pop(key, None)
        if place and place.tab:
            place.tab.see_off(Parting(complaints.replaced(), final=True))
        if place is None or not _carries_on(place.user, arrival, player):
            if place:
                place.user.stop()
            place = _Place(self._new_user(tab, arrival, token, old_token, player))
            place.user.task.add_done_callback(lambda task: self._ended(key, place))
            self._make_room()
        self._places[key] = place
        place.tab = tab
        place.tab_id = arrival.tab
        place.left_from_lobby = False
        self._showing.add(showing := asyncio.create_task(self._show(place, tab, token)))
        showing.add_done_callback(self._showing.discard)
        await showing

    async def see_out(self) -> None:
        for place in self._places.values():
            if place.tab:
                speak(place.user.runtime.language)
                place.tab.see_off(Parting(complaints.stopping(), final=False))
        await asyncio.gather(*self._showing)
        for place in self._places.values():
            place.user.stop()

    def _refusal(
        self, tab: Tab, arrival: Arrival, key: str, player: PlayerAnswer
    ) -> Parting | None:
        if (place := self._places.get(key)) and place.tab:
            overtaken = arrival.resumed and arrival.tab != place.tab_id
            return Parting(complaints.replaced(), final=True) if overtaken else None
        if player.status == "seated":  # A locked phone must not cost anyone their game.
            return None
        machines = [place.tab.caller.machine for place in self._places.values() if place.tab]
        from_here = machines.count(tab.caller.machine) if tab.caller.machine else 0
        in_all = self._settings.users
        from_one = self._settings.users_per_address
        if len(machines) < in_all and from_here < from_one:
            return None
        full = _(
            "The server is full: it takes {n} browsers, and {each} from one address.",
            n=in_all,
            each=from_one,
        )
        return Parting(full, final=False)

    def _new_user(
        self, tab: Tab, arrival: Arrival, token: str, old_token: str | None, player: PlayerAnswer
    ) -> RemoteUser:
        password = self._identities.password_for(token, arrival.ticket)
        if old_token and not password:
            password = self._identities.password_for(old_token, arrival.ticket)
        profile = Profile(
            login=player.name,
            language=tab.caller.browser_language,
            last_language=tab.caller.language if player.status != "new" or arrival.watch else "",
            password=password,
            browser=True,
            nameless=player.status == "new" and not (player.moved or arrival.watch),
            television=arrival.watch,
            zone=_zone_named(arrival.zone),
            wrong_code=clean(plain_code(arrival.code)) if player.wrong_code else "",
        )
        credentials = RemoteCredentials(
            self._settings, token, tab.caller.address, screen=arrival.watch, patient=True
        )
        if not arrival.watch:
            credentials.old_token = old_token
        # After a restart, the server knows better than the page where a seat is.
        is_stale = arrival.resumed and (player.status == "seated" or player.moved)
        code = "" if is_stale or player.wrong_code else arrival.code
        server = Address(tab.caller.dialled, self._settings.public_port)
        return RemoteUser(profile, credentials, intents.JoinServer(server, code))

    def _make_room(self) -> None:
        """Forget the oldest remote users who have no tab, if there are too many.

        The server keeps any seat.
        """
        in_lobby = [key for key, place in self._places.items() if place.left_from_lobby]
        for oldest in in_lobby[:-_MOST_KEPT_IN_LOBBY]:
            self._places.pop(oldest).user.stop()
        if len(self._places) >= self._settings.users:
            idle = (key for key, place in self._places.items() if place.tab is None)
            if key := next(idle, None):
                self._places.pop(key).user.stop()

    async def _show(self, place: _Place, tab: Tab, token: str) -> None:
        user = place.user
        try:
            await user.launched.wait()
            if place.tab is tab:
                user.attach(tab.caller.address, tab.stir)
            await tab.show(user, self._identities.ticket(token))
        finally:
            if place.tab is tab:
                place.tab = None
                place.left_from_lobby = not user.code
                user.detach()

    def _ended(self, key: str, place: _Place) -> None:
        if self._places.get(key) is place:
            del self._places[key]
        task = place.user.task
        parting = Parting("", final=False)
        if task.cancelled():
            return
        if fault := task.exception():
            log(type(fault).__name__)
        else:
            parting = Parting(task.result().farewell, final=not place.user.television)
        if place.tab:
            place.tab.see_off(parting)


def _carries_on(user: RemoteUser, arrival: Arrival, player: PlayerAnswer) -> bool:
    """Return whether a tab goes on with the session that was kept.

    It does not if its link is to another table, or the player has gone to another device.
    """
    signed_in = user.runtime.signed_in
    if user.task.done() or (signed_in and player.status == "new"):
        return False
    code = plain_code(arrival.code)
    return arrival.resumed or (signed_in and code in ("", user.code))


def _zone_named(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):  # The name is whatever the page has sent.
        return None
