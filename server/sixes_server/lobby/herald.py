"""What a table tells whom. Every message that can name a hidden card is built here."""

from typing import TYPE_CHECKING

from sixes_protocol import events
from sixes_protocol.framing import frame
from sixes_server.lobby.outbox import Link
from sixes_server.lobby.players import Player

if TYPE_CHECKING:
    from sixes_server.lobby.table import Table


class Herald:
    __slots__ = ("_links", "_outbox", "_seats", "_status", "_table")

    def __init__(self, table: "Table") -> None:
        self._table = table
        self._outbox = table.house.outbox
        self._links: dict[Link, int | None] = {}
        self._seats: object = None  # as last announced, like the status
        self._status = events.Status()

    def tell_all(self, event: events.Event) -> None:
        self._outbox.tell_all(self._links, event)

    def seats_changed(self) -> bool:
        return self._seats != self._seats_now()

    def show_all(self) -> None:
        self._links = self._table.seating.links()
        self._seats, self._status = self._seats_now(), self._status_now()
        for link, seat in self._links.items():
            self._outbox.tell(link, self.snapshot(seat))

    def update(self, now: float, newcomer: Player | None) -> None:
        """Show a newcomer the table, and tell the others only what that changed."""
        self._links = self._table.seating.links()
        link = newcomer and newcomer.link
        if (status := self._status_now()) != self._status:
            self._status = status
            self._outbox.tell_all((other for other in self._links if other is not link), status)
        if link:
            self._outbox.tell(link, self.snapshot(self._links[link]))
            self._turn({link: self._links[link]}, now)

    def dealt(self) -> None:
        table = self._table
        assert table.match is not None
        game, proof = table.game.face_up, (table.match.proof(), table.commitment)
        for link, seat in self._links.items():
            hand = [] if seat is None else table.game.hands[seat]
            dealt = events.Dealt(game.round, game.dealer, hand, game.chips, game.pot, *proof)
            self._outbox.tell(link, dealt)

    def turn(self, now: float) -> None:
        self._turn(self._links, now)

    def _turn(self, links: dict[Link, int | None], now: float) -> None:
        table = self._table
        if not table.turn_open:
            return
        game, limit = table.game, table.setup.turn_seconds
        seconds = None
        if limit and not table.paused:
            seconds = round(min(limit, max(0.0, table.since + limit - now)), 1)
        public = frame(events.Turn(table.turn, game.seat, seconds))
        private = frame(events.Turn(table.turn, game.seat, seconds, game.playable()))
        frames = self._outbox.frames
        for link, seat in links.items():
            frames[link].append(private if seat == game.seat else public)

    def snapshot(self, seat: int | None) -> events.Table:
        table = self._table
        setup, match = table.setup, table.match
        face_up = match.game.face_up if match else None
        return events.Table(
            code=table.code,
            phase=table.phase,
            seat=seat,
            host=table.seating.host,
            rules=setup.rules,
            seats=[self._occupant(number) for number in range(setup.rules.players)],
            round=face_up.round if face_up else 0,
            dealer=face_up.dealer if face_up else table.seating.host,
            pot=face_up.pot if face_up else 0,
            hand=list(match.game.hands[seat]) if match and seat is not None else [],
            moves=list(face_up.moves) if face_up else [],
            private=setup.private,
            hints=setup.hints,
            lesson=setup.lesson,
            game=match.id if match else None,
            deal=match.proof() if match else None,
            commitment=table.commitment,
            turn_seconds=setup.turn_seconds,
            pace=setup.pace,
            status=self._status,
            chat=list(table.chat),
            history=list(match.history) if match else [],
            round_over=match.game.round_over() if match else None,
            game_over=match.result if match else None,
        )

    def listing(self) -> events.Listing:
        table = self._table
        names = [seat.name for seat in table.seating.seats if seat]
        bots = len(table.seats_for(None)) if table.match else 0
        return events.Listing(table.code, table.phase, names, len(table.seating.empty()), bots)

    def _occupant(self, number: int) -> events.Occupant | None:
        table = self._table
        seat = table.seating.seats[number]
        if seat is None:
            return None
        chips, cards = table.setup.rules.chips, 0
        if table.match:
            chips, cards = table.game.face_up.chips[number], table.game.face_up.cards[number]
        bot = seat.player is None
        return events.Occupant(seat.name, chips, cards, bot, seat.away, seat.level if bot else None)

    def _seats_now(self) -> object:
        seating = self._table.seating
        return seating.host, [seat and (seat, seat.name, seat.away) for seat in seating.seats]

    def _status_now(self) -> events.Status:
        seating = self._table.seating
        return events.Status(
            self._table.paused,
            [number for number, seat in seating.people().items() if seat.dropped_at is not None],
            [events.Spectator(player.name, seat) for player, seat in seating.spectators.items()],
        )
