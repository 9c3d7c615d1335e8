"""Who sits where at one table, who watches, and who hosts."""

from collections.abc import Iterator
from dataclasses import dataclass

from sixes_protocol.options import Level
from sixes_protocol.text import name_key
from sixes_server.outbox import Link
from sixes_server.players import Player

BOT_NAMES = ("Lola", "Paco", "Inma", "Chema", "Pilar", "Nico", "Charo")


@dataclass(eq=False, slots=True)
class Seat:
    name: str
    player: Player | None  # none for a bot
    level: Level  # of the bot, or of the one that stands in
    away: bool = False
    timeouts: int = 0
    dropped_at: float | None = None
    contribution: str | None = None  # to the next deal
    ready: bool = False
    first_round: int | None = None  # of the game, in which its person sat here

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
        """To host. A script never starts a game, nor does anyone offline; someone away may."""
        return self.script, self.offline, self.away and not self.offline


class Seating:
    __slots__ = ("level", "maker", "owner", "rightful_owner", "screens", "seats", "spectators")

    def __init__(self, size: int, level: Level) -> None:
        self.seats: list[Seat | None] = [None] * size
        self.level: Level = level
        self.owner: int | None = None  # a seat; none at a table that the server runs
        self.maker: str | None = None  # an id, as is the next
        self.rightful_owner: str | None = None  # who becomes the owner on sitting down
        self.spectators: dict[Player, int | None] = {}  # each with the bot's seat they wait for
        self.screens: list[Player] = []

    def __getitem__(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat is not None
        return seat

    def people(self) -> dict[int, Seat]:
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.player}

    def audience(self) -> Iterator[tuple[Player, int | None]]:
        """Every player at the table, with their seat."""
        for number, seat in enumerate(self.seats):
            if seat and seat.player:
                yield seat.player, number
        for spectator in self.spectators:
            yield spectator, None

    def everyone(self) -> list[Player]:
        """Screens too."""
        return [*(player for player, _ in self.audience()), *self.screens]

    def links(self) -> dict[Link, int | None]:
        players = {player.link: seat for player, seat in self.audience() if player.link}
        return players | {screen.link: None for screen in self.screens if screen.link}

    def is_screen(self, link: Link) -> bool:
        return any(screen.link is link for screen in self.screens)

    def called(self, name: str) -> Player | None:
        key = name_key(name)
        return next((each for each, _ in self.audience() if name_key(each.name) == key), None)

    def claimed_by(self, player: Player) -> int | None:
        """The held seat whose name they asked for, while they are online and its player is not."""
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

    def names(self) -> list[str]:
        return [seat.name for seat in self.seats if seat]

    def is_only_person(self, player: Player) -> bool:
        return [seat.player for seat in self.people().values()] == [player]

    @property
    def host(self) -> int | None:
        """The owner, who lends the role for as long as someone else is better placed to use it."""
        return None if self.owner is None else self._best_placed()

    def _best_placed(self) -> int:
        def drawbacks(number: int) -> tuple[object, ...]:
            seat = self[number]
            # Whoever claims a held seat needs someone else as host, to give it to them.
            claims = seat.player is not None and self.claimed_by(seat.player) is not None
            return seat.unfitness, number != self.owner, claims

        return min(self.people(), key=drawbacks)

    @property
    def attended(self) -> bool:
        """Whether a person is online in a seat, and so can host."""
        return any(not (seat.script or seat.offline) for seat in self.people().values())

    def is_host(self, player: Player) -> bool:
        host = self.host
        return host is not None and self[host].player is player

    def empty(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    def bots(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and not seat.player]

    def open_to(self, player: Player | None) -> list[int]:
        """The bots' seats that nobody else is waiting for."""
        taken = {seat for other, seat in self.spectators.items() if other is not player}
        return [number for number in self.bots() if number not in taken]

    def sit(self, player: Player, number: int) -> None:
        self.spectators.pop(player, None)
        self.seats[number] = Seat(player.name, player, self.level)
        for namesake in self.bots():
            if name_key(self[namesake].name) == name_key(player.name):
                self.add_bot(namesake, self[namesake].level)
        self.reclaim(player)

    def reclaim(self, player: Player) -> None:
        if player.id == self.rightful_owner and (number := self.number_of(player)) is not None:
            self.owner = number

    def hand_over(self, host: Player, to: Player) -> None:
        """A host who only stands in for the owner gives the table until that one is back."""
        self.owner = self.number_of(to)
        if host.id == self.rightful_owner:
            self.rightful_owner = to.id

    def follow(self, id: str, to: str | None) -> None:
        if self.maker == id:
            self.maker = to
        if self.rightful_owner == id:
            self.rightful_owner = to

    def resize(self, size: int) -> None:
        """Whoever sat beyond the new end moves up. Bots make way for people."""
        self.seats += [None] * (size - len(self.seats))
        beyond = [number for number in (*self.people(), *self.bots()) if number >= size]
        for number in beyond:
            room = self.empty() + (self.bots()[::-1] if self[number].player else [])
            if (to := next((each for each in room if each < size), None)) is not None:
                self.seats[to] = self[number]
                if self.owner == number:
                    self.owner = to
        del self.seats[size:]

    def set_level(self, level: Level) -> None:
        self.level = level
        for seat in filter(None, self.seats):
            seat.level = level

    def add_bot(self, number: int, level: Level | None = None) -> None:
        taken = {name_key(seat.name) for seat in self.seats if seat}
        name = next(name for name in BOT_NAMES if name_key(name) not in taken)
        self.seats[number] = Seat(name, None, level or self.level)

    def seat_those_waiting(self) -> None:
        for player, number in list(self.spectators.items()):
            if number is not None:
                self.sit(player, number)

    def vacate(self, number: int, *, for_a_bot: bool) -> None:
        if for_a_bot:
            self.add_bot(number)
        else:
            self.seats[number] = None
        if number == self.owner and self.people():
            self.owner = self._best_placed()
