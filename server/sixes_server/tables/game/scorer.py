"""Keeping one game's rows of the ledger, as people come and go and as it ends."""

from typing import Any

from msgspec import Struct, structs

from sixes_protocol import events
from sixes_protocol.events import Move
from sixes_protocol.values import COUNTED, Part
from sixes_server.bots.accuracy import Accuracy
from sixes_server.engine.game import Game
from sixes_server.players.players import Player
from sixes_server.results import ledger
from sixes_server.results.ledger import Score
from sixes_server.store.outbox import as_json
from sixes_server.tables.context import Context
from sixes_server.tables.game import game_rows
from sixes_server.tables.game.tally import Tally
from sixes_server.tables.kinds import Kind

Audience = dict[Player, int | None]


class Stint(Struct, omit_defaults=True):
    """One person's time in a seat. If the seat is given to someone else, it goes on as theirs."""

    player: int
    first_round: int
    # Each holder has a row in the ledger. This has its number, and the cards that they have played.
    cards: dict[int, int] = {}
    has_moved: bool = False
    stand_in_cards: int = 0
    rounds_won: int = 0
    last_round: int | None = None  # They left in this round.

    def count(self, move: Move, *, by_bot: bool, wins: bool) -> None:
        """Count a move from this seat.

        A pass is no card, because a client makes one with nobody there.
        """
        self.rounds_won += wins
        self.has_moved |= not by_bot
        if move.card and by_bot:
            self.stand_in_cards += 1
        elif move.card:
            self.cards[max(self.cards)] += 1

    @property
    def own_cards(self) -> int:
        return sum(self.cards.values())

    @property
    def is_mostly_a_bots(self) -> bool:
        return self.stand_in_cards > self.own_cards

    @property
    def credited(self) -> int:
        """The row that the game counts for: its holder played most, or else came last."""
        return max(self.cards, key=lambda number: (self.cards[number], number))

    def part(self, so_far: Part) -> Part:
        """Return how they took part. `so_far` is that of someone who has played and stayed."""
        if so_far != "played" and self.last_round is None:
            return so_far
        if not self.has_moved:
            return "absent"
        if self.last_round is not None:
            return "left"
        return "stood_in" if self.is_mostly_a_bots else so_far


