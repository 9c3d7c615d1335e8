"""What one seat knows, folded from the messages sent to it.

Screens and bots read this and nothing else, so none of them can peek.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import convert
from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card, deck_of, in_order
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.events import Event
from sixes_protocol.face_up import FaceUp
from sixes_protocol.options import TableOptions, options_shown_in
from sixes_protocol.rules import Rules
from sixes_protocol.text import clean
from sixes_protocol.values import Phase

_QUIET = events.Status()
# "present" is a person who is online, and "held" is anyone else who is not a bot.
Use = Literal["empty", "bot", "present", "held"]


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    bot: bool = False
    away: bool = False
    level: str | None = None
    script: bool = False
    claims: int | None = None  # They asked for the name of this held seat.
    ready: bool = False
    player: int = 0


@dataclass(slots=True)
class View:
    game: FaceUp
    seat: int | None  # A spectator has none.
    hand: list[Card]
    code: str = ""
    phase: Phase = "playing"
    host: int = 0
    sitters: list[Sitter | None] = field(default_factory=list)
    options: TableOptions = field(default_factory=TableOptions)
    lesson: bool = False
    daily: str | None = None  # The date of the daily challenge that is played here.
    game_number: int | None = None
    deal: events.Deal | None = None
    commitment: str | None = None  # This commits the server to the next deal.
    status: events.Status = _QUIET
    history: list[list[int]] = field(default_factory=list)
    turn: events.Turn | None = None
    round_over: events.RoundOver | None = None
    game_over: events.GameOver | None = None
    hostless: bool = False
    tournament: str | None = None  # The table is part of the tournament with this code.
    tonight: list[events.Score] = field(default_factory=list)
    made_for: dict[int, str] = field(default_factory=dict)  # Why a bot made a person's nth move.

    @classmethod
    def of(cls, table: events.Table) -> "View":
        """Build a view from a snapshot.

        Raises InvalidGameData if that cannot be of a real table.
        """
        seats = [each and replace(each, name=clean(each.name)) for each in table.seats]
        view = cls(
            _face_up(table),
            table.seat,
            in_order(table.hand),
            code=clean(table.code),
            phase=table.phase,
            host=table.host,
            sitters=convert(seats, list[Sitter | None], from_attributes=True),
            options=options_shown_in(table),
            lesson=table.lesson,
            daily=table.daily and clean(table.daily),
            game_number=table.game,
            deal=table.deal,
            commitment=table.commitment,
            history=list(table.history),
            round_over=table.round_over,
            game_over=table.game_over,
            hostless=table.hostless,
            tournament=table.tournament and clean(table.tournament),
            tonight=[replace(each, name=clean(each.name)) for each in table.tonight],
            made_for={each.move: each.made_for for each in table.bot_moves},
        )
        view._expect_seats(table.host, table.dealer, table.seat or 0)
        view._expect_seats(*(each.claims or 0 for each in table.seats if each))
        view._expect_hand()
        view.apply(table.status or _QUIET)
        _expect(all(len(chips) == table.rules.players for chips in table.history), "history")
        for result in (table.round_over, table.game_over):
            if result:
                view._expect_result(result)
        _expect((table.phase == "over") == (table.game_over is not None), "phase")
        return view

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def playable(self) -> list[Card]:
        """The cards in this hand that fit now, whoever's turn it is."""
        return self.game.columns.playable(self.hand)

    @property
    def my_turn(self) -> bool:
        return self.turn is not None and self.turn.seat == self.seat

    @property
    def people_seated(self) -> int:
        return sum(not each.bot for each in self.sitters if each)

    @property
    def people_here(self) -> int:
        """How many people are at the table, with spectators and anyone whose seat is held."""
        return self.people_seated + len(self.status.spectators)

    @property
    def hosting(self) -> bool:
        return self.seat == self.host and not self.hostless

    @property
    def awaited(self) -> list[int]:
        """The seats of the people who are present, and have yet to be ready for the next game."""
        if self.phase == "playing" or self.hostless:
            return []
        sit_out = [each.replaces for each in self.status.spectators]
        return [
            seat
            for seat, each in enumerate(self.sitters)
            if each
            and not (each.bot or each.script or each.ready or seat in sit_out or each.away)
            and seat not in self.status.offline
        ]

    @property
    def open_seats(self) -> list[int]:
        """The seats that a `join` can have, at once or at the next deal."""
        uses = [self._use_of(seat) for seat in range(len(self.sitters))]
        promised = {each.seat for each in self.status.spectators}
        fixed = bool(self.tournament or self.daily) or (self.lesson and self.phase != "waiting")
        return open_seats(uses, self.phase, promised, fixed=fixed)

    def _use_of(self, seat: int) -> Use:
        sitter = self.sitters[seat]
        if sitter is None:
            return "empty"
        if sitter.bot:
            return "bot"
        return "held" if sitter.script or seat in self.status.offline else "present"

    @property
    def crowded(self) -> bool:
        """Whether more people are here than there are seats, and nothing is arranged for them."""
        watching = sum(not each.script for each in self.status.spectators)
        arranged = self.options.take_turns or self.tournament or self.lesson
        return not arranged and self.people_seated + watching > self.rules.players

    @property
    def away(self) -> bool:
        sitter = None if self.seat is None else self.sitters[self.seat]
        return sitter is not None and sitter.away

    def for_bot(self) -> BotView:
        assert self.seat is not None
        return BotView.of(self.game, self.seat, self.hand)

    def name(self, seat: int) -> str:
        sitter = self.sitters[seat]
        return sitter.name if sitter else ""

    def apply(self, event: Event) -> None:
        """Fold in one message. After InvalidGameData, the view is of no more use."""
        match event:
            case events.Turn():
                self._expect_turn(event.seat)
                self.turn = event
            case events.Played():
                self._move(event.seat, event.card, event.made_for)
            case events.Passed():
                self._move(event.seat, None, event.made_for)
                _expect(self.game.moves[-1].paid == event.paid, "payment")
            case events.Dealt():
                self._deal(event)
            case events.RoundOver():
                _expect(self.round_over is None, "second result")
                self._expect_result(event)
                self.round_over = event
                self.history.append(event.chips)
            case events.Revealed() if self.deal:
                _expect(not self.game.in_play, "secret")
                self.deal = replace(self.deal, secret=event.secret)
            case events.GameOver():
                self._expect_result(event)
                self.game_over = event
                self.phase = "over"
                self.turn = None
            case events.Status():
                self._expect_seats(*event.offline, *(each.seat or 0 for each in event.spectators))
                self._expect_seats(*(each.claims or 0 for each in event.spectators))
                self._expect_seats(*(each.replaces or 0 for each in event.spectators))
                self.status = event

    def _deal(self, dealt: events.Dealt) -> None:
        game = self.game
        _expect(self.phase == "playing", "deal")
        # A game's first deal comes twice: in the `table` that starts it, and as `dealt`.
        if dealt.round != game.round or game.moves:
            _expect(not game.in_play and not game.over, "deal")
            game.deal()
            self.made_for = {}
        claimed = dealt.round, dealt.dealer, dealt.chips, dealt.pot
        _expect(claimed == (game.round, game.dealer, game.chips, game.pot), "deal")
        self.hand = in_order(dealt.hand)
        self.round_over = None
        self.turn = None
        self.deal = dealt.deal
        self.commitment = dealt.commitment
        self._expect_hand()

    def _move(self, seat: int, card: Card | None, made_for: str | None) -> None:
        self._expect_turn(seat)
        _expect(card in self.game.columns.fits if card else self.game.moves, "move")
        _expect(self.game.cards[seat] > 0, "move")
        if card is not None:
            _expect((card in self.hand) == (seat == self.seat), "card")
            if seat == self.seat:
                self.hand.remove(card)
        if made_for:
            self.made_for[len(self.game.moves)] = made_for
        self.game.move(seat, card)
        self.turn = None

    def _expect_turn(self, seat: int) -> None:
        self._expect_seats(seat)
        playing = self.phase == "playing" and self.game.in_play
        _expect(playing and self.game.to_move in (None, seat), "turn")

    def _expect_seats(self, *seats: int) -> None:
        _expect(all(seat < self.rules.players for seat in seats), "seat")

    def _expect_hand(self) -> None:
        held = 0 if self.seat is None else self.game.cards[self.seat]
        possible = set(deck_of(self.rules.deck)) - self.game.columns.down
        _expect(len(self.hand) == len(possible.intersection(self.hand)) == held, "hand")

    def _expect_result(self, result: events.RoundOver | events.GameOver) -> None:
        game = self.game
        _expect(result.chips == game.chips, "chips")
        if isinstance(result, events.RoundOver):
            _expect(result.winner == game.round_winner, "winner")
            _expect([len(hand) for hand in result.hands] == game.cards, "hands")
        else:
            _expect(game.over and result.winners == game.leaders, "winners")
            _expect(len(result.names) in (0, self.rules.players), "names")
            if summary := result.summary:
                _expect(len(summary.seats) == self.rules.players, "story")
                self._expect_seats(summary.best or 0)


