"""Stepping through a finished round with every hand face up."""

from sixes_client.core import boards, reasons, scenes, words
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.text.notation import mark
from sixes_protocol import events
from sixes_protocol.audit import step_through
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.saved_game import SavedGame


class Review:
    """Step 0 is the deal; step n shows the table after move n."""

    def __init__(self, event: events.Review, saved: SavedGame | None = None) -> None:
        """Replay a round. Raises InvalidGameData. With `saved`, the other rounds need no server."""
        if len(event.names) != event.rules.players or (event.seat or 0) >= event.rules.players:
            raise InvalidGameData("impossible seats")
        self.game = event.game
        self.round = event.round.number
        self.rounds = event.rounds
        self.saved = saved
        self.at = 0
        self._event = event
        self._names = [words.past_name(name) for name in event.names]
        self._steps: list[tuple[scenes.Board, list[scenes.OpenHand]]] = []
        dealt_chips: list[int] = []
        for views in step_through(event.rules, event.round):
            game = views[0].game
            hands = [view.hand for view in views]
            dealt_chips = dealt_chips or list(game.chips)
            shown = boards.open_hands(game, self._names, hands, dealt_chips)
            self._steps.append((boards.board(game), shown))
        self._moves = game.moves
        for each in event.judgements:
            if each.move >= len(self._moves) or self._moves[each.move].card not in each.worths:
                raise InvalidGameData("impossible judgement")
            if not each.worths.keys() <= set(self._hand_before(each.move + 1)):
                raise InvalidGameData("impossible judgement")
        self._judged = {each.move + 1: each for each in event.judgements}
        self._repeats = {move + 1: each for each in event.judgements for move in each.repeats}
        self._mistakes = [step for step, each in sorted(self._judged.items()) if each.cost]
        self._asked: set[tuple[int, int]] = set()  # Each is a round and a step.
        self._mistakes_in = event.mistakes_in or []
        self._opening = -1, ""  # The step at which the review opened, and what it says there.
        self._seeks_mistake = False

    @classmethod
    def of_file(cls, saved: SavedGame, round: int = 1) -> "Review":
        rounds = saved.rounds
        event = events.Review(
            0, saved.rules, saved.names, len(rounds), rounds[round - 1], None, [], None
        )
        return cls(event, saved)

    def open_on_costliest(self, *, of_game: bool) -> None:
        """Go to the player's worst mistake, or say that there was none."""
        if self._mistakes:
            self.at = max(self._mistakes, key=lambda step: self._judged[step].cost)
            said = _("Your costliest choice of the game.")
            self._opening = self.at, said if of_game else _("Your costliest choice of the round.")
        elif of_game and self._event.mistakes_in is not None:
            self._opening = 0, _("You made no mistake in this game.")

    def follow(self, before: "Review") -> None:
        """Take over from the review of another round of the same game."""
        self._asked = before._asked
        if before._seeks_mistake and self._mistakes:
            self.at = self._mistakes[0]

    @property
    def opening(self) -> str:
        step, said = self._opening
        return said if step == self.at else ""

    @property
    def is_unasked(self) -> bool:
        """Whether the move shown is a mistake whose answer is still to be kept back."""
        is_open = self.at in self._mistakes and not self._judged[self.at].solved
        return is_open and (self.round, self.at) not in self._asked

    @property
    def has_other_mistakes(self) -> bool:
        return len(self._mistakes) > 1 or any(each != self.round for each in self._mistakes_in)

    def ask(self) -> events.Position | None:
        """Return the choice that the last move shown was, if it was the player's."""
        event = self._event
        if event.seat is None or event.noise is None or self.at not in self._judged:
            return None
        self._asked.add((self.round, self.at))
        return events.Position(
            rules=event.rules,
            seat=event.seat,
            dealer=event.round.dealer,
            hand=self._hand_before(self.at),
            moves=self._moves[: self.at - 1],
            chips=event.round.chips_before,
            names=event.names,
            worths=self._judged[self.at].worths,
            noise=event.noise,
            mistake=events.PastChoice(self.game, self.round, self.at - 1),
            played=self._moves[self.at - 1].card,
        )

    def _hand_before(self, step: int) -> list[str]:
        _board, hands = self._steps[step - 1]
        return hands[self._moves[step - 1].seat].cards

    def step(self, moves: int) -> int:
        """Step through the moves, and return the round to show.

        A step on from the last move leads to the next round.
        """
        last = len(self._moves)
        self._seeks_mistake = False
        if self.at == last and moves == 1:
            return self.round + 1
        if self.at == 0 and moves == -1:
            return self.round - 1
        self.at = max(0, min(last, self.at + moves))
        return self.round

    def next_mistake(self) -> int | None:
        """Return the round to show, or None if there is no mistake to go to."""
        self._seeks_mistake = True
        if later := [step for step in self._mistakes if step > self.at]:
            self.at = later[0]
            return self.round
        # The review opened in the middle of the game, so the first mistake follows the last.
        rounds = sorted(self._mistakes_in, key=lambda round: round <= self.round)
        if rounds != [self.round]:
            return rounds[0] if rounds else None
        if self._mistakes in ([], [self.at]):
            return None
        self.at = self._mistakes[0]
        return self.round

    def scene(self) -> scenes.Review:
        values = {"round": self.round, "rounds": self.rounds, "moves": len(self._moves)}
        title = _("Round {round}/{rounds}, move {move}/{moves}", move=self.at, **values)
        moves = [self._move(step) for step in range(1, len(self._steps))]
        board, hands = self._steps[self.at]
        return scenes.Review(
            title=title,
            board=board,
            hands=hands,
            commentary=self._commentary(),
            moves=moves,
            made=self.at,
            you=self._event.seat,
            has_mistakes=bool(self._mistakes_in),
            can_try_again=self.at in self._mistakes,
        )

    def _move(self, step: int) -> scenes.PastMove:
        move = self._moves[step - 1]
        name = self._names[move.seat]
        mine = move.seat == self._event.seat
        made_for = next((it.made_for for it in self._event.bot_moves if it.move == step - 1), None)
        text = words.move(move, name, mine, made_for)
        return scenes.PastMove(text, "" if mine else name, step in self._mistakes)

    def _commentary(self) -> str:
        if self.at == 0:
            return f"{self.opening} {self._summary()}".lstrip()
        said = f"{self._move(self.at).text}."
        if winner := next((hand for hand in self._steps[self.at][1] if hand.won), None):
            return said + " " + _("{name} takes the pot.", name=winner.name)
        if plan := self._repeats.get(self.at):
            return said + " " + _("It counts with the same mistake at move {n}.", n=plan.move + 1)
        if self.at not in self._judged:
            return said
        if self.is_unasked:
            return said + " " + _("It was a mistake. Try again, to find out why.")
        worths = self._judged[self.at].worths
        best = max(worths, key=worths.__getitem__)
        played = self._moves[self.at - 1].card or ""
        if self.at in self._mistakes:
            why = reasons.mistake(self._event.rules, self._hand_before(self.at), worths, played)
            return f"{why} {self.whole_cost}".rstrip()
        if played == best:
            return said + " " + _("The best card, on what you knew.")
        verdict = _("A good choice: too close to call against the {card}.", card=mark(best))
        return f"{said} {verdict}"

    @property
    def whole_cost(self) -> str:
        """What the mistake that is shown cost in all, if it lasted for more than one turn."""
        judged = self._judged[self.at]
        if not judged.repeats:
            return ""
        return _(
            "Over {n} turns, it cost about {chips}.",
            n=1 + len(judged.repeats),
            chips=reasons.chips(judged.cost),
        )

    def _summary(self) -> str:
        event = self._event
        dealt = _("Round {n}, dealt by {name}", n=self.round, name=self._names[event.round.dealer])
        if event.seat is None:
            return f"{dealt}."
        if not self._judged:
            return f"{dealt}. " + _("You had no real choice in it.")
        good = phrases.good_choices(len(self._judged) - len(self._mistakes), len(self._judged))
        return f"{dealt}: {good}."
