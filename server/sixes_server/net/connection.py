"""One client's conversation: frames in, `hello`, rate limits and heartbeats. No sockets."""

from typing import TYPE_CHECKING, Any, Protocol

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import Unframer, frame, read_request
from sixes_server.lobby import refusals
from sixes_server.lobby.allowance import Allowance
from sixes_server.lobby.players import Player

if TYPE_CHECKING:
    from sixes_server.net.switchboard import Switchboard

_FLOOD_BURSTS = 4  # how many bursts beyond the limit make a flood


class Wire(Protocol):
    """Neither method raises or waits. A wire that breaks calls `Connection.lose`."""

    encrypted: bool

    def send(self, frames: list[bytes]) -> None: ...

    def close(self) -> None: ...


class Connection:
    __slots__ = (
        "_board", "_ended", "_excess", "_heard_at", "_pinged_at", "_requests", "_unframer",
        "address", "player", "wire",
    )  # fmt: skip

    def __init__(self, board: "Switchboard", wire: Wire, address: str, now: float) -> None:
        settings = board.settings
        self._board, self.wire, self.address = board, wire, address
        self.player: Player | None = None
        self._unframer = Unframer(settings.request_bytes)
        self._requests = Allowance(settings.request_rate, settings.request_burst)
        self._excess: Allowance | None = None
        self._heard_at = self._pinged_at = now
        self._ended = False

    def receive(self, received: bytes, now: float) -> None:
        if self._ended:
            return
        try:
            for fields in self._unframer.feed(received):
                self._heard_at = now
                if self.player is None:
                    self.player = self._board.gate.greet(self, fields, now)
                elif self.player.link is self:
                    self._request(self.player, fields, now)
        except Refusal as refusal:
            self.end(refusal, now)

    def _request(self, player: Player, fields: dict[str, Any], now: float) -> None:
        """Raises a Refusal only to end a flood."""
        board, lobby = self._board, self._board.lobby
        allowed = None
        try:
            request = read_request(fields)
            if board.stalled:
                allowed = self._requests.spend(now)
                self._while_stalled(request)
            elif isinstance(request, requests.Play | requests.Pass):
                refusals.check_move(player, request)
                lobby.move(player, request, now)
                return
            elif isinstance(request, requests.Contribute) and refusals.check_contribution(
                player, request
            ):
                lobby.grant(player, request, now)
                return
            else:
                refusals.check(lobby, player, request, now)
                if not (allowed := self._requests.spend(now)):
                    raise self._too_fast()
                refusals.check_room(lobby, player, request, now)
                if not board.clerk.answer(self, player, request, now):
                    lobby.grant(player, request, now)
        except Refusal as refusal:
            self._tell(events.Error(refusal.code, refusal.message))
        if not (self._requests.spend(now) if allowed is None else allowed):
            self._count_excess(now)

    def _while_stalled(self, request: requests.Request) -> None:
        if isinstance(request, requests.Ping):
            self._tell(events.Pong())
        elif not isinstance(request, requests.Pong):
            self._board.refuse_if_stalled()

    def _too_fast(self) -> Refusal:
        settings = self._board.settings
        limit = (
            f"{settings.request_rate:g} requests a second, in bursts of {settings.request_burst}"
        )
        return Refusal(Code.TOO_FAST, f"The limit is {limit}.")

    def _count_excess(self, now: float) -> None:
        settings = self._board.settings
        if self._excess is None:
            self._excess = Allowance(settings.request_rate, _FLOOD_BURSTS * settings.request_burst)
        if not self._excess.spend(now):
            raise self._too_fast()

    def _tell(self, event: events.Event) -> None:
        if self._board.stalled:  # The outbox is held up behind facts that cannot be saved.
            self.deliver([frame(event)])
        else:
            self._board.outbox.tell(self, event)

    def check_pulse(self, now: float) -> None:
        if self._ended:
            return
        settings = self._board.settings
        silence = now - self._heard_at
        if self.player is None:
            if silence >= settings.hello_seconds:
                limit = f"The limit for saying `hello` is {settings.hello_seconds:g} s."
                self.end(Refusal(Code.TOO_SLOW, limit), now)
        elif silence >= settings.dead_seconds:
            limit = f"The limit for silence is {settings.dead_seconds:g} s."
            self.end(Refusal(Code.TOO_SLOW, limit), now)
        elif min(silence, now - self._pinged_at) >= settings.ping_seconds:
            self._pinged_at = now
            self._tell(events.Ping())

    def end(self, why: Refusal, now: float) -> None:
        """Say why, after whatever else is on its way, then hang up."""
        self._tell(events.Error(why.code, why.message))
        self.lose(now)
        if self._board.stalled:
            self.wire.close()
        else:
            self._board.outbox.goodbyes.append(self)

    def lose(self, now: float) -> None:
        self._ended = True
        if self.player and self.player.link is self:
            self._board.depart(self.player, now)

    # What the lobby knows as a Link

    def deliver(self, frames: list[bytes]) -> None:
        self.wire.send(frames)

    def hang_up(self) -> None:
        self._ended = True
        self.wire.close()
