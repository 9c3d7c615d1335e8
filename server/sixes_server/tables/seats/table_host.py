"""Who hosts a table.

Only the owner is stored. The host is worked out from the seats each time, so no drop, restart or
script can leave the role with someone who cannot use it.
"""

from collections.abc import Collection

from msgspec import Struct

from sixes_server.players.players import Player
from sixes_server.tables.seats.seating import Seating


class Host(Struct, eq=False, dict=True):
    owner: Player | None = None  # A table that the server runs has none.
    maker: int | None = None  # The id of the player who opened the table.
    rightful_owner: int | None = None  # They own the table whenever they are in a seat.

    def attach(self, seating: Seating) -> None:
        self._seating = seating

    def open_for(self, maker: Player) -> None:
        self.owner = maker
        self.maker = maker.id
        self.rightful_owner = maker.id

    @property
    def nobody(self) -> bool:
        """Whether this is a table that the server runs."""
        return self.owner is None

    @property
    def seat(self) -> int | None:
        """The owner's seat, unless someone else is better placed to host for now."""
        if self.nobody:
            return None
        return min(self._seating.people(), key=self._drawbacks)

    def _drawbacks(self, number: int) -> tuple[object, ...]:
        seat = self._seating[number]
        assert seat.player is not None
        # Whoever claims a held seat needs someone else as host, to give it to them.
        claims = self._seating.claimed_by(seat.player) is not None
        return seat.unfitness, seat.player is not self.owner, claims

    @property
    def player(self) -> Player | None:
        seat = self.seat
        return None if seat is None else self._seating[seat].player

    def review(self) -> None:
        """Pass the table on if its owner has stood up, and back when its rightful owner is here."""
        if self.owner is None:
            return
        for seat in self._seating.people().values():
            if seat.player and seat.player.id == self.rightful_owner and not seat.absent:
                self.owner = seat.player
        if self._seating.seat_of(self.owner) is None:
            self.owner = self.player

    def pass_on_from(self, standing_up: Collection[int]) -> None:
        """Lend the table to someone who stays seated, if its owner sits a game out."""
        staying = [number for number in self._seating.people() if number not in standing_up]
        if self.owner and self._seating.number_of(self.owner) in standing_up and staying:
            self.owner = self._seating[min(staying, key=self._drawbacks)].player

    def note_leaving(self, player: Player) -> None:
        """Note that a player is leaving.

        The table's maker has it back on returning, even after handing it over.
        """
        if player.id == self.maker:
            self.rightful_owner = player.id

    def hand_over(self, host: Player, to: Player) -> None:
        """Give the table to someone else.

        If the host only stands in for the rightful owner, it is given until that owner is back.
        """
        self.owner = to
        if host.id == self.rightful_owner:
            self.rightful_owner = to.id

    def pass_rights(self, id: int, to: int | None) -> None:
        if self.maker == id:
            self.maker = to
        if self.rightful_owner == id:
            self.rightful_owner = to
