"""The daily challenge: the way in, following its table, and the page of its results."""

from datetime import timedelta

from msgspec.structs import replace

from sixes_client.core import intents, words
from sixes_client.core.coach import puzzles
from sixes_client.core.results import records_pages
from sixes_client.core.scenes import Choice, Grid, Page, Text
from sixes_client.core.state import Session, State, Steps, ask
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
    _take(state, results)
    state.pages.open(page(state.here))


def _take(state: State, results: events.DailyResults) -> None:
    state.here.daily = results
    if results.own:
        state.to_share = "\n".join(_to_share(results))


def _page_anew(state: State, day: str) -> Steps[Page | None]:
    yield from get_results(state, day)
    return page(state.here)


def get_results(state: State, day: str) -> Steps[None]:
    _take(state, (yield from ask(requests.DailyResults(day), events.DailyResults)))


def page(session: Session, view: View | None = None) -> Page | None:
    """Show a day's results. With a view, the page is also the end of the game just played."""
    if (results := session.daily) is None:
        return None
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
    latest = this_try or results.own
    if latest and latest.game is not None:
        choices.append(records_pages.review(latest.game))
    if results.own:
        to_share = _to_share(results)
        lines += [Text(line, "command") for line in to_share]
        choices.append(Choice(_("Copy for friends"), intents.Copy("\n".join(to_share))))
    if others_get and not is_second_try:
        lines += [Text(), *others_get]
    if len(results.results) > 1:
        lines += [Text(), _everyone(results)]
    again = requests.Daily(day, view.options.pace) if view else requests.Daily(day)
    play_again = Choice(_("Play it again"), intents.SitDown(again))
    choices += [puzzles.practise(), play_again, way_to_earlier_days()]
    trust = _("The cards can be worked out from the date, so the challenge is on trust.")
    shown = Page("daily", _("Daily challenge"), [*lines], choices, after=[Text(trust, "faint")])
    if view is None:
        return replace(shown, refresh=intents.do(_page_anew, day))
    leave = Choice(_("Leave"), intents.Leave("table"), name="leave")
    return replace(shown, choices=[*choices, leave], back=leave.intent)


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
