"""What each seat has won and paid in one game, and how well its person has chosen.

Choices are judged a few rounds at a time, or as soon as someone needs the result. That is cheaper
than a round at a time, and the end of a long game is still no more work than that of a short one.
"""

from msgspec import Struct
from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.bots import advice
from sixes_server.bots.accuracy import Accuracy, best_of
from sixes_server.bots.played_round import PlayedRound
from sixes_server.engine.game import Game

_ROUNDS_A_BATCH = 6


class SeatTally(Struct, frozen=True, array_like=True):
    pots: int = 0
    won: int = 0
    paid: int = 0
    accuracy: Accuracy = Accuracy()  # It is that of the seat's person, since they sat down.


class Tally(Struct, eq=False, dict=True):
    seats: list[SeatTally]
    rounds: int = 0  # This many rounds have been counted.
    set_aside: set[int] = set()  # These moves of the round in play are not to be judged.
    marks: list[list[bool]] | None = None  # They are kept only in a daily challenge.
    unjudged: list[PlayedRound] = []

    def attach(self, game: Game, by_people: set[int]) -> None:
        self._game = game
        # No bot made these moves of the round that has yet to be counted.
        self.by_people = by_people if self.rounds < game.face_up.round else set()

    def accuracy(self, seat: int) -> Accuracy:
        self.judge()
        return self.seats[seat].accuracy

    def note_hint(self) -> None:
        """Leave the next move unjudged, since a hint has made it not its player's own."""
        self.set_aside.add(len(self._game.face_up.moves))

    def note_newcomer(self, seat: int) -> None:
        """Start a seat's record afresh, since its earlier choices were someone else's."""
        game = self._game
        self.judge()
        self.seats[seat] = replace(self.seats[seat], accuracy=Accuracy())
        if game.in_play:
            self.set_aside |= {n for n in self.by_people if game.face_up.moves[n].seat == seat}

    def count_round(self, chips_before: list[int]) -> None:
        """Count the round, if it has ended and has yet to be counted."""
        game = self._game
        face_up = self._game.face_up
        if game.in_play or self.rounds == face_up.round:
            return
        for seat, (before, after) in enumerate(zip(chips_before, face_up.chips, strict=True)):
            old = self.seats[seat]
            wins = seat == face_up.round_winner
            paid = before - after
            if wins:  # The pot gave back what they had put in.
                passes = sum(move.paid for move in face_up.moves if move.seat == seat)
                paid = face_up.antes[seat] + passes
            won = after - before + paid
            self.seats[seat] = replace(
                old, pots=old.pots + wins, won=old.won + won, paid=old.paid + paid
            )
        self.unjudged.append(PlayedRound.of(face_up, game.hands, self.by_people - self.set_aside))
        if len(self.unjudged) >= _ROUNDS_A_BATCH:
            self.judge()
        self.rounds = face_up.round
        self.by_people = set()
        self.set_aside = set()

    def judge(self) -> None:
        """Bring every seat's accuracy up to date with the rounds that have been counted."""
        for judged in advice.judge_rounds(self._game.face_up.rules, self.unjudged):
            for each in judged:
                old = self.seats[each.seat]
                self.seats[each.seat] = replace(old, accuracy=old.accuracy + each.grade())
            if self.marks is not None:
                self.marks = [*self.marks, [not each.is_mistake for each in judged]]
        self.unjudged = []

    def summary(self, people: list[int]) -> events.GameSummary:
        """Return the game's figures. `people` lists the seats that people finished in."""
        self.judge()
        accuracies = {seat: self.accuracy(seat) for seat in people}
        seats = [_seat_summary(each, seat in people) for seat, each in enumerate(self.seats)]
        best = best_of(accuracies)
        if isinstance(best, str):
            return events.GameSummary(seats, no_best=best)
        return events.GameSummary(seats, best)


def _seat_summary(tally: SeatTally, is_person: bool) -> events.SeatSummary:
    summary = events.SeatSummary(tally.pots, tally.won, tally.paid)
    accuracy = tally.accuracy
    if not (is_person and accuracy.choices):
        return summary
    summary = replace(summary, choices=accuracy.choices, loss=round(accuracy.mean, 3))
    if accuracy.graded < accuracy.choices:
        return summary
    careful = round(accuracy.careful)
    careless = round(accuracy.careless)
    return replace(summary, good=accuracy.good, careful=careful, careless=careless)
