"""Requests whose answers open a page. An answer that is no longer awaited opens nothing."""

from sixes_client.core import intents
from sixes_client.core.results import jobs, records_pages, standings_page, tournament_results
from sixes_client.core.results.jobs import Steps
from sixes_client.core.state import Session, State
from sixes_protocol import events, requests
from sixes_protocol.text import clean

Answer = events.Results | events.Games | events.Standings | events.TransferCode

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
