"""Talk among those who are at no table.

Telling each line to everyone at once would cost the square of a crowd, and hold up every move. So
lines go out in sweeps, a few listeners at a time, and what is said meanwhile shares the next sweep.
A small lobby is swept as soon as a line is said.
"""

from math import inf

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import frame
from sixes_protocol.token_bucket import TokenBuckets
from sixes_server.chat_log import ChatLog, in_lobby
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.settings import Settings
from sixes_server.store.facts import LOBBY, LineSaid

LINES_A_SWEEP = 20
LISTENERS_AT_ONCE = 200
LISTENERS_A_SECOND = 5000
_LEAST_WAIT = 0.001  # A shorter one could be lost in rounding.


class LobbyChat:
    def __init__(self, settings: Settings, lobby: Lobby, outbox: Outbox) -> None:
        self._lobby = lobby
        self._outbox = outbox
        self._allowance = TokenBuckets(LISTENERS_A_SECOND, burst=5 * LISTENERS_AT_ONCE)
        self._waiting: list[LineSaid] = []  # These lines go in the next sweep.
        self._frames: list[bytes] = []  # This sweep sends these.
        self._untold: list[Player] = []  # This sweep has yet to reach these players.
        self.log = ChatLog(settings.chat_history)
        self.due = inf  # `deliver` is next needed at this time.

    def check_room(self) -> None:
        if len(self._waiting) >= LINES_A_SWEEP:
            raise Refusal(Code.TOO_FAST, "Many people are talking. Try again in a moment.")

    def say(self, line: LineSaid, now: float) -> None:
        self._waiting.append(line)
        if not self._untold:
            self.deliver(now)

    def forget(self, id: int) -> None:
        self._waiting = [line for line in self._waiting if line.player != id]
        self.log.forget(id)

    def deliver(self, now: float) -> None:
        """Send this sweep's lines to the next few listeners."""
        if not self._untold:
            self._begin_sweep()
        batch = self._untold[-LISTENERS_AT_ONCE:]
        if not self._allowance.spend(LOBBY, now, len(batch)):
            self.due = now + max(self._allowance.wait(LOBBY, now, len(batch)), _LEAST_WAIT)
            return
        del self._untold[-LISTENERS_AT_ONCE:]
        for player in batch:
            if player.link and not self._lobby.table_of(player):
                self._outbox.frames[player.link] += self._frames
        self.due = now if self._untold or self._waiting else inf

    def _begin_sweep(self) -> None:
        # Logged only now, so that nobody has a line both from the log and from a sweep.
        self.log.lines.extend(self._waiting)
        self._frames = [frame(in_lobby(line)) for line in self._waiting]
        self._untold = self._lobby.at_no_table() if self._waiting else []
        self._waiting = []