class Scorer(Struct, dict=True):
    evening: int  # It is the id of its table's first game.
    tally: Tally | None = None  # The lesson has none, and nor has a game with a result.
    stints: dict[int, Stint] = {}  # Each seat has that of the last person to sit in it.
    rows: int = 0  # The game has this many rows in the ledger, apart from its spectators'.
    counted: int = 0  # The stints have counted this many moves of the round.

    def attach(
        self, context: Context, code: str, kind: Kind, id: int, game: Game, history: list[list[int]]
    ) -> None:
        self._context = context
        self._code = code
        self._kind = kind
        self._id = id
        self._face_up = game.face_up
        self._history = history
        self._spectators: set[int] = set()

    def _write(self, sql: str, **values: Any) -> None:
        tournament, _stage = self._kind.tournament_game
        about = self._code, ("results", self.evening), ("results", tournament or self.evening)
        self._context.outbox.write(sql, *about, game=self._id, **values)

    def _chips_before(self, round: int) -> list[int]:
        rules = self._face_up.rules
        return self._history[round - 2] if round > 1 else [rules.chips] * rules.players

    # Moves and rounds

    def count_move(self, *, by_bot: bool) -> None:
        """Count the next move of the round."""
        face_up = self._face_up
        move = face_up.moves[self.counted]
        self.counted += 1
        if stint := self.stints.get(move.seat):
            wins = self.counted == len(face_up.moves) and face_up.round_winner is not None
            stint.count(move, by_bot=by_bot, wins=wins)

    def end_round(self) -> None:
        """Charge those who left in this round to its end, so that leaving dodges no bad hand."""
        round = self._face_up.round
        self._tally_round()
        for seat, stint in self.stints.items():
            if stint.last_round == round:
                self._score_at_once(seat)
        self.counted = 0

    def _tally_round(self) -> None:
        """Tally any round that has ended. That waits for a change, when the table is stored."""
        if self.tally:
            self.tally.count_round(self._chips_before(self._face_up.round))

    # Coming and going

    def take_attendance(self, present: Audience) -> None:
        if not self._kind.is_recorded:
            return
        round = self._face_up.round
        seated = {seat: player.record for player, seat in present.items() if seat is not None}
        for seat, stint in self.stints.items():
            if stint.last_round is None and seated.get(seat) != stint.player:
                stint.last_round = round
                self._score_at_once(seat)
        for seat, player in seated.items():
            if seat not in self.stints or self.stints[seat].last_round is not None:
                self._sit(seat, player)
        watching = {player.record for player, seat in present.items() if seat is None}
        for player in watching - self._spectators:
            self._write(game_rows.WATCH, player=player, part="watched", round=round)
        self._spectators = watching

    def _sit(self, seat: int, player: int) -> None:
        """Begin a stint. Someone who comes back to the seat that they left goes on with theirs."""
        stint = self.stints.get(seat)
        if stint and stint.player == player:
            stint.last_round = None
            self._score_at_once(seat)
            return
        self.stints[seat] = Stint(player, self._face_up.round)
        self.give(seat, player)
        self._tally_round()
        if self.tally:
            self.tally.note_newcomer(seat)

    def give(self, seat: int, player: int) -> None:
        """Give a seat's stint to a new holder, with a row of their own."""
        stint = self.stints[seat]
        self.rows += 1
        stint.player = player
        stint.cards[self.rows] = 0
        tournament, stage = self._kind.tournament_game
        place = {"evening": self.evening, "tournament": tournament, "stage": stage}
        row = {"number": self.rows, "player": player, "seat": seat, "round": stint.first_round}
        self._write(game_rows.SIT, **place, **row)

    def discard(self, seat: int) -> None:
        """End a stint that counts for nothing, because its player has been given another seat."""
        stint = self.stints.pop(seat)
        stint.last_round = self._face_up.round
        self._write_rows(stint, Score("shared"), Accuracy())

    # Scores

    def _score_at_once(self, seat: int) -> None:
        self._tally_round()
        self._score(seat, "playing")
        self._write(game_rows.RECOUNT)
        self._context.recount(self._code)

    def _score(self, seat: int, so_far: Part) -> Score:
        stint = self.stints[seat]
        stacks = self._face_up.chips
        gain = stacks[seat] - self._chips_before(stint.first_round)[seat]
        score = ledger.score(stint.part(so_far), seat, stacks, gain, stint.rounds_won)
        own = (each.own_cards for each in self.stints.values() if each.player == stint.player)
        if so_far == "played" and max(own) > stint.own_cards:
            score = Score("shared")  # Changing to a winning seat does not undo leaving another.
        is_judged = score.part in COUNTED
        accuracy = self.tally.accuracy(seat) if self.tally and is_judged else Accuracy()
        self._write_rows(stint, score, accuracy)
        return score

    def _write_rows(self, stint: Stint, score: Score, accuracy: Accuracy) -> None:
        for number in stint.cards:
            is_credited = number == stint.credited or score.part == "playing"
            self._write(
                game_rows.SCORE,
                number=number,
                last_round=stint.last_round,
                cards=stint.own_cards,
                **(score if is_credited else Score("shared"))._asdict(),
                **structs.asdict(accuracy if is_credited else Accuracy()),
            )

    def close(self, so_far: Part) -> dict[int, Score]:
        """Score the game, and return the score of each seat that a person is still in."""
        self.end_round()
        seats = [seat for seat, stint in self.stints.items() if stint.last_round is None]
        scores = {seat: self._score(seat, so_far) for seat in seats}
        self._write(game_rows.RECOUNT)
        if self.rows != len(seats):  # Only the ledger can say which rows count, and for whom.
            self._context.recount(self._code)
        return scores

    def summary(self, scores: dict[int, Score]) -> events.GameSummary | None:
        if self.tally is None:
            return None
        summary = self.tally.summary(sorted(scores))
        for seat, score in scores.items():
            stint = self.stints[seat]
            figures = {"part": score.part, "chips": score.chips, "stood_in": stint.is_mostly_a_bots}
            summary.seats[seat] = structs.replace(summary.seats[seat], **figures)
        return summary

    def challenge(self) -> events.Challenge | None:
        """Store and return the result of a game that is a challenge."""
        if not (self.tally and self.tally.marks is not None):
            return None
        ((seat, stint),) = self.stints.items()
        chips = self._face_up.chips[seat] - self._face_up.rules.chips
        challenge = self._kind.result(self._id, chips, self.tally.accuracy(seat), self.tally.marks)
        self._write(game_rows.CHALLENGE, player=stint.player, challenge=as_json(challenge))
        return challenge
