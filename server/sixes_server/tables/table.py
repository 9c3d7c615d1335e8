"""Everything that is true of one table."""

from dataclasses import dataclass, field

import msgspec

from sixes_protocol import events
from sixes_protocol.fair_deal import commitment_to
from sixes_protocol.values import Phase
from sixes_protocol.view import open_seats
from sixes_server.engine.game import Game
from sixes_server.players.players import Player
from sixes_server.results.ledger import Result
from sixes_server.store.outbox import Link
from sixes_server.tables.context import Context
from sixes_server.tables.game.match import Match
from sixes_server.tables.kinds import Kind, Setup
from sixes_server.tables.seats.absence import Absence, Pause
from sixes_server.tables.seats.seat_queue import SeatQueue
from sixes_server.tables.seats.seating import Seat, Seating
from sixes_server.tables.seats.table_host import Host
from sixes_server.tables.seats.tonight import Tonight

_IDS_KEPT = 100  # Of those kicked or invited. They are stored again with every change to a table.


def remember(ids: list[int], id: int) -> None:
    """Add to a list of those who were kicked or invited, which keeps only the latest."""
    if id not in ids:
        ids.append(id)
        del ids[:-_IDS_KEPT]


class LastGame(msgspec.Struct, frozen=True):
    game: int
    round: int
    deal: events.Deal | None


@dataclass(slots=True)
class Shown:
    """The table as it was last broadcast, so that only a change is sent."""

    links: dict[Link, int | None] = field(default_factory=dict)  # Each link has its seat.
    seats: object = None
    status: events.Status = field(default_factory=events.Status)
    stale: bool = False  # Everyone is to be shown the whole table again.
    askers: list[Player] = field(default_factory=list)  # These are, even if nothing has changed.


class Table(msgspec.Struct, eq=False, dict=True):
    """Its fields are stored, as are those of its parts. What `attach` sets is not."""

    code: str
    setup: Setup
    seating: Seating
    next_secret: str  # The next deal is made from this.
    chat_since: int  # Earlier lines under this code were said at other tables.
    host: Host = msgspec.field(default_factory=Host)
    absence: Absence = msgspec.field(default_factory=Absence)
    queue: SeatQueue = msgspec.field(default_factory=SeatQueue)
    tonight: Tonight = msgspec.field(default_factory=Tonight)
    match: Match | None = None
    last_game: LastGame | None = None  # It is set while the table waits again, after a game.
    kicked: list[int] = []
    invited: list[int] = []
    hands_seen: dict[int, int] = {}  # It has the seat that each player left in this round, by id.
    turn: int = 0  # This is the number of the open turn.

    @classmethod
    def open(cls, context: Context, code: str, setup: Setup) -> "Table":
        seating = Seating([None] * setup.rules.players, setup.bots)
        table = cls(code, setup, seating, context.randomness.secret(), context.feed.latest)
        table.attach(context)
        return table

    def attach(self, context: Context) -> None:
        self.context = context
        self.settings = context.settings
        self.outbox = context.outbox
        self.host.attach(self.seating)
        self.absence.attach(self.seating, self.host, self.settings)
        self.queue.attach(self.seating)
        # When the open turn, or the rest between rounds, began. A pause moves it on by its length.
        self.since = 0.0
        self.paused_at = 0.0
        self.clock_given_on: int | None = None  # The last turn that had a new clock.
        self.ended: list[list[Result]] = []  # The lobby has yet to report these games' results.
        self.shown = Shown()
        self.saved = ""

    def show_to(self, player: Player) -> None:
        """Have one player sent the whole table when this change is settled."""
        self.shown.askers.append(player)

    def show_to_all(self) -> None:
        """Have everyone sent the whole table when this change is settled."""
        self.shown.stale = True

    def tell(
        self, player: Player, code: events.NotificationCode, about: Player | None = None
    ) -> None:
        """Notify a player about this table. It is kept until they have read it."""
        self.context.feed.notify(player, code, self.code, about)

    @property
    def kind(self) -> Kind:
        return self.setup.kind

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "waiting"
        return "over" if self.match.result else "playing"

    @property
    def paused(self) -> Pause:
        return self.absence.paused

    @property
    def game(self) -> Game:
        assert self.match is not None
        return self.match.game

    @property
    def turn_open(self) -> bool:
        return self.match is not None and self.match.game.in_play

    @property
    def seat_in_turn(self) -> Seat:
        return self.seating[self.game.seat]

    @property
    def commitment(self) -> str | None:
        """The server's commitment to the next deal, if deals here can be checked."""
        return commitment_to(self.next_secret) if self.kind.has_fair_deal else None

    def remembered(self) -> set[int]:
        """Return the id of everyone whom anything that is kept of the table is about."""
        stints = self.match.scorer.stints.values() if self.match else ()
        return {
            *(player.id for player, _seat in self.seating.audience()),
            *filter(None, (self.host.creator, self.host.returns_to)),
            *self.kicked,
            *self.invited,
            *self.hands_seen,
            *self.queue.waiting,
            *(stint.player for stint in stints),
        }

    def give_new_clock(self, seat: Seat, now: float) -> None:
        """Restart a turn that ran while others kept its player from seeing it, but only once."""
        in_turn = self.turn_open and self.seat_in_turn is seat and not self.paused
        if in_turn and self.clock_given_on != self.turn:
            self.since = now
            self.clock_given_on = self.turn

    def note_hand_seen(self, player: Player, seat: int) -> None:
        if self.turn_open:
            self.hands_seen[player.id] = seat

    def may_see_hand(self, player: Player, seat: int) -> bool:
        """Return whether a player may see a seat's hand.

        Nobody sees two hands of one round, until its end shows them all.
        """
        own = self.seating.number_of(player)
        seen = self.hands_seen.get(player.id, own)
        return seen in (None, seat) or not self.turn_open

    def may_sit_early(self, player: Player, seat: int) -> bool:
        """Return whether a player may take a bot's seat before the next deal.

        They may if the table needs a person to host it.
        """
        stuck = self.paused is not None and not self.seating.attended
        can_host = player.link is not None and not player.script
        return stuck and can_host and self.may_see_hand(player, seat)

    def seats_for(self, player: Player | None) -> list[int]:
        """Return the seats that this player could have. With player=None, those of a stranger."""
        seating = self.seating
        uses = [seat.use if seat else "empty" for seat in seating.seats]
        promised = {each.promised for who, each in seating.spectators.items() if who is not player}
        return open_seats(uses, self.phase, promised, fixed=not self.kind.has_open_seats)

    def may_dispose_of(self, seat: int, host: Player | None) -> bool:
        """Return whether a host may give away or clear this seat.

        While its player is offline, only someone who was at the table before that may. Otherwise
        a stranger could come to a table of sleeping phones, become its host, and take a hand.
        """
        trusted = self.seating[seat].trusted
        return trusted is None or (host is not None and host.id in trusted)
