"""Requests whose answers open a page. An answer that is no longer awaited opens nothing."""

from sixes_client.core import intents, words
from sixes_client.core.results import jobs, records_pages, standings_page, tournament_results
from sixes_client.core.results.jobs import Steps
from sixes_client.core.state import Puzzle, Review, Session, State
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
    | events.TransferCode
)

_RECORDS = intents.Open("records")


def ask(state: State, session: Session, request: requests.Request) -> None:
    if isinstance(request, requests.TransferCode) and session.me.transfer_code:
        state.pages.open(intents.Open("move"))  # Another code would void this one.
    elif request == records_pages.OWN_GAMES and state.pages.top != _RECORDS:
        jobs.begin(state, session, "query", records_pages.read(state, session))
    elif isinstance(request, requests.Void | requests.SamePerson):
        jobs.begin(state, session, "query", _put_right(state, session, request))
    else:
        state.send(request, "query")


def _put_right(state: State, session: Session, request: requests.Request) -> Steps[None]:
    """Change the records at home, and show them as they then are."""
    yield from jobs.ask(request, events.Done)
    yield from records_pages.read(state, session)
    if isinstance(request, requests.Void):
        ask(state, session, records_pages.OWN_GAMES)
    else:
        ask_for_standings(state, session, session.period)


def ask_for_standings(state: State, session: Session, period: str) -> None:
    session.period = period
    ask(state, session, standings_page.request(period, state.moment))


def answered(
    state: State, session: Session, answer: Answer, request: requests.Request | None
) -> None:
    if isinstance(answer, events.TransferCode):
        session.me.transfer_code = clean(answer.code)
    match request, answer:
        case requests.Practise(), events.Position() as position:
            _show_position(state, session, position)
        case requests.Games(before), events.Games() as games:
            state.pages.open(records_pages.finished_games(games, before, state.profile.zone))
        case requests.Standings(), events.Standings() as found:
            session.names = list(dict.fromkeys(clean(each.name) for each in found.with_people))
            state.pages.open(standings_page.page(session, found))
        case requests.Results(), events.Results() as past:
            session.results = past
            state.pages.open(tournament_results.past_page(past))
        case requests.TransferCode(), events.TransferCode():
            state.pages.open(intents.Open("move"))
        case requests.Review(), events.Review() as event:
            _show_review(state, event)


def ask_for_position(state: State, session: Session) -> None:
    last = state.pages.top
    ask(state, session, requests.Practise(last.last_mistake if isinstance(last, Puzzle) else None))


def _show_position(state: State, session: Session, position: events.Position) -> None:
    puzzle = Puzzle(position, session.me.name, is_practice=True)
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
    elif state.session:
        ask(state, state.session, requests.Review(review.game, round))


def _show_review(state: State, event: events.Review) -> None:
    try:
        review = Review(event)
    except InvalidGameData:
        state.tell(words.cheating())
        return
    if isinstance(before := state.pages.top, Review):
        review.follow(before)
    else:
        review.open_on_costliest()
    state.pages.open(review)
