"""Who is missing from a table: whether the game waits for them, and when a bot stands in."""

from math import inf
from typing import Literal

from msgspec import Struct

from sixes_server.players.players import Player
from sixes_server.settings import Settings
from sixes_server.tables.seats.seating import Seat, Seating, Spectator
from sixes_server.tables.seats.table_host import Host

Pause = Literal["break", "absent"] | None


class Absence(Struct, eq=False, dict=True):
    on_break: bool = False

    def attach(self, seating: Seating, host: Host, settings: Settings) -> None:
        self._seating = seating
        self._host = host
        self._settings = settings
        self._excused: set[Seat] = set()
        self._stragglers: set[Seat] = set()  # Those not yet back from an outage that paused play.
        self._plays_unattended = False  # The administrator has let bots play on for everyone.
        # Other tables wait for this one, so it does not wait for its people.
        self.holds_others_up = False
        self.paused: Pause = None
        self.due = inf  # At this time, someone who is offline next loses something.
        self.stragglers_until = -inf

    def review(self, now: float, *, playing: bool) -> None:
        before = self.paused
        self._excused = {seat for seat in self._excused if seat.absent}
        self._plays_unattended &= playing and self._all_offline()
        if not playing:
            self.paused = None
            self.on_break = False
        elif self.on_break:
            self.paused = "break"
        else:
            self.paused = "absent" if self._deserted() else None
        away = self._settings.away_seconds
        hold = self._settings.hold_seat_seconds
        if before == "absent" and self.paused is None:
            # After a shared outage people trickle back; the last must not find a bot has played.
            self.stragglers_until = now + away
            self._stragglers = set(self._seating.people().values())
        self._stragglers = {seat for seat in self._stragglers if seat.offline}
        ends = [dropped_at + away for seat, dropped_at in self._offline() if not seat.away]
        if not playing:
            ends += [dropped_at + hold for _player, _place, dropped_at in self.held_places()]
        self.due = min(ends, default=inf)

    def is_straggler(self, seat: Seat) -> bool:
        return seat in self._stragglers

    def excuse(self) -> None:
        """Go on without those who are missing now."""
        self.on_break = False
        self._plays_unattended = True
        self._excused = {seat for seat in self._seating.people().values() if seat.absent}

    def restart_clocks(self, now: float) -> None:
        for _player, place, _dropped_at in self.held_places():
            place.dropped_at = now

    def stand_in(self, now: float) -> None:
        for seat, dropped_at in self._offline():
            seat.away |= now >= dropped_at + self._settings.away_seconds

    def overdue(self, now: float) -> list[Player]:
        """Return those who have been offline too long to keep a place outside a game."""
        hold = self._settings.hold_seat_seconds
        return [player for player, _place, at in self.held_places() if now >= at + hold]

    def held_places(self) -> list[tuple[Player, Seat | Spectator, float]]:
        """Return everyone who is offline, with their place and since when."""
        seating = self._seating
        places: list[tuple[Player, Seat | Spectator]] = [*seating.spectators.items()]
        places += [(seat.player, seat) for seat in seating.seats if seat and seat.player]
        return [(who, at, at.dropped_at) for who, at in places if at.dropped_at is not None]

    def _offline(self) -> list[tuple[Seat, float]]:
        people = self._seating.people().values()
        return [(seat, seat.dropped_at) for seat in people if seat.dropped_at is not None]

    def _all_offline(self) -> bool:
        people = self._seating.people().values()
        return bool(people) and all(seat.offline for seat in people)

    def _deserted(self) -> bool:
        people = self._seating.people().values()
        dropped = len(self._offline())
        if self._all_offline():
            return not (self._plays_unattended or self.holds_others_up)
        if self.holds_others_up:
            return False
        absent = {seat for seat in people if seat.absent}
        if absent <= self._excused:
            return False
        if self._host.nobody:  # Its tournament is adjourned.
            return dropped > 0
        return len(absent) == len(people) or 2 * dropped > len(people)
