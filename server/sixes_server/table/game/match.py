"""One game at a table: the engine, with each deal, move and player recorded."""

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Refusal
from sixes_protocol.fair_deal import commitment_to, shuffled
from sixes_protocol.options import Level
from sixes_server.bots.levels import LEVELS, steadiest
from sixes_server.engine.game import Game, Outcome
from sixes_server.engine.replaying import deal_next, replay
from sixes_server.players import Player
from sixes_server.store import facts
from sixes_server.table.context import Context
from sixes_server.table.game import lesson
from sixes_server.table.game.tally import Tally

Audience = dict[Player, int | None]


class Match:
    _dealt: facts.RoundDealt

    def __init__(self, context: Context, setup: facts.Setup, id: int, game: Game) -> None:
        self._context = context
        self._outbox = context.outbox
        self._lesson = setup.lesson
        self._daily = setup.daily
        self._present: Audience = {}
        self.id = id
        self.game = game
        self.history: list[list[int]] = []  # It has everyone's chips after each round.
        self.made_for: dict[int, events.MadeFor] = {}  # This round's moves that were a person's.
        self.result: events.GameOver | None = None
        self.tally: Tally | None = None  # The lesson has none, and nor has a game with a result.

    @classmethod
    def begin(cls, context: Context, code: str, setup: facts.Setup, dealer: int) -> "Match":
        match = cls(context, setup, next(context.ids), Game(setup.rules, dealer))
        if not setup.lesson:
            match.tally = Tally.begin(match.game, keeps_marks=setup.daily is not None)
        context.outbox.record(facts.GameBegun(match.id, code, setup.rules, setup.private))
        return match

    @classmethod
    def restore(
        cls, context: Context, table: facts.TableSet, saved: facts.GameSoFar, present: Audience
    ) -> "Match":
        """Take a stored game up again. Raises ValueError if it is not a possible game."""
        setup = table.setup
        game = replay(setup.rules, saved.dealt.deal, saved.moves)
        match = cls(context, setup, saved.dealt.game, game)
        match._dealt = saved.dealt
        match.history = saved.history
        match.result = saved.result
        match.made_for = saved.made_for
        match._present = {} if setup.lesson or saved.result else present
        if round_over := game.round_over():
            match.history.append(round_over.chips)
        if table.tally and not saved.result:
            match.tally = Tally(game, table.tally)
            if table.tally.rounds < game.face_up.round:
                match.tally.by_people = saved.by_people
        return match

    def deal(self, secret: str, contributions: list[str | None], turn: int) -> None:
        self._count_round()
        self.made_for = {}
        rules = self.game.face_up.rules
        if self._daily:
            secret = self._daily.secrets[self.game.face_up.round]
        deck = lesson.DECK if self._lesson else shuffled(rules.deck, secret, contributions)
        deal = deal_next(self.game, secret, contributions, deck)
        self._dealt = facts.RoundDealt(next(self._context.ids), self.id, deal, turn)
        self._outbox.record(self._dealt)

    def proof(self) -> events.Deal | None:
        """Return what lets a client check this round's deal.

        The secret stays out until the round has ended.
        """
        if self._lesson or self._daily:
            return None
        deal = self._dealt.deal
        secret = None if self.game.in_play else deal.secret
        return events.Deal(commitment_to(deal.secret), deal.contributions, secret)

    def chips_before(self, round: int) -> list[int]:
        rules = self.game.face_up.rules
        return self.history[round - 2] if round > 1 else [rules.chips] * rules.players

    def bot_move(self, level: Level) -> Card | None:
        if not self.game.playable():
            return None
        view = self.game.view(self.game.seat)
        if self._lesson or self._daily:
            return steadiest(view)
        return LEVELS[level](view, self._context.randomness.for_bots)

    def move(
        self, card: Card | None, by_bot: bool, made_for: events.MadeFor | None, next_turn: int
    ) -> Outcome | Refusal:
        outcome = self.game.move(card)
        if isinstance(outcome, Refusal):
            return outcome
        self._context.moves_made += 1
        self._outbox.record(facts.MoveMade(self._dealt.round, card, by_bot, next_turn, made_for))
        if made_for:
            self.made_for[len(self.game.face_up.moves) - 1] = made_for
        if self.tally and not by_bot:
            self.tally.by_people.add(len(self.game.face_up.moves) - 1)
        if round_over := outcome.round_over:
            self.history.append(round_over.chips)
            for player, seat in self._present.items():
                if seat == round_over.winner:
                    self._outbox.record(facts.RoundWon(self.id, player.id))
        return outcome

    def take_attendance(self, present: Audience) -> None:
        if self._lesson or present == self._present:
            return
        self._count_round()
        round = self.game.face_up.round
        for player, seat in self._present.items():
            if seat is not None and present.get(player) != seat:
                self._outbox.record(facts.SeatLeft(self.id, player.id, round))
                self._record_choices(player, seat)
        for player, seat in present.items() - self._present.items():
            self._outbox.record(facts.Attended(self.id, player.id, seat, round))
            if self.tally and seat is not None:
                self.tally.note_newcomer(seat)
        self._present = present

    def substitute(self, holder: Player, newcomer: Player) -> None:
        """Count a seat's game for whoever has been given that seat, and so only once."""
        if holder in self._present:
            self._present[newcomer] = self._present.pop(holder)
            self._outbox.record(facts.SeatGiven(self.id, holder.id, newcomer.id))

    def finish(self, names: list[str]) -> events.GameOver:
        self._count_round()
        game = self.game.face_up
        seated = {player: seat for player, seat in self._present.items() if seat is not None}
        story = self.tally.story(sorted(seated.values())) if self.tally else None
        self.result = events.GameOver(
            game.leaders, list(game.chips), names, story, self._challenge()
        )
        for player, seat in seated.items():
            self._record_choices(player, seat)
        places = {player.id: game.place_of(seat) for player, seat in seated.items()}
        self._outbox.record(facts.GameClosed(self.id, self.result, places))
        self._present = {}
        self.tally = None
        return self.result

    def _challenge(self) -> events.Challenge | None:
        if not (self._daily and self.tally):
            return None
        game = self.game.face_up
        accuracy = self.tally.accuracy(0)
        return events.Challenge(
            date=self._daily.date,
            choices=accuracy.choices,
            good=accuracy.good,
            chips=game.chips[0] - game.rules.chips,
            par=self._daily.par,
            marks=self.tally.marks or [],
            again=self._daily.again,
            game=self.id,
        )

    def _count_round(self) -> None:
        """Count the round that has ended.

        That waits for the table's next save, since the tally is stored with the table.
        """
        if self.tally:
            self.tally.count_round(self.chips_before(self.game.face_up.round), self.made_for)

    def _record_choices(self, player: Player, seat: int) -> None:
        if self.tally and (accuracy := self.tally.accuracy(seat)).choices:
            self._outbox.record(facts.ChoicesJudged(self.id, player.id, accuracy))

    def abandon(self) -> None:
        if not self.result:
            self._outbox.record(facts.GameClosed(self.id, None))
