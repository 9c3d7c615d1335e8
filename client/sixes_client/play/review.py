"""Stepping through finished rounds with every hand face up."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

from sixes_client.language import _, _n
from sixes_client.play import words
from sixes_client.play.look import mark
from sixes_protocol import events
from sixes_protocol.audit import step_through
from sixes_protocol.cards import Card
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.face_up import FaceUp
from sixes_protocol.saved_game import SavedGame
from sixes_protocol.text import clean, clip

Show = Callable[[events.Review], None]


@dataclass(frozen=True)
class Step:
    game: FaceUp
    hands: list[list[Card]]


class Review:
    """Step 0 is the deal; step n shows the table after move n."""

    def __init__(self, first: events.Review, fetch: Callable[[int, Show], None]) -> None:
        self._fetch = fetch
        self._show(first)

    @classmethod
    def of_file(cls, saved: SavedGame) -> "Review":
        def round(number: int) -> events.Review:
            rounds = saved.rounds
            return events.Review(
                0, saved.rules, saved.names, len(rounds), rounds[number - 1], None, [], None
            )

        return cls(round(1), lambda number, show: show(round(number)))

    def _show(self, told: events.Review) -> None:
        """Raises InvalidGameData, and then stays as it was."""
        steps = [
            Step(deepcopy(views[0].game), [list(view.hand) for view in views])
            for views in step_through(told.rules, told.round)
        ]
        if len(told.names) != told.rules.players or (told.seat or 0) >= told.rules.players:
            raise InvalidGameData("impossible seats")
        moves = steps[-1].game.moves
        for each in told.judgements:
            if each.move >= len(moves) or moves[each.move].card not in each.worths:
                raise InvalidGameData("impossible judgement")
        self.steps, self.at = steps, 0
        self.names = [clean(name) for name in told.names]
        self.seat, self.round, self.rounds = told.seat, told.round.number, told.rounds
        self._noise = told.noise
        self._worths = {each.move + 1: each.worths for each in told.judgements}
        self.mistakes = [
            step for step in sorted(self._worths) if self._lost(step) >= (told.noise or 1e9)
        ]

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    def go(self, steps: int) -> None:
        if self.at == len(self.steps) - 1 and steps == 1:
            self.turn_to(self.round + 1)
        else:
            self.at = max(0, min(len(self.steps) - 1, self.at + steps))

    def turn_to(self, round: int) -> None:
        if 1 <= round <= self.rounds and round != self.round:
            self._fetch(round, self._show)

    def next_mistake(self) -> None:
        if later := [step for step in self.mistakes if step > self.at]:
            self.at = later[0]
        elif self.round < self.rounds:
            self.turn_to(self.round + 1)
        else:
            self.at = len(self.steps) - 1

    def title(self) -> str:
        values = {"round": self.round, "rounds": self.rounds, "moves": len(self.steps) - 1}
        return _("Round {round}/{rounds}, move {move}/{moves}", move=self.at, **values)

    def move_in_words(self, step: int, name_cells: int = 100) -> str:
        move = self.steps[step].game.moves[-1]
        name = clip(self.names[move.seat], name_cells).rstrip()
        return words.move(move, name, move.seat == self.seat)

    def commentary(self) -> str:
        if self.at == 0:
            return self._summary()
        said = f"{self.move_in_words(self.at)}."
        if (winner := self.step.game.round_winner) is not None:
            return said + " " + _("{name} takes the pot.", name=self.names[winner])
        if self.at not in self._worths:
            return said
        worths = self._worths[self.at]
        best = mark(max(worths, key=worths.__getitem__))
        if self.at in self.mistakes:
            worth = words.decimal(round(self._lost(self.at), 1))
            verdict = _(
                "On what you knew, the {card} was better by about {worth} in chips.",
                card=best,
                worth=worth,
            )
        elif self._lost(self.at):
            verdict = _("A fair choice: too close to call against the {card}.", card=best)
        else:
            verdict = _("The best card, on what you knew.")
        return f"{said} {verdict}"

    def _summary(self) -> str:
        dealt = _(
            "Round {n}, dealt by {name}", n=self.round, name=self.names[self.step.game.dealer]
        )
        if self.seat is None:
            return f"{dealt}."
        if self._noise is None:
            return f"{dealt}. " + _("Choices are not judged under these house rules.")
        choices = _n("You made {n} real choice.", "You made {n} real choices.", len(self._worths))
        if not self.mistakes:
            return f"{dealt}. {choices} " + _("No mistakes.")
        return f"{dealt}. {choices} " + _n(
            "{n} cost you chips.", "{n} cost you chips.", len(self.mistakes)
        )

    def _lost(self, step: int) -> float:
        worths = self._worths[step]
        return max(worths.values()) - worths[self.steps[step].game.moves[-1].card or ""]
