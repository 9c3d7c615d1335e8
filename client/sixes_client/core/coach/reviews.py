"""Stepping through a finished round with every hand face up.

Each mistake is put to the player before anything of it is shown.
"""

from sixes_client.core import boards, intents, scenes, words
from sixes_client.core.coach import advice
from sixes_client.core.coach.puzzles import Puzzle
from sixes_client.core.state import Live, State, Steps, ask
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.text.notation import mark
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.audit import step_through
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.saved_game import SavedGame


class Review(Live):
    """Step 0 is the deal; step n shows the table after move n."""

    def __init__(self, event: events.Review, saved: SavedGame | None = None) -> None:
        """Replay a round. Raises InvalidGameData. With `saved`, the other rounds need no server."""
        if len(event.names) != event.rules.players or (event.seat or 0) >= event.rules.players:
            raise InvalidGameData("impossible seats")
        self.round = event.round.number
        self._saved = saved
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
            is_made = each.move < len(self._moves) and self._moves[each.move].card in each.worths
            if not (is_made and each.worths.keys() <= set(self._hand_before(each.move + 1))):
                raise InvalidGameData("impossible judgement")
        self._judged = {each.move + 1: each for each in event.judgements}
        self._repeats = {move + 1: each for each in event.judgements for move in each.repeats}
        self._mistakes = [step for step, each in sorted(self._judged.items()) if each.cost]
        self._asked: set[tuple[int, int]] = set()  # Each is a round and a step.
        self._mistakes_in = event.mistakes_in or []
        self._opening: dict[int, str] = {}  # What it says at the step where it opened.

    @classmethod
    def of_file(cls, saved: SavedGame, round: int = 1) -> "Review":
        shown = saved.rounds[round - 1]
        event = events.Review(0, saved.rules, saved.names, len(saved.rounds), shown, None, [], None)
        return cls(event, saved)

    def start_at_costliest(self, *, of_game: bool) -> None:
        """Go to the player's worst mistake, or say that there was none."""
        if self._mistakes:
            self.at = max(self._mistakes, key=lambda step: self._judged[step].cost)
            said = _("Your costliest choice of the game.")
            self._opening[self.at] = said if of_game else _("Your costliest choice of the round.")
        elif of_game and self._event.mistakes_in is not None:
            self._opening[0] = _("You made no mistake in this game.")

    @property
    def _is_unasked(self) -> bool:
        """Whether the move shown is a mistake whose answer is still to be kept back."""
        is_open = self.at in self._mistakes and not self._judged[self.at].solved
        return is_open and (self.round, self.at) not in self._asked

    @property
    def has_other_mistakes(self) -> bool:
        return len(self._mistakes) > 1 or any(each != self.round for each in self._mistakes_in)

    def open(self, state: State, *, asking: bool) -> None:
        """A question takes the review's place, so that going back from it gives nothing away."""
        while isinstance(state.pages.top, Review | _Retry):
            state.pages.close()
        state.pages.open((self.question() if asking and self._is_unasked else None) or self)

    def question(self) -> "_Retry | None":
        """Return the choice that the last move shown was, if it was the player's."""
        event = self._event
        if event.seat is None or event.noise is None or self.at not in self._judged:
            return None
        self._asked.add((self.round, self.at))
        position = events.Position(
            rules=event.rules,
            seat=event.seat,
            dealer=event.round.dealer,
            hand=self._hand_before(self.at),
            moves=self._moves[: self.at - 1],
            chips=event.round.chips_before,
            names=event.names,
            worths=self._judged[self.at].worths,
            noise=event.noise,
            mistake=events.PastChoice(event.game, self.round, self.at - 1),
            played=self._moves[self.at - 1].card,
        )
        puzzle = _Retry(position, self._names[event.seat])
        puzzle.review = self
        puzzle.preface = self._opening.get(self.at, "")
        puzzle.whole_cost = self._whole_cost()
        return puzzle

    def _hand_before(self, step: int) -> list[str]:
        _board, hands = self._steps[step - 1]
        return hands[self._moves[step - 1].seat].cards

    def step(self, state: State, moves: int, rounds: int) -> None:
        """Step through the moves. A step past either end leads to the round beyond it."""
        at = max(0, min(len(self._moves), self.at + moves))
        round = self.round + rounds + (moves if abs(moves) == 1 and at == self.at else 0)
        self.at = at
        if round == self.round:
            self.open(state, asking=False)
        elif round < 1:
            state.tell(_("This is the first round."))
        elif round > self._event.rounds:
            state.tell(_("This is the last round."))
        elif self._saved:
            state.pages.open(Review.of_file(self._saved, round))
        else:
            state.run(self._turn_to(state, round, seeks_mistake=False), "query")

    def next_mistake(self, state: State) -> None:
        later = [step for step in self._mistakes if step > self.at]
        # The review opened in the middle of the game, so the first mistake follows the last.
        rounds = sorted(set(self._mistakes_in) - {self.round}, key=lambda it: (it < self.round, it))
        if rounds and not later:
            state.run(self._turn_to(state, rounds[0], seeks_mistake=True), "query")
        elif others := later or [step for step in self._mistakes if step != self.at]:
            self.at = others[0]
            self.open(state, asking=True)
        else:
            state.tell(_("There is no other mistake."))

    def _turn_to(self, state: State, round: int, *, seeks_mistake: bool) -> Steps[None]:
        review = yield from _get(requests.Review(self._event.game, round))
        review._asked = self._asked
        review.at = min(review._mistakes, default=0) if seeks_mistake else 0
        review.open(state, asking=True)

    def show(self, state: State) -> scenes.Review:
        values = {"round": self.round, "rounds": self._event.rounds, "moves": len(self._moves)}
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
            return f"{self._opening.get(0, '')} {self._summary()}".lstrip()
        said = f"{self._move(self.at).text}."
        if winner := next((hand for hand in self._steps[self.at][1] if hand.won), None):
            return said + " " + _("{name} takes the pot.", name=winner.name)
        if plan := self._repeats.get(self.at):
            return said + " " + _("It counts with the same mistake at move {n}.", n=plan.move + 1)
        if self.at not in self._judged:
            return said
        if self._is_unasked:
            return said + " " + _("It was a mistake. Try again, to find out why.")
        worths = self._judged[self.at].worths
        best = max(worths, key=worths.__getitem__)
        played = self._moves[self.at - 1].card or ""
        if self.at in self._mistakes:
            why = advice.mistake(self._event.rules, self._hand_before(self.at), worths, played)
            return f"{why} {self._whole_cost()}".rstrip()
        if played == best:
            return said + " " + _("The best card, on what you knew.")
        verdict = _("A good choice: too close to call against the {card}.", card=mark(best))
        return f"{said} {verdict}"

    def _whole_cost(self) -> str:
        """Say what the mistake that is shown cost in all, if it lasted for more than one turn."""
        judged = self._judged[self.at]
        if not judged.repeats:
            return ""
        cost = advice.chips(judged.cost)
        return _("Over {n} turns, it cost about {chips}.", n=1 + len(judged.repeats), chips=cost)

    def _summary(self) -> str:
        event = self._event
        dealt = _("Round {n}, dealt by {name}", n=self.round, name=self._names[event.round.dealer])
        if event.seat is None:
            return f"{dealt}."
        if not self._judged:
            return f"{dealt}. " + _("You had no real choice in it.")
        good = phrases.good_choices(len(self._judged) - len(self._mistakes), len(self._judged))
        return f"{dealt}: {good}."


