"""More people than seats: who sits down next and, when they take turns, who stands up.

It is kept by players' ids, so a turn in the queue outlasts even the hold on a spectator's place.
"""

from msgspec import Struct, field

from sixes_server.players.players import Player
from sixes_server.tables.seats.seating import Seating

_TURNS_OF_THE_GONE_KEPT = 20  # They are stored again with every change to the table.


class SeatQueue(Struct, eq=False, dict=True):
    waiting: list[int] = []  # These are spectators, and the longest to wait is first.
    # It has those who have said whether they want a seat.
    wants_seat: dict[int, bool] = field(default_factory=dict, name="wishes")
    # These have finished a game since sitting down. The longest seated is first.
    played: list[int] = []
    ready: list[int] = []  # These spectators are ready to take their turn in the next game.

    def attach(self, seating: Seating) -> None:
        self._seating = seating

    def review(self) -> None:
        """Follow those who have come, sat down or stood up."""
        seated = {player.id for player, seat in self._seating.audience() if seat is not None}
        watching = [player.id for player in self._seating.spectators]
        waiting = [id for id in dict.fromkeys(self.waiting + watching) if id not in seated]
        gone = [id for id in waiting if id not in watching]
        given_up = gone[:-_TURNS_OF_THE_GONE_KEPT]
        self.waiting = [id for id in waiting if id not in given_up]
        self.wants_seat = {id: wants for id, wants in self.wants_seat.items() if id in self.waiting}
        self.played = [id for id in self.played if id in seated]
        self.ready = [id for id in self.ready if id in watching]

    def knows(self, id: int) -> bool:
        return id in self.waiting or id in self.played

    def only_watches(self, player: Player) -> bool:
        return self.wants_seat.get(player.id) is False

    def note_game(self) -> None:
        seated = [player.id for player, seat in self._seating.audience() if seat is not None]
        self.played = list(dict.fromkeys(self.played + seated))

    def note_exchange(self, sits: Player, stands: Player) -> None:
        """Note that two people have changed places.

        Those who sit down together stand up in the same order, or some would play more.
        """
        self.played.append(sits.id)
        self.remove(stands.id)
        self.waiting.append(stands.id)

    def remove(self, id: int) -> None:
        self.waiting = [each for each in self.waiting if each != id]
        self.wants_seat.pop(id, None)

    def pass_on(self, id: int, to: int) -> None:
        """Give one player's turn to another. If both have one, the earlier holds."""
        self.waiting = list(dict.fromkeys(to if each == id else each for each in self.waiting))
        self.played = list(dict.fromkeys(to if each == id else each for each in self.played))
        if id in self.wants_seat:
            self.wants_seat[to] = self.wants_seat.pop(id)

    def in_order(self, take_turns: bool) -> list[Player]:
        """Return the spectators who want a seat, and have yet to be promised one."""
        spectators = self._seating.spectators.items()
        wanting = {
            player.id: player
            for player, spectator in spectators
            if spectator.promised is None
            and self.wants_seat.get(player.id, take_turns and not player.script)
        }
        return [wanting[id] for id in self.waiting if id in wanting]

    def exchanges(self) -> dict[Player, int]:
        """Return each spectator who takes a turn in the next game, with the seat that they get."""
        people = self._seating.people()
        numbers = {seat.player.id: number for number, seat in people.items() if seat.player}
        seats = [numbers[id] for id in self.played if id in numbers]
        seats.sort(key=lambda number: not people[number].script)
        return dict(zip(self.in_order(take_turns=True), seats, strict=False))
