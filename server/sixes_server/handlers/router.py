"""Taking a request along its route, so that refusals come in the protocol's order."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.events import Event
from sixes_protocol.framing import by_type, read_request
from sixes_protocol.requests import Request
from sixes_server.connections.connection import Connection, LongAnswer
from sixes_server.connections.output import Output
from sixes_server.connections.request_limit import RequestLimit
from sixes_server.handlers.sender import Sender
from sixes_server.lobby.lobby import Lobby
from sixes_server.players import Player
from sixes_server.table.table import Table

_Request = TypeVar("_Request", bound=Request)


class Disk(Enum):
    """What a request needs of the database."""

    NOTHING = auto()  # It is answered even while nothing can be saved.
    WRITES = auto()
    READS = auto()  # Everything before it is committed first, so that it can be seen.


class Timing(Enum):
    """When a request is handled. None ever overtakes an earlier one from its own connection."""

    AT_ONCE = auto()
    QUEUED = auto()  # It waits for its fair turn.
    PACED = auto()  # It is queued too, and over the rate limit it waits and is not refused.


@dataclass(frozen=True, slots=True)
class Route(Generic[_Request]):
    request: type[_Request]
    # Raises a Refusal before changing anything, or returns any answer for the sender alone.
    handler: Callable[[Sender, _Request, float], Event | LongAnswer | None]
    who: Callable[[Sender], Table | None]
    _: KW_ONLY
    # Against the player's rate limit. A request that is refused costs at least 1.
    cost: int | Callable[[Sender], int]
    # For the few whose own refusals the protocol puts ahead of `who`'s and of `too_fast`.
    first: Callable[[Sender, _Request, float], None] | None = None
    disk: Disk = Disk.WRITES
    timing: Timing = Timing.QUEUED
    screens: bool = False  # A screen may send it too.


class Router:
    def __init__(
        self, routes: Iterable[Route[Any]], lobby: Lobby, output: Output, limit: RequestLimit
    ) -> None:
        self.routes = {route.request: route for route in routes}
        self._lobby = lobby
        self._output = output
        self._limit = limit

    def types_with(self, timing: Timing) -> tuple[str, ...]:
        """Return the names of the requests that have this timing.

        They are not in a set, because a `type` that has not been validated may be unhashable.
        """
        names = {kind: name for name, kind in by_type(Request).items()}
        return tuple(names[kind] for kind, route in self.routes.items() if route.timing is timing)

    @staticmethod
    def _type_of(fields: dict[str, Any]) -> str | None:
        name = fields.get("type")
        return name[:40] if isinstance(name, str) else None

    def handle(
        self, connection: Connection, player: Player, fields: dict[str, Any], now: float
    ) -> None:
        """Answer one message. Raises StorageError, and a Refusal only to end a flood."""
        lobby = self._lobby
        output = self._output
        paid = False
        try:
            request = read_request(fields)
            route = self.routes[type(request)]
            if player.screen and not route.screens:
                raise Refusal(Code.BAD_MESSAGE, "A screen can only `watch`, `sync` and `leave`.")
            sender = Sender(connection, player, lobby.table_of(player))
            if output.stalled and route.disk is not Disk.NOTHING:
                output.refuse_if_stalled()
            if route.first:
                route.first(sender, request, now)
            table = route.who(sender)
            if cost := route.cost if isinstance(route.cost, int) else route.cost(sender):
                self._limit.charge(connection.payer, cost, now)
                paid = True
            if route.disk is Disk.READS and not output.commit(now):
                output.refuse_if_stalled()
            is_move = route.timing is Timing.AT_ONCE
            if not is_move:
                output.note_asker(connection)
            if table:
                answer = lobby.change(
                    table, now, route.handler, sender, request, now, is_move=is_move
                )
            else:
                answer = route.handler(sender, request, now)
        except Refusal as refusal:
            refusal.with_traceback(None)  # A frame may hold it, and a busy server frees no cycles.
            refused = self._type_of(fields) if player.catches_up else None
            output.reply(
                connection, events.Error(refusal.code, refusal.message, refusal.cause, refused)
            )
            if not paid:
                self._limit.charge_for_refused(connection.payer, now)
        else:
            if isinstance(answer, LongAnswer):
                connection.inbox.insert(0, answer)
            elif answer:
                output.reply(connection, answer)