class _Retry(Puzzle):
    review: Review

    def title(self) -> str:
        return _("Round {n}: try again", n=self.review.round)

    def ways_on(self) -> tuple[scenes.Choice, scenes.Choice | None]:
        review = scenes.Choice(_("Every hand") if self.chosen else _("Skip"), intents.Step())
        if self.review.has_other_mistakes:
            return scenes.Choice(_("Next mistake"), intents.NextMistake()), review
        return review, None if self.chosen else review


def _get(request: requests.Review) -> Steps[Review]:
    try:
        return Review((yield from ask(request, events.Review)))
    except InvalidGameData:
        raise UserError(words.cheating()) from None


def show(state: State, game: int, round: int, costliest: bool = False) -> Steps[None]:
    review = yield from _get(requests.Review(game, round, costliest=costliest))
    review.start_at_costliest(of_game=costliest)
    review.open(state, asking=True)


def act(state: State, intent: intents.Step | intents.NextMistake | intents.TryAgain) -> None:
    top = state.pages.top
    review = top.review if isinstance(top, _Retry) else top
    if not isinstance(review, Review):
        return
    if isinstance(intent, intents.Step):
        review.step(state, intent.moves, intent.rounds)
    elif isinstance(intent, intents.NextMistake):
        review.next_mistake(state)
    elif review is top and (question := review.question()):
        state.pages.open(question)
    elif review is top:
        state.tell(_("This move was not a choice of yours."))
