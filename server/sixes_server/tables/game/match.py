"""One game at a table: the engine, with each deal, move and player stored as it comes."""

from typing import Any

from msgspec import Struct, structs

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Refusal
from sixes_protocol.fair_deal import commitment_to
from sixes_protocol.options import Level
from sixes_server.bots.levels import LEVELS, steadiest
from sixes_server.engine.game import Game, Outcome
from sixes_server.engine.replaying import deal_next, replay
from sixes_server.players.players import Player
from sixes_server.store.outbox import as_json
from sixes_server.tables.context import Context
from sixes_server.tables.game import game_rows
from sixes_server.tables.game.stored_rounds import GameSoFar, move_as_text
from sixes_server.tables.game.tally import SeatTally, Tally
from sixes_server.tables.kinds import Setup

Audience = dict[Player, int | None]


class Match(Struct, eq=False, dict=True):
    """Its fields are stored with its table. The rest is worked out from its rounds."""

    id: int
    tally: Tally | None = None  # The lesson has none, and nor has a game with a result.

    def _attach(self, context: Context, code: str, setup: Setup, game: Game) -> None:
        self._context = context
        self._code = code
        self._kind = setup.kind
        self._present: Audience = {}
        self.game = game
        self.history: list[list[int]] = []  # It has everyone's chips after each round.
        self.made_for: dict[int, events.MadeFor] = {}  # This round's moves that were a person's.
        self.result: events.GameOver | None = None

    @classmethod
    def begin(cls, context: Context, code: str, setup: Setup, dealer: int) -> "Match":
        match = cls(next(context.ids))
        match._attach(context, code, setup, Game(setup.rules, dealer))
        if setup.kind.is_recorded:
            marks: list[list[bool]] | None = [] if setup.kind.challenge_date else None
            match.tally = Tally([SeatTally()] * setup.rules.players, marks=marks)
            match.tally.attach(match.game, set())
        match._write(game_rows.BEGIN, code=code, rules=as_json(setup.rules), private=setup.private)
        return match

    def restore(
        self, context: Context, code: str, setup: Setup, saved: GameSoFar, present: Audience
    ) -> None:
        """Take a stored game up again. Raises ValueError if it is not a possible game."""
        round = saved.round
        self._attach(context, code, setup, replay(setup.rules, round.deal, round.moves))
        self._round_id = round.id
        self._deal = round.deal
        self.history = saved.history
        self.result = saved.result
        self.made_for = round.made_for
        if round_over := self.game.round_over():
            self.history.append(round_over.chips)
        if saved.result:
            self.tally = None
        elif setup.kind.is_recorded:
            self._present = present
        if self.tally:
            self.tally.attach(self.game, round.by_people)

    def _write(self, sql: str, **values: Any) -> None:
        self._context.outbox.write(sql, self._code, game=self.id, **values)

    def deal(self, secret: str, contributions: list[str | None], turn: int) -> None:
        self._count_round()
        self.made_for = {}
        face_up = self.game.face_up
        secret, deck = self._kind.shuffle(face_up.rules, face_up.round, secret, contributions)
        self._round_id = next(self._context.ids)
        self._deal = deal_next(self.game, secret, contributions, deck)
        self._write(
            game_rows.DEAL,
            round=self._round_id,
            number=self._deal.number,
            dealer=self._deal.dealer,
            chips=as_json(self._deal.chips),
            secret=secret,
            contributions=as_json(contributions),
            deck=" ".join(deck),
            turn=turn,
        )

    def proof(self) -> events.Deal | None:
        """Return what lets a client check this round's deal.

        The secret stays out until the round has ended.
        """
        if not self._kind.has_fair_deal:
            return None
        deal = self._deal
        secret = None if self.game.in_play else deal.secret
        return events.Deal(commitment_to(deal.secret), deal.contributions, secret)

    def chips_before(self, round: int) -> list[int]:
        rules = self.game.face_up.rules
        return self.history[round - 2] if round > 1 else [rules.chips] * rules.players

    def bot_move(self, level: Level) -> Card | None:
        if not self.game.playable():
            return None
        view = self.game.view(self.game.seat)
        if not self._kind.has_fair_deal:
            return steadiest(view)
        return LEVELS[level](view, self._context.randomness.for_bots)

    def move(
        self, card: Card | None, by_bot: bool, made_for: events.MadeFor | None, next_turn: int
    ) -> Outcome | Refusal:
        outcome = self.game.move(card)
        if isinstance(outcome, Refusal):
            return outcome
        self._context.moves_made += 1
        row = self._round_id, move_as_text(card, by_bot, made_for), next_turn
        self._context.outbox.write_row(game_rows.MOVES, self._code, row)
        if made_for:
            self.made_for[len(self.game.face_up.moves) - 1] = made_for
        if self.tally and not by_bot:
            self.tally.by_people.add(len(self.game.face_up.moves) - 1)
        if round_over := outcome.round_over:
            self.history.append(round_over.chips)
            for player, seat in self._present.items():
                if seat == round_over.winner:
                    self._write(game_rows.WIN_ROUND, player=player.id)
        return outcome

    def take_attendance(self, present: Audience) -> None:
        if not self._kind.is_recorded or present == self._present:
            return
        self._count_round()
        round = self.game.face_up.round
        for player, seat in self._present.items():
            if seat is not None and present.get(player) != seat:
                self._write(game_rows.LEAVE_SEAT, player=player.id, round=round)
                self._record_choices(player, seat)
        for player, seat in present.items() - self._present.items():
            self._write(game_rows.ATTEND, player=player.id, seat=seat, round=round)
            if self.tally and seat is not None:
                self.tally.note_newcomer(seat)
        self._present = present

    def substitute(self, holder: Player, newcomer: Player) -> None:
        """Count a seat's game for whoever has been given that seat, and so only once."""
        if holder in self._present:
            self._present[newcomer] = self._present.pop(holder)
            self._write(game_rows.GIVE_SEAT, player=holder.id, to=newcomer.id)

    def finish(self, names: list[str]) -> events.GameOver:
        self._count_round()
        game = self.game.face_up
        seated = {player: seat for player, seat in self._present.items() if seat is not None}
        summary = self.tally.summary(sorted(seated.values())) if self.tally else None
        challenge = self._finish_challenge(seated)
        self.result = events.GameOver(game.leaders, list(game.chips), names, summary, challenge)
        self._write(game_rows.CLOSE, result=as_json(self.result))
        for player, seat in seated.items():
            self._record_choices(player, seat)
            self._write(game_rows.PLACE, player=player.id, place=game.place_of(seat))
        if self._kind.counts:
            self._write(game_rows.COUNT)
        self._present = {}
        self.tally = None
        return self.result

    def _finish_challenge(self, seated: dict[Player, int]) -> events.Challenge | None:
        if not (self.tally and self.tally.marks is not None):
            return None
        ((player, seat),) = seated.items()
        chips = self.game.face_up.chips[seat] - self.game.face_up.rules.chips
        accuracy = self.tally.accuracy(seat)
        return self._kind.finish(self._write, self.id, player.id, chips, accuracy, self.tally.marks)

    def _count_round(self) -> None:
        """Count the round that has ended.

        That waits for the table's next save, since the tally is stored with the table.
        """
        if self.tally:
            self.tally.count_round(self.chips_before(self.game.face_up.round), self.made_for)

    def _record_choices(self, player: Player, seat: int) -> None:
        if self.tally and (accuracy := self.tally.accuracy(seat)).choices:
            self._write(game_rows.JUDGE, player=player.id, **structs.asdict(accuracy))

    def abandon(self) -> None:
        if not self.result:
            self._write(game_rows.CLOSE, result=None)
