"""Who is missing from a table: whether the game waits for them, and when a bot stands in."""

from math import inf
from typing import Literal

from sixes_server.players import Player
from sixes_server.settings import Settings
from sixes_server.table.seats.seating import Seat, Seating

Pause = Literal["break", "absent"] | None
Asker = Literal["table", "server owner"]


class Absence:
    __slots__ = (
        "_empty_room_for",
        "_excused",
        "_seating",
        "_settings",
        "due",
        "holds_others_up",
        "on_break",
        "paused",
        "stragglers_until",
    )

    def __init__(self, seating: Seating, settings: Settings) -> None:
        self._seating, self._settings = seating, settings
        self._excused: set[Seat] = set()
        self._empty_room_for: Asker | None = None  # who has let bots play with every seat offline
        self.holds_others_up = False  # at other tables, and so does not wait for its own people
        self.on_break = False
        self.paused: Pause = None
        self.due = inf  # when someone who is offline is next to lose something
        self.stragglers_until = -inf

    def review(self, now: float, *, playing: bool) -> None:
        before = self.paused
        self._excused = {seat for seat in self._excused if seat.absent}
        unwatched = self._empty_room_for == "table" and not self._seating.spectators
        if unwatched or not (playing and self._all_offline()):
            self._empty_room_for = None
        if not playing:
            self.paused, self.on_break = None, False
        elif self.on_break:
            self.paused = "break"
        else:
            self.paused = "absent" if self._deserted() else None
        away, hold = self._settings.away_seconds, self._settings.hold_seat_seconds
        if before == "absent" and self.paused is None:
            # After a shared outage people trickle back; the last must not find a bot has played.
            self.stragglers_until = now + away
        ends = (
            dropped_at + min(inf if playing else hold, inf if seat.away else away)
            for seat, dropped_at in self._offline()
        )
        self.due = min(ends, default=inf)

    def excuse(self, asker: Asker) -> None:
        """Go on without those who are missing now."""
        self.on_break, self._empty_room_for = False, asker
        self._excused = {seat for seat in self._seating.people().values() if seat.absent}

    def restart_clocks(self, now: float) -> None:
        for seat, _ in self._offline():
            seat.dropped_at = now

    def stand_in(self, now: float) -> None:
        for seat, dropped_at in self._offline():
            seat.away |= now >= dropped_at + self._settings.away_seconds

    def overdue(self, now: float) -> list[Player]:
        """People who have been offline too long to hold a seat outside a game."""
        hold = self._settings.hold_seat_seconds
        return [seat.player for seat, at in self._offline() if seat.player and now >= at + hold]

    def _offline(self) -> list[tuple[Seat, float]]:
        people = self._seating.people().values()
        return [(seat, seat.dropped_at) for seat in people if seat.dropped_at is not None]

    def _all_offline(self) -> bool:
        people = self._seating.people().values()
        return bool(people) and all(seat.offline for seat in people)

    def _deserted(self) -> bool:
        people, dropped = self._seating.people().values(), len(self._offline())
        if self._all_offline():
            return self._empty_room_for is None and not self.holds_others_up
        if self._seating.owner is None:  # Nobody could end the pause.
            return False
        absent = {seat for seat in people if seat.absent}
        if absent <= self._excused:
            return False
        return len(absent) == len(people) or 2 * dropped > len(people)
