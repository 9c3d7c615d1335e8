"""Requests whose answers open a page. An answer that is no longer awaited opens nothing."""

from sixes_client.core import intents
from sixes_client.core.results import records_pages, standings_page, tournament_results
from sixes_client.core.state import Session, State
from sixes_protocol import events, requests
from sixes_protocol.text import clean

Answer = events.Results | events.Games | events.Standings | events.TransferCode

_RECORDS = intents.Open("records")


def ask(state: State, session: Session, request: requests.Request) -> None:
    if isinstance(request, requests.TransferCode) and session.me.transfer_code:
        state.pages.open(intents.Open("move"))  # Another code would void this one.
    else:
        state.send(request, "query")


def ask_for_standings(state: State, session: Session, period: intents.Period) -> None:
    session.period = period
    ask(state, session, standings_page.request(state, period))


def answered(
    state: State, session: Session, answer: Answer, request: requests.Request | None
) -> None:
    if isinstance(answer, events.TransferCode):
        session.me.transfer_code = clean(answer.code)
    match request, answer:
        case requests.Games(None), events.Games(latest) if state.pages.top != _RECORDS:
            session.latest_games = latest
            state.pages.open(_RECORDS)
        case requests.Games(before), events.Games() as games:
            state.pages.open(records_pages.finished_games(games, before, state.profile.zone))
        case requests.Standings() as asked, events.Standings() as found:
            state.pages.open(standings_page.page(session, found, asked, state.profile.zone))
        case requests.Results(), events.Results() as past:
            session.results = past
            state.pages.open(tournament_results.past_page(past))
        case requests.TransferCode(), events.TransferCode():
            state.pages.open(intents.Open("move"))
