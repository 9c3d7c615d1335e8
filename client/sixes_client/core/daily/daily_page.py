"""The daily challenge: the way in, following its table, and the page of its results."""

from datetime import timedelta

from sixes_client.core import intents, words
from sixes_client.core.coach import practice
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import Choice, Grid, Page, Text
from sixes_client.core.state import Session, State
from sixes_client.core.state.jobs import Steps, ask
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.view import View

_DAYS_OFFERED = 30


def way_in(today: events.DailyResults | None = None) -> Choice:
    facts = []
    if today and (today.own or today.streak):
        facts.append(_("played") if today.own else _("not played yet"))
        facts += [phrases.streak(today.streak)] if today.streak else []
    play = intents.SitDown(requests.Daily(unless_done=True))
    return Choice(_("Daily challenge"), play, " · ".join(facts), theirs=bool(facts))


def way_to_earlier_days() -> Choice:
    return Choice(_("Earlier challenges"), intents.do(earlier_days))


def earlier_days(state: State) -> Page:
    days = (str(state.moment.date() - timedelta(back)) for back in range(1, _DAYS_OFFERED + 1))
    choices = [Choice(day, intents.SitDown(requests.Daily(day, unless_done=True))) for day in days]
    note = Text(_("A challenge that is played late does not mend a streak."))
    return Page("earlier days", _("Earlier challenges"), [note], choices)


def follow_table(session: Session, table: events.Table) -> None:
    if table.daily:
        session.progress.clear_destination()  # The player may have been at its table already.
        session.polled.pop("daily", None)
        session.daily = session.daily if table.game_over else None


def already_played(state: State, results: events.DailyResults) -> None:
    """Show the results that have come in place of a challenge's table."""
    state.here.progress.clear_destination()
    state.pages.open(_page(_noted(state, results)))


def _ask(state: State, day: str) -> Steps[events.DailyResults]:
    return _noted(state, (yield from ask(requests.DailyResults(day), events.DailyResults)))


def _noted(state: State, results: events.DailyResults) -> events.DailyResults:
    if results.own:
        state.to_share = "\n".join(_to_share(results))
    return results


def _page_anew(state: State, day: str) -> Steps[Page]:
    return _page((yield from _ask(state, day)))


def get_results(state: State, day: str) -> Steps[None]:
    state.here.daily = yield from _ask(state, day)


def game_end(session: Session, view: View) -> Page | None:
    return _page(session.daily, view) if session.daily else None


def _page(results: events.DailyResults, view: View | None = None) -> Page:
    """Show a day's results. With a view, the page is also the end of the game just played."""
    this_try = view.game_over.challenge if view and view.game_over else None
    day = results.date
    lines: list[Text | Grid] = []
    choices = []
    own = words.own_summary(view) if view else None
    others_get = [Text(words.what_others_get(own))] if own else []
    is_second_try = this_try is not None and this_try.again
    if this_try and is_second_try:
        good = phrases.good_choices(this_try.good, this_try.choices)
        lines += [Text(_("This time: {good}.", good=good), "strong"), *others_get]
        lines += [Text(), Text(_("Only your first try counts:"))]
    shown = this_try or results.own
    if shown and shown.game is not None:
        choices.append(records_pages.review(shown.game))
    if results.own:
        to_share = _to_share(results)
        lines += [Text(line, "command") for line in to_share]
        choices.append(Choice(_("Copy for friends"), intents.Copy("\n".join(to_share))))
    if others_get and not is_second_try:
        lines += [Text(), *others_get]
    if len(results.results) > 1:
        lines += [Text(), _everyone(results)]
    again = requests.Daily(day, view.options.pace) if view else requests.Daily(day)
    choices.append(practice.practise())
    choices.append(Choice(_("Play it again"), intents.SitDown(again)))
    choices.append(way_to_earlier_days())
    if view:
        choices.append(Choice(_("Leave"), intents.LeaveTable(), name="leave"))
    trust = _("The cards can be worked out from the date, so the challenge is on trust.")
    return Page(
        "daily",
        _("Daily challenge"),
        [*lines],
        choices,
        back=intents.LeaveTable() if view else intents.Back(),
        after=[Text(trust, "faint")],
        refresh=intents.do(_page_anew, day),
    )


def _to_share(results: events.DailyResults) -> list[str]:
    """Return lines that say how the player did, and give no card away."""
    own = results.own
    assert own is not None
    marks = " ".join("".join("✓" if good else "✗" for good in round) for round in own.marks)
    chips = {"chips": phrases.signed(own.chips), "par": phrases.signed(own.par)}
    lines = [
        f"{_('Sixes')} {own.date}",
        phrases.good_choices(own.good, own.choices),
        marks,
        _("Chips {chips}, expert {par}", **chips),
        phrases.streak(results.streak) if results.streak and results.is_today else "",
    ]
    return [line for line in lines if line]


def _everyone(results: events.DailyResults) -> Grid:
    rows = [
        [words.name_in_a_list(each), f"{each.good}/{each.choices}", phrases.signed(each.chips)]
        for each in results.results
    ]
    you = next((row for row, each in enumerate(results.results) if each.you), None)
    return Grid([_("Name"), _("Good"), _("Chips")], rows, _("On this server"), you)
