"""Choosing a card in a puzzle, which comes from a review or from practice."""

from msgspec.structs import replace

from sixes_client.core import boards, intents, reasons, scenes, words
from sixes_client.core.state import Puzzle, Review, State
from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol import requests
from sixes_protocol.cards import Card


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
    onward, aside = _ways_on(puzzle)
    return scenes.Puzzle(
        title=_title(puzzle),
        table=_table(puzzle),
        log=tuple(log),
        answer=_answer(puzzle),
        is_right=puzzle.is_right,
        choices=[onward] if puzzle.chosen else [],
        aside=aside,
    )


def _ways_on(puzzle: Puzzle) -> tuple[scenes.Choice, scenes.Choice | None]:
    """Return what follows the answer, and what else can be done."""
    source = puzzle.source
    if isinstance(source, Review):
        review = scenes.Choice(_("Every hand") if puzzle.chosen else _("Skip"), intents.Step())
        if source.has_other_mistakes:
            return scenes.Choice(_("Next mistake"), intents.NextMistake()), review
        return review, None if puzzle.chosen else review
    onward = intents.Practise(source.idea)
    skip = None if puzzle.chosen else scenes.Choice(_("Skip"), onward)
    return scenes.Choice(_("Next position"), onward), skip


def _title(puzzle: Puzzle) -> str:
    if isinstance(puzzle.source, Review):
        return _("Round {n}: try again", n=puzzle.source.round)
    if not puzzle.answered:
        return _("Practice")
    return _("Practice: {right} of {n} right", right=puzzle.right, n=puzzle.answered)


def _question(puzzle: Puzzle) -> str:
    question = _("Which card is best?")
    if isinstance(puzzle.source, Review):
        return f"{puzzle.source.opening} {question}".lstrip()
    if not puzzle.position.mistake:
        return question
    own = _n(
        "This is your last mistake to put right.",
        "This is one of your {n} mistakes to put right.",
        puzzle.position.mistakes,
    )
    return f"{own} {question}"


def _answer(puzzle: Puzzle) -> str:
    chosen = puzzle.chosen
    if chosen is None:
        return ""
    position = puzzle.position
    played = position.played
    said = [_("Right: the {card}.", card=mark(chosen)) if puzzle.is_right else _("Not that one.")]
    if played:
        said.append(_("In the game you played the {card}.", card=mark(played)))
    # The card to explain is this mistake, or else the game's, or else the least of the others.
    mistakes = (it for it in (chosen, played, *puzzle.ranked) if it and puzzle.is_mistake(it))
    if card := next(mistakes, None):
        said.append(reasons.mistake(position.rules, position.hand, position.worths, card))
    if card == played and isinstance(puzzle.source, Review):
        said.append(puzzle.source.whole_cost)
    return " ".join(said).rstrip()


def _table(puzzle: Puzzle) -> scenes.Table:
    view = puzzle.view
    assert view.seat is not None
    unanswered = scenes.Table(
        round=_title(puzzle),
        deal=f"puzzle {puzzle.number} {puzzle.position.mistake}",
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
    # The last player's card loses its outline, so that the player's own is what stands out.
    columns = [replace(each, latest=None) for each in unanswered.board.columns]
    own = puzzle.position.played or puzzle.chosen
    return replace(
        unanswered,
        board=replace(unanswered.board, columns=columns),
        playable=[],
        turn=None,
        teaching="",
        hinted=best,
        next_card=None if own == best else own,
    )