def _face_up(table: events.Table) -> FaceUp:
    players = table.rules.players
    _expect(len(table.seats) == players, "seats")
    _expect(table.phase == "waiting" or None not in table.seats, "empty seat")
    _expect(all(move.seat < players for move in table.moves), "seat")
    chips = [each.chips if each else table.rules.chips for each in table.seats]
    cards = [each.cards if each else 0 for each in table.seats]
    try:
        return FaceUp(
            table.rules, chips, table.dealer, table.round, table.pot, cards, list(table.moves)
        )
    except KeyError:
        raise InvalidGameData("impossible move") from None


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise InvalidGameData(f"impossible {what}")


def open_seats(
    seats: Sequence[Use], phase: Phase, promised: Collection[int | None], *, fixed: bool
) -> list[int]:
    """Return the seats that can be had: at once outside a game, and otherwise at the next deal.

    `promised` holds those that others already wait for. The seats are `fixed` in a tournament,
    and in a lesson that has begun. The server decides by this, and a client offers by it.
    """
    if fixed:
        return []
    bots = [number for number, use in enumerate(seats) if use == "bot"]
    if phase != "waiting":
        return [number for number in bots if number not in promised]
    empty = [number for number, use in enumerate(seats) if use == "empty"]
    if empty or "present" in seats:
        return empty
    return bots  # Nobody is there to remove a bot, so it makes way.
