"""Moving through a review. It puts each mistake to the player before it shows anything of it."""

from sixes_client.core import words
from sixes_client.core.state import Puzzle, Review, State, jobs
from sixes_client.core.state.jobs import Steps
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.errors import InvalidGameData


def show(state: State, game: int, round: int, costliest: bool = False) -> Steps[None]:
    event = yield from jobs.ask(requests.Review(game, round, costliest=costliest), events.Review)
    try:
        review = Review(event)
    except InvalidGameData:
        state.tell(words.cheating())
        return
    if before := _open_review(state):
        review.follow(before)
    else:
        review.open_on_costliest(of_game=costliest)
    _show(state, review, asking=review.is_unasked)


def step(state: State, moves: int, rounds: int) -> None:
    if review := _open_review(state):
        _turn_to(state, review, review.step(moves) + rounds, asking=False)


def next_mistake(state: State) -> None:
    if review := _open_review(state):
        if round := review.next_mistake():
            _turn_to(state, review, round, asking=review.is_unasked)
        else:
            state.tell(_("There is no other mistake."))


def try_again(state: State) -> None:
    if isinstance(review := state.pages.top, Review) and not _ask(state, review):
        state.tell(_("This move was not a choice of yours."))


def _open_review(state: State) -> Review | None:
    top = state.pages.top
    found = top.source if isinstance(top, Puzzle) else top
    return found if isinstance(found, Review) else None


def _turn_to(state: State, review: Review, round: int, *, asking: bool) -> None:
    if round == review.round:
        _show(state, review, asking=asking)
    elif round < 1:
        state.tell(_("This is the first round."))
    elif round > review.rounds:
        state.tell(_("This is the last round."))
    elif review.saved:
        state.pages.open(Review.of_file(review.saved, round))
    else:
        state.run(show(state, review.game, round), "query")


def _show(state: State, review: Review, *, asking: bool) -> None:
    """A question takes the review's place, so that going back from it gives nothing away."""
    while _open_review(state):
        state.pages.close()
    if not (asking and _ask(state, review)):
        state.pages.open(review)


def _ask(state: State, review: Review) -> bool:
    if position := review.ask():
        state.pages.open(Puzzle(position, words.past_name(position.names[position.seat]), review))
    return position is not None
