"""What each seat has won and paid in one game, and how well its person has chosen.

Choices are judged a few rounds at a time, or as soon as someone needs the result. That is cheaper
than a round at a time, and the end of a long game is still no more work than that of a short one.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.accuracy import Accuracy, best_of
from sixes_server.bots import advice
from sixes_server.engine.game import Game
from sixes_server.played_round import PlayedRound
from sixes_server.store.facts import SavedTally, SeatTally

_ROUNDS_A_BATCH = 6


class Tally:
    __slots__ = ("_game", "_rounds", "_seats", "_set_aside", "_unjudged", "by_people", "marks")

    def __init__(self, game: Game, saved: SavedTally) -> None:
        self._game = game
        self._rounds = saved.rounds
        self._seats = list(saved.seats)
        self._set_aside = set(saved.set_aside)
        self.by_people: set[int] = set()  # No bot made these moves of this round.
        self.marks = saved.marks
        self._unjudged = list(saved.unjudged)

    @classmethod
    def begin(cls, game: Game, *, keeps_marks: bool) -> "Tally":
        seats = [SeatTally()] * game.face_up.rules.players
        return cls(game, SavedTally(0, seats, [], marks=[] if keeps_marks else None))

    def saved(self) -> SavedTally:
        return SavedTally(
            self._rounds,
            list(self._seats),
            sorted(self._set_aside),
            self.marks,
            list(self._unjudged),
        )

    def accuracy(self, seat: int) -> Accuracy:
        self.judge()
        return self._seats[seat].accuracy

    def note_hint(self) -> None:
        """Leave the next move unjudged, since a hint has made it not its player's own."""
        self._set_aside.add(len(self._game.face_up.moves))

    def note_newcomer(self, seat: int) -> None:
        """Start a seat's record afresh, since its earlier choices were someone else's."""
        game = self._game
        self.judge()
        self._seats[seat] = replace(
            self._seats[seat], accuracy=Accuracy(), own_cards=0, stand_in_cards=0
        )
        if game.in_play:
            self._set_aside |= {n for n in self.by_people if game.face_up.moves[n].seat == seat}

    def count_round(self, chips_before: list[int], by_stand_ins: Iterable[int]) -> None:
        """Count the round, if it has ended and has yet to be counted."""
        game = self._game
        face_up = self._game.face_up
        if game.in_play or self._rounds == face_up.round:
            return
        for seat, (before, after) in enumerate(zip(chips_before, face_up.chips, strict=True)):
            old = self._seats[seat]
            wins = seat == face_up.round_winner
            paid = before - after
            if wins:  # The pot gave back what they had put in.
                passes = sum(move.paid for move in face_up.moves if move.seat == seat)
                paid = face_up.antes[seat] + passes
            won = after - before + paid
            self._seats[seat] = replace(
                old, pots=old.pots + wins, won=old.won + won, paid=old.paid + paid
            )
        self._count_cards(by_stand_ins)
        self._unjudged.append(PlayedRound.of(face_up, game.hands, self.by_people - self._set_aside))
        if len(self._unjudged) >= _ROUNDS_A_BATCH:
            self.judge()
        self._rounds = face_up.round
        self.by_people = set()
        self._set_aside = set()

    def _count_cards(self, by_stand_ins: Iterable[int]) -> None:
        """Count who played each seat's cards.

        Passes are left out, because a client makes them with nobody there.
        """
        moves = self._game.face_up.moves
        own = Counter(moves[number].seat for number in self.by_people if moves[number].card)
        others = Counter(moves[number].seat for number in by_stand_ins if moves[number].card)
        for seat in own.keys() | others.keys():
            old = self._seats[seat]
            self._seats[seat] = replace(
                old,
                own_cards=old.own_cards + own[seat],
                stand_in_cards=old.stand_in_cards + others[seat],
            )

    def judge(self) -> None:
        """Bring every seat's accuracy up to date with the rounds that have been counted."""
        for judged in advice.judge_rounds(self._game.face_up.rules, self._unjudged):
            for each in judged:
                old = self._seats[each.seat]
                self._seats[each.seat] = replace(old, accuracy=old.accuracy.after(each.grade()))
            if self.marks is not None:
                self.marks = [*self.marks, [not each.is_mistake for each in judged]]
        self._unjudged = []

    def story(self, people: list[int]) -> events.Story:
        """Return the game's figures. `people` lists the seats that people finished in."""
        self.judge()
        accuracies = {seat: self.accuracy(seat) for seat in people}
        seats = [_seat_story(each, seat in people) for seat, each in enumerate(self._seats)]
        best = best_of(accuracies)
        if isinstance(best, str):
            return events.Story(seats, no_best=best)
        return events.Story(seats, best)


def _seat_story(tally: SeatTally, is_person: bool) -> events.SeatStory:
    stood_in = is_person and tally.stand_in_cards > tally.own_cards
    story = events.SeatStory(tally.pots, tally.won, tally.paid, stood_in=stood_in)
    accuracy = tally.accuracy
    if not (is_person and accuracy.choices):
        return story
    story = replace(story, choices=accuracy.choices, loss=round(accuracy.mean, 3))
    if accuracy.graded < accuracy.choices:
        return story
    careful = round(accuracy.careful)
    careless = round(accuracy.careless)
    return replace(story, good=accuracy.good, careful=careful, careless=careless)
