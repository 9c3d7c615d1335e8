"""Who sits where at one table, and who watches."""

from collections.abc import Iterator

from msgspec import Struct

from sixes_protocol.options import Level
from sixes_protocol.text import name_key
from sixes_protocol.values import BOT_NAMES
from sixes_protocol.view import Use
from sixes_server.players.players import Player
from sixes_server.store.outbox import Link


class Seat(Struct, eq=False, dict=True):
    name: str
    player: Player | None  # A bot has none.
    level: Level  # The seat's bot plays at this level, and so does a stand-in.
    contribution: str | None = None  # This goes into the next deal.
    ready: bool = False
    trusted: list[int] | None = None  # Who may give the seat away, while its player is offline.

    def __post_init__(self) -> None:
        self.away = False
        self.timeouts = 0
        self.told_of_stand_in = False  # Its player was notified of a bot's move, from this absence.
        self.dropped_at: float | None = None

    @property
    def absent(self) -> bool:
        return self.away or self.offline

    @property
    def offline(self) -> bool:
        return self.dropped_at is not None

    @property
    def script(self) -> bool:
        return self.player is not None and self.player.script

    @property
    def unfitness(self) -> tuple[bool, bool, bool]:
        """Rank this seat as a host's. A script or someone offline cannot start a game."""
        return self.script, self.offline, self.away and not self.offline

    @property
    def use(self) -> Use:
        if self.player is None:
            return "bot"
        return "held" if self.script or self.offline else "present"


class Spectator(Struct, eq=False, dict=True):
    promised: int | None = None  # The bot's seat that they take at the next deal.

    def __post_init__(self) -> None:
        self.dropped_at: float | None = None
        self.hold_extended = False  # That is done once in each absence.


class Seating(Struct, eq=False, dict=True):
    seats: list[Seat | None]
    level: Level
    spectators: dict[Player, Spectator] = {}

    def __post_init__(self) -> None:
        self.screens: list[Player] = []

    def __getitem__(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat is not None
        return seat

    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.player}

    def audience(self) -> Iterator[tuple[Player, int | None]]:
        """Yield every player at the table with their seat, which for a spectator is None."""
        for number, seat in enumerate(self.seats):
            if seat and seat.player:
                yield seat.player, number
        for spectator in self.spectators:
            yield spectator, None

    def everyone(self) -> list[Player]:
        """Return every player at the table, and every screen."""
        return [*(player for player, _ in self.audience()), *self.screens]

    def links(self) -> dict[Link, int | None]:
        players = {player.link: seat for player, seat in self.audience() if player.link}
        return players | {screen.link: None for screen in self.screens if screen.link}

    def called(self, name: str) -> Player | None:
        key = name_key(name)
        return next((each for each, _ in self.audience() if name_key(each.name) == key), None)

    def claimed_by(self, player: Player) -> int | None:
        """Return the held seat whose name a player asked for, while they are online and its own
        player is not.
        """
        if player.asked_for is None or player.link is None:
            return None
        held = ((n, seat) for n, seat in self.people().items() if seat.offline)
        return next((n for n, seat in held if name_key(seat.name) == player.asked_for), None)

    def take_contributions(self) -> list[str | None]:
        taken = [seat.contribution if seat else None for seat in self.seats]
        for seat in self.people().values():
            seat.contribution = None
        return taken

    def number_of(self, player: Player) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat and seat.player is player:
                return number
        return None

    def seat_of(self, player: Player) -> Seat | None:
        number = self.number_of(player)
        return None if number is None else self[number]

    def held_for(self, player: Player) -> Player | None:
        """Return who holds the seat that this player has set aside, or left in another window."""
        holders = (each for each, seat in self.audience() if seat is not None and not each.link)
        return next((it for it in holders if it.record == player.record and it is not player), None)

    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if seat]

    def is_only_person(self, player: Player) -> bool:
        return [seat.player for seat in self.people().values()] == [player]

    @property
    def attended(self) -> bool:
        """Whether a person is online in a seat, and so can host."""
        return any(not (seat.script or seat.offline) for seat in self.people().values())

    def empty(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    def bots(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and not seat.player]

    def place_of(self, player: Player) -> Seat | Spectator | None:
        return self.seat_of(player) or self.spectators.get(player)

    def promised_to(self, player: Player) -> int | None:
        spectator = self.spectators.get(player)
        return spectator.promised if spectator else None

    def watch(self, player: Player, promised: int | None = None) -> None:
        self.spectators.setdefault(player, Spectator()).promised = promised

    def sit(self, player: Player, number: int, now: float) -> None:
        """Seat a player. One who is offline has the usual time to come back, counted from now."""
        self.spectators.pop(player, None)
        self.seats[number] = Seat(player.name, player, self.level)
        self[number].dropped_at = None if player.link else now
        self.rename_namesakes(player)

    def rename_namesakes(self, player: Player) -> None:
        """Give another name to any bot that has this player's."""
        for number in self.bots():
            if name_key(self[number].name) == name_key(player.name):
                self.add_bot(number, self[number].level)

    def resize(self, size: int) -> None:
        """Change the number of seats.

        Whoever sat beyond the new end moves up, and bots make way for people.
        """
        self.seats += [None] * (size - len(self.seats))
        beyond = [number for number in (*self.people(), *self.bots()) if number >= size]
        for number in beyond:
            room = self.empty() + (self.bots()[::-1] if self[number].player else [])
            if (to := next((each for each in room if each < size), None)) is not None:
                self.seats[to] = self[number]
        del self.seats[size:]

    def set_level(self, level: Level) -> None:
        self.level = level
        for seat in filter(None, self.seats):
            seat.level = level

    def add_bot(self, number: int, level: Level | None = None) -> None:
        taken = {name_key(seat.name) for seat in self.seats if seat}
        name = next(name for name in BOT_NAMES if name_key(name) not in taken)
        self.seats[number] = Seat(name, None, level or self.level)

    def vacate(self, number: int, *, for_a_bot: bool) -> None:
        if for_a_bot:
            self.add_bot(number)
        else:
            self.seats[number] = None
