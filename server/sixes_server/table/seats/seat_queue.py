"""More people than seats: who sits down next and, when they take turns, who stands up.

It is kept by players' ids, so a turn in the queue outlasts even the hold on a spectator's place.
"""

from sixes_server.players import Player
from sixes_server.store.facts import SavedQueue
from sixes_server.table.seats.seating import Seating

_TURNS_OF_THE_GONE_KEPT = 20  # They are stored again with every change to the table.


class SeatQueue:
    __slots__ = ("_played", "_seating", "_waiting", "_wishes")

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self._waiting: list[int] = []  # These are spectators, and the longest to wait is first.
        self._wishes: dict[int, bool] = {}  # It has those who have said whether they want a seat.
        # These have finished a game since sitting down. The longest seated is first.
        self._played: list[int] = []

    def saved(self) -> SavedQueue:
        return SavedQueue(list(self._waiting), dict(self._wishes), list(self._played))

    def restore(self, saved: SavedQueue) -> None:
        self._waiting = list(saved.waiting)
        self._played = list(saved.played)
        self._wishes = dict(saved.wishes)

    def review(self) -> None:
        """Follow those who have come, sat down or stood up."""
        seated = {player.id for player, seat in self._seating.audience() if seat is not None}
        watching = [player.id for player in self._seating.spectators]
        waiting = [id for id in dict.fromkeys(self._waiting + watching) if id not in seated]
        gone = [id for id in waiting if id not in watching]
        given_up = gone[:-_TURNS_OF_THE_GONE_KEPT]
        self._waiting = [id for id in waiting if id not in given_up]
        self._wishes = {id: wish for id, wish in self._wishes.items() if id in self._waiting}
        self._played = [id for id in self._played if id in seated]

    def knows(self, id: int) -> bool:
        return id in self._waiting or id in self._played

    def wish(self, player: Player, for_a_seat: bool) -> None:
        self._wishes[player.id] = for_a_seat

    def only_watches(self, player: Player) -> bool:
        return self._wishes.get(player.id) is False

    def note_game(self) -> None:
        seated = [player.id for player, seat in self._seating.audience() if seat is not None]
        self._played = list(dict.fromkeys(self._played + seated))

    def note_exchange(self, sits: Player, stands: Player) -> None:
        """Note that two people have changed places.

        Those who sit down together stand up in the same order, or some would play more.
        """
        self._played.append(sits.id)
        self.remove(stands.id)
        self._waiting.append(stands.id)

    def remove(self, id: int) -> None:
        self._waiting = [each for each in self._waiting if each != id]
        self._wishes.pop(id, None)

    def pass_on(self, id: int, to: int) -> None:
        """Give one player's turn to another. If both have one, the earlier holds."""
        self._waiting = list(dict.fromkeys(to if each == id else each for each in self._waiting))
        self._played = list(dict.fromkeys(to if each == id else each for each in self._played))
        if id in self._wishes:
            self._wishes[to] = self._wishes.pop(id)

    def in_order(self, take_turns: bool) -> list[Player]:
        """Return the spectators who want a seat, and have yet to be promised one."""
        spectators = self._seating.spectators.items()
        wanting = {
            player.id: player
            for player, spectator in spectators
            if spectator.promised is None
            and self._wishes.get(player.id, take_turns and not player.script)
        }
        return [wanting[id] for id in self._waiting if id in wanting]

    def exchanges(self) -> dict[Player, int]:
        """Return each spectator who takes a turn in the next game, with the seat that they get."""
        people = self._seating.people()
        numbers = {seat.player.id: number for number, seat in people.items() if seat.player}
        seats = [numbers[id] for id in self._played if id in numbers]
        seats.sort(key=lambda number: not people[number].script)
        return dict(zip(self.in_order(take_turns=True), seats, strict=False))
