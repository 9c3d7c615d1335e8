"""Choosing a card in a puzzle, which comes from a review or from practice."""

from msgspec.structs import replace

from sixes_client.core import boards, intents, reasons, scenes, words
from sixes_client.core.state import Puzzle, Review, State
from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol import requests
from sixes_protocol.cards import Card


def try_again(state: State) -> None:
    review = state.pages.top
    if not isinstance(review, Review):
        return
    if position := review.position():
        name = words.past_name(position.names[position.seat])
        puzzle = Puzzle(position, name, is_practice=False)
        puzzle.first_chosen = review.last_card
        state.pages.open(puzzle)
    else:
        state.tell(_("This move was not a choice of yours."))


def choose(state: State, card: Card) -> None:
    puzzle = state.pages.top
    if not isinstance(puzzle, Puzzle):
        return
    if puzzle.chosen:
        state.tell(_("You chose the {card}.", card=mark(puzzle.chosen)))
    elif reason := words.why_not(puzzle.view, card):
        state.tell(reason)
    else:
        puzzle.choose(card)
        if puzzle.is_right and puzzle.position.mistake:
            state.send(requests.Solved(puzzle.position.mistake))


def scene(puzzle: Puzzle) -> scenes.Puzzle:
    view = puzzle.view
    log = [
        scenes.Line(number, "move", words.move(it, view.name(it.seat), it.seat == view.seat, None))
        for number, it in enumerate(view.game.moves, 1)
    ]
    if puzzle.is_practice:
        onward = scenes.Choice(_("Next position"), intents.Practise())
    else:
        onward = scenes.Choice(_("Back to the review"), intents.Back())
    return scenes.Puzzle(
        title=_title(puzzle),
        table=_table(puzzle),
        log=tuple(log),
        answer=_answer(puzzle),
        is_right=puzzle.is_right,
        choices=[onward] if puzzle.chosen else [],
    )


def _title(puzzle: Puzzle) -> str:
    if not puzzle.is_practice:
        return _("Try again")
    if not puzzle.answered:
        return _("Practice")
    return _("Practice: {right} of {n} right", right=puzzle.right, n=puzzle.answered)


def _question(puzzle: Puzzle) -> str:
    question = _("Which card is best?")
    if not puzzle.position.mistake:
        return question
    own = _n(
        "This is your last mistake to put right.",
        "This is one of your {n} mistakes to put right.",
        puzzle.position.mistakes,
    )
    return f"{own} {question}"


def _answer(puzzle: Puzzle) -> str:
    if puzzle.chosen is None:
        return ""
    rules = puzzle.view.rules
    hand = puzzle.view.hand
    best, second, *_rest = puzzle.ranked
    if not puzzle.is_right:
        return f"{_('Not that one.')} {reasons.better_card(rules, hand, best, puzzle.chosen)}"
    # The card to beat is the player's own mistake, or else the best of the mistakes.
    worths = puzzle.position.worths
    noise = puzzle.position.noise
    mistakes = [card for card in puzzle.ranked if -worths[card] >= noise] or [second]
    rival = next((card for card in mistakes if card == puzzle.first_chosen), mistakes[0])
    right = _("Right: the {card}.", card=mark(puzzle.chosen))
    return f"{right} {reasons.why_better(rules, hand, puzzle.chosen, rival)}"


def _table(puzzle: Puzzle) -> scenes.Table:
    view = puzzle.view
    assert view.seat is not None
    unanswered = scenes.Table(
        round=_title(puzzle),
        deal=f"puzzle {puzzle.number}",
        seats=[boards.seat_of(view, seat) for seat in range(view.rules.players)],
        you=view.seat,
        board=boards.board(view.game),
        hand=list(view.hand),
        fitting=view.playable,
        playable=view.playable,
        turn=scenes.Turn(puzzle.number, view.seat, paused=False, ends_at=None, seconds=0),
        teaching=_question(puzzle),
    )
    if puzzle.chosen is None:
        return unanswered
    best = puzzle.chosen if puzzle.is_right else puzzle.ranked[0]
    return replace(unanswered, playable=[], turn=None, teaching="", hinted=best)
