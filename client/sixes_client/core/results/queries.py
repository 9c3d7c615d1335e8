"""Requests whose answers open a page. An answer that is no longer awaited opens nothing."""

from sixes_client.core import intents, words
from sixes_client.core.results import records_pages, standings_page, tournament_results
from sixes_client.core.state import Puzzle, Review, State, Visit
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.text import clean

Answer = (
    events.Results
    | events.Games
    | events.Standings
    | events.Review
    | events.Position
    | events.MoveCode
)

_RECORDS = intents.Open("records")


def ask(state: State, visit: Visit, request: requests.Request) -> None:
    if isinstance(request, requests.MoveCode) and visit.me.move_code:
        state.pages.open(intents.Open("move"))  # Another code would void this one.
    else:
        state.send(request, "look-up")


def ask_for_standings(state: State, visit: Visit, period: intents.Period) -> None:
    visit.period = period
    ask(state, visit, standings_page.request(state, period))


def answered(state: State, visit: Visit, answer: Answer, request: requests.Request | None) -> None:
    if isinstance(answer, events.MoveCode):
        visit.me.move_code = clean(answer.code)
    match request, answer:
        case requests.Games(None), events.Games(latest) if state.pages.top != _RECORDS:
            visit.latest_games = latest
            state.pages.open(_RECORDS)
        case requests.Practise(), events.Position() as position:
            _show_position(state, visit, position)
        case requests.Games(before), events.Games() as games:
            state.pages.open(records_pages.finished_games(games, before, state.profile.zone))
        case requests.Standings() as asked, events.Standings() as found:
            state.pages.open(standings_page.page(visit, found, asked, state.profile.zone))
        case requests.Results(), events.Results() as past:
            visit.results = past
            state.pages.open(tournament_results.past_page(past))
        case requests.MoveCode(), events.MoveCode():
            state.pages.open(intents.Open("move"))
        case requests.Review(), events.Review() as told:
            _show_review(state, told)


def ask_for_position(state: State, visit: Visit) -> None:
    last = state.pages.top
    ask(state, visit, requests.Practise(last.last_mistake if isinstance(last, Puzzle) else None))


def _show_position(state: State, visit: Visit, position: events.Position) -> None:
    puzzle = Puzzle(position, visit.me.name, is_practice=True)
    if isinstance(last := state.pages.top, Puzzle):
        puzzle.follow(last)
    state.pages.open(puzzle)


def turn_to_mistake(state: State, review: Review) -> None:
    if round := review.next_mistake():
        turn_to_round(state, review, round)
    else:
        state.tell(_("There is no other mistake."))


def turn_to_round(state: State, review: Review, round: int) -> None:
    if round == review.round:
        return
    if round < 1:
        state.tell(_("This is the first round."))
    elif round > review.rounds:
        state.tell(_("This is the last round."))
    elif review.saved:
        state.pages.open(Review.of_file(review.saved, round))
    elif state.visit:
        ask(state, state.visit, requests.Review(review.game, round))


def _show_review(state: State, told: events.Review) -> None:
    try:
        review = Review(told)
    except InvalidGameData:
        state.tell(words.cheating())
        return
    if isinstance(before := state.pages.top, Review):
        review.follow(before)
    else:
        review.open_on_costliest()
    state.pages.open(review)
