"""Stepping through a finished round with every hand face up."""

from sixes_client.core import boards, scenes, words
from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol import events
from sixes_protocol.audit import step_through
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.saved_game import SavedGame


class Review:
    """Step 0 is the deal; step n shows the table after move n."""

    def __init__(self, told: events.Review, saved: SavedGame | None = None) -> None:
        """Raises InvalidGameData. With `saved`, the other rounds need no server."""
        if len(told.names) != told.rules.players or (told.seat or 0) >= told.rules.players:
            raise InvalidGameData("impossible seats")
        self.game, self.round, self.rounds = told.game, told.round.number, told.rounds
        self.saved, self.at = saved, 0
        self._told, self._names = told, [words.past_name(name) for name in told.names]
        self._steps: list[tuple[scenes.Board, list[scenes.OpenHand]]] = []
        dealt_chips: list[int] = []
        for views in step_through(told.rules, told.round):
            game, hands = views[0].game, [view.hand for view in views]
            dealt_chips = dealt_chips or list(game.chips)
            shown = boards.open_hands(game, self._names, hands, dealt_chips)
            self._steps.append((boards.board(game), shown))
        self._moves = game.moves
        for each in told.judgements:
            if each.move >= len(self._moves) or self._moves[each.move].card not in each.worths:
                raise InvalidGameData("impossible judgement")
        self._worths = {each.move + 1: each.worths for each in told.judgements}
        self._mistakes = [
            step for step in sorted(self._worths) if self._lost(step) >= (told.noise or 1e9)
        ]

    @classmethod
    def of_file(cls, saved: SavedGame, round: int = 1) -> "Review":
        rounds = saved.rounds
        told = events.Review(
            0, saved.rules, saved.names, len(rounds), rounds[round - 1], None, [], None
        )
        return cls(told, saved)

    def step(self, moves: int) -> int:
        """Returns the round to show: a step on from the last move leads to the next."""
        last = len(self._moves)
        if self.at == last and moves == 1:
            return self.round + 1
        if self.at == 0 and moves == -1:
            return self.round - 1
        self.at = max(0, min(last, self.at + moves))
        return self.round

    def next_mistake(self) -> int:
        """Returns the round to show."""
        later = [step for step in self._mistakes if step > self.at]
        if not later and self.round < self.rounds:
            return self.round + 1
        self.at = later[0] if later else len(self._moves)
        return self.round

    def scene(self) -> scenes.Review:
        values = {"round": self.round, "rounds": self.rounds, "moves": len(self._moves)}
        title = _("Round {round}/{rounds}, move {move}/{moves}", move=self.at, **values)
        moves = [self._move(step) for step in range(1, len(self._steps))]
        return scenes.Review(
            title, *self._steps[self.at], self._commentary(), moves, self.at, self._told.seat
        )

    def _move(self, step: int) -> scenes.PastMove:
        move = self._moves[step - 1]
        name, mine = self._names[move.seat], move.seat == self._told.seat
        made_for = next((it.made_for for it in self._told.bot_moves if it.move == step - 1), None)
        text = words.move(move, name, mine, made_for)
        return scenes.PastMove(text, "" if mine else name, step in self._mistakes)

    def _commentary(self) -> str:
        if self.at == 0:
            return self._summary()
        said = f"{self._move(self.at).text}."
        if winner := next((hand for hand in self._steps[self.at][1] if hand.won), None):
            return said + " " + _("{name} takes the pot.", name=winner.name)
        if self.at not in self._worths:
            return said
        worths = self._worths[self.at]
        best = mark(max(worths, key=worths.__getitem__))
        if self.at in self._mistakes:
            verdict = _(
                "On what you knew, the {card} was better by about {worth} in chips.",
                card=best,
                worth=phrases.decimal(round(self._lost(self.at), 1)),
            )
        elif self._lost(self.at):
            verdict = _("A fair choice: too close to call against the {card}.", card=best)
        else:
            verdict = _("The best card, on what you knew.")
        return f"{said} {verdict}"

    def _summary(self) -> str:
        told = self._told
        dealt = _("Round {n}, dealt by {name}", n=self.round, name=self._names[told.round.dealer])
        if told.seat is None:
            return f"{dealt}."
        if told.noise is None:
            return f"{dealt}. " + _("Choices are not judged under these house rules.")
        choices = _n("You made {n} real choice.", "You made {n} real choices.", len(self._worths))
        if not self._mistakes:
            return f"{dealt}. {choices} " + _("No mistakes.")
        return f"{dealt}. {choices} " + _n(
            "{n} cost you chips.", "{n} cost you chips.", len(self._mistakes)
        )

    def _lost(self, step: int) -> float:
        worths = self._worths[step]
        return max(worths.values()) - worths[self._moves[step - 1].card or ""]
