"""Who hosts a table.

Only the appointed host is stored. Who acts as host is worked out from the seats each time, so no
drop, restart or script can leave the role with someone who cannot use it.
"""

from collections.abc import Collection

from msgspec import Struct

from sixes_server.players.players import Player
from sixes_server.tables.seats.seating import Seating


class Host(Struct, eq=False, dict=True):
    appointed: Player | None = None  # A table that the server runs has none.
    creator: int | None = None  # The id of the player who opened the table.
    returns_to: int | None = None  # This player is appointed again whenever they are in a seat.

    def attach(self, seating: Seating) -> None:
        self._seating = seating

    @property
    def nobody(self) -> bool:
        """Whether this is a table that the server runs."""
        return self.appointed is None

    @property
    def seat(self) -> int | None:
        """The appointed host's seat, unless someone else is better placed for now."""
        if self.nobody:
            return None
        return min(self._seating.people(), key=self._drawbacks)

    def _drawbacks(self, number: int) -> tuple[object, ...]:
        seat = self._seating[number]
        assert seat.player is not None
        # Whoever claims a held seat needs someone else as host, to give it to them.
        claims = self._seating.claimed_by(seat.player) is not None
        return seat.unfitness, seat.player is not self.appointed, claims

    @property
    def player(self) -> Player | None:
        seat = self.seat
        return None if seat is None else self._seating[seat].player

    def review(self) -> None:
        """Pass the table on if its host has stood up, and back when they are here again."""
        if self.appointed is None:
            return
        for seat in self._seating.people().values():
            if seat.player and seat.player.id == self.returns_to and not seat.absent:
                self.appointed = seat.player
        if self._seating.seat_of(self.appointed) is None:
            self.appointed = self.player

    def pass_on_from(self, standing_up: Collection[int]) -> None:
        """Lend the table to someone who stays seated, if its host sits a game out."""
        staying = [number for number in self._seating.people() if number not in standing_up]
        if self.appointed and self._seating.number_of(self.appointed) in standing_up and staying:
            self.appointed = self._seating[min(staying, key=self._drawbacks)].player

    def note_leaving(self, player: Player) -> None:
        """Note that a player is leaving.

        The table's creator has it back on returning, even after handing it over.
        """
        if player.id == self.creator:
            self.returns_to = player.id

    def hand_over(self, host: Player, to: Player) -> None:
        """Give the table to someone else.

        If the host only stands in for another, it is given until that one is back.
        """
        self.appointed = to
        if host.id == self.returns_to:
            self.returns_to = to.id

    def pass_rights(self, id: int, to: int | None) -> None:
        if self.creator == id:
            self.creator = to
        if self.returns_to == id:
            self.returns_to = to
