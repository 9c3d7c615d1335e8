"""One game at a table: the engine, with each deal, move and player stored as it comes."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Refusal
from sixes_protocol.fair_deal import commitment_to
from sixes_protocol.options import Level
from sixes_server.bots.levels import LEVELS, steadiest
from sixes_server.engine.game import Game, Outcome, deal_next, replay
from sixes_server.players.players import Player
from sixes_server.results.ledger import Score
from sixes_server.store.outbox import as_json
from sixes_server.tables.context import Context
from sixes_server.tables.game import game_rows
from sixes_server.tables.game.scorer import Audience, Scorer
from sixes_server.tables.game.stored_rounds import GameSoFar, move_as_text
from sixes_server.tables.game.tally import SeatTally, Tally
from sixes_server.tables.kinds import Setup


class Match(Struct, eq=False, dict=True):
    """Its fields are stored with its table. The rest is worked out from its rounds."""

    id: int
    scorer: Scorer

    def _attach(self, context: Context, code: str, setup: Setup, game: Game) -> None:
        self._context = context
        self._code = code
        self._kind = setup.kind
        self.game = game
        self.history: list[list[int]] = []  # It has everyone's chips after each round.
        self.made_for: dict[int, events.MadeFor] = {}  # This round's moves that were a person's.
        self.result: events.GameOver | None = None
        self.scorer.attach(context, code, setup.kind, self.id, game, self.history)

    @classmethod
    def begin(cls, context: Context, code: str, setup: Setup, dealer: int, evening: int) -> "Match":
        id = next(context.ids)
        match = cls(id, Scorer(evening or id))
        match._attach(context, code, setup, Game(setup.rules, dealer))
        if setup.kind.is_recorded:
            marks: list[list[bool]] | None = [] if setup.kind.challenge_date else None
            match.scorer.tally = Tally([SeatTally()] * setup.rules.players, marks=marks)
            match.scorer.tally.attach(match.game, set())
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
        self.history += saved.history
        self.result = saved.result
        self.made_for = round.made_for
        if round_over := self.game.round_over():
            self.history.append(round_over.chips)
        if saved.result:
            return
        scorer = self.scorer
        if scorer.tally:
            scorer.tally.attach(self.game, round.by_people)
        while scorer.counted < len(round.moves):
            scorer.count_move(by_bot=scorer.counted in round.by_bots)
        for player, seat in present.items():
            if seat is not None and seat in scorer.stints:  # Their record may have a new id.
                scorer.stints[seat].player = player.record

    def _write(self, sql: str, **values: Any) -> None:
        self._context.outbox.write(sql, self._code, game=self.id, **values)

    def deal(self, secret: str, contributions: list[str | None], turn: int) -> None:
        self.scorer.end_round()
        self.made_for = {}
        face_up = self.game.face_up
        secret, deck = self._kind.shuffle(face_up.rules, face_up.round, secret, contributions)
        self._round_id = next(self._context.round_ids)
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
        number = len(self.game.face_up.moves) - 1
        tally = self.scorer.tally
        hinted = tally is not None and number in tally.set_aside
        row = self._round_id, move_as_text(card, by_bot, made_for, hinted), next_turn
        self._context.outbox.write_row(game_rows.MOVES, self._code, row)
        self.scorer.count_move(by_bot=by_bot)
        if made_for:
            self.made_for[number] = made_for
        if tally and not by_bot:
            tally.by_people.add(number)
        if outcome.round_over:
            self.history.append(outcome.round_over.chips)
        return outcome

    def finish(self, names: list[str], people: Iterable[Player]) -> dict[int, Score]:
        """Set the result, and return the score of each seat that a person has finished in."""
        scorer = self.scorer
        scores = scorer.close("played")
        game = self.game.face_up
        figures = scorer.summary(scores), scorer.challenge()
        self.result = events.GameOver(game.leaders, list(game.chips), names, *figures)
        scorer.tally = None
        if not self._kind.is_recorded:
            for player in people:
                self._write(game_rows.WATCH, player=player.record, part="lesson", round=1)
        self._write(game_rows.CLOSE, result=as_json(self.result))
        return scores

    def abandon(self, *, is_left: bool) -> None:
        """Close a game that has no result. It `is_left` if its last person has given it up."""
        if self.result:
            return
        if is_left:
            self.scorer.take_attendance({})
        self.scorer.close("unfinished")
        self._write(game_rows.CLOSE, result=None)
