"""Talk among those who are at no table.

Telling each line to everyone at once would cost the square of a crowd, and hold up every move. So
lines go out in sweeps, a few listeners at a time, and what is said meanwhile shares the next sweep.
A small lobby is swept as soon as a line is said.
"""

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.token_bucket import TokenBuckets
from sixes_server.alarms import Alarms
from sixes_server.chat.feed import LOBBY, Entry, Feed
from sixes_server.players.players import Player, Players
from sixes_server.store.outbox import Outbox

LINES_A_SWEEP = 20
LISTENERS_AT_ONCE = 200
LISTENERS_A_SECOND = 5000
_LEAST_WAIT = 0.001  # A shorter one could be lost in rounding.


class LobbyChat:
    def __init__(self, feed: Feed, outbox: Outbox, alarms: Alarms, players: Players) -> None:
        self._feed = feed
        self._outbox = outbox
        self._alarms = alarms
        self._players = players
        self._allowance = TokenBuckets(LISTENERS_A_SECOND, burst=5 * LISTENERS_AT_ONCE)
        self._waiting: list[Entry] = []  # These lines go in the next sweep.
        self._lines: list[Entry] = []  # This sweep sends these.
        self._untold: list[Player] = []  # This sweep has yet to reach these players.

    def check_room(self) -> None:
        if len(self._waiting) >= LINES_A_SWEEP:
            raise Refusal(Code.TOO_FAST, "Many people are talking. Try again in a moment.")

    def say(self, line: Entry, now: float) -> None:
        self._waiting.append(line)
        if not self._untold:
            self._deliver(now)

    def forget(self, id: int) -> None:
        self._waiting = [line for line in self._waiting if line.player != id]

    def _deliver(self, now: float) -> None:
        """Send this sweep's lines to the next few listeners."""
        if not self._untold:
            self._begin_sweep()
        batch = self._untold[-LISTENERS_AT_ONCE:]
        wait = self._allowance.wait(LOBBY, now, len(batch))
        if not wait:
            self._allowance.owe(LOBBY, now, len(batch))
            del self._untold[-LISTENERS_AT_ONCE:]
            links = [each.link for each in batch if each.link and each.room == LOBBY]
            for line in self._lines:
                self._outbox.tell_all(links, line.in_lobby())
        if self._untold or self._waiting:
            self._alarms.ring_by(self, now + max(wait, _LEAST_WAIT), self._deliver)

    def _begin_sweep(self) -> None:
        # They become background only now, so that nobody has a line both as that and from a sweep.
        self._feed.recent[LOBBY].extend(self._waiting)
        self._lines = self._waiting
        self._waiting = []
        everyone = self._players.by_id.values() if self._lines else ()
        self._untold = [each for each in everyone if each.link and each.room == LOBBY]
