"""A club's standings: tonight, this month, all time, or an earlier month or year."""

from datetime import date, datetime, timedelta

from sixes_client.core import words
from sixes_client.core.intents import do
from sixes_client.core.scenes import Choice, Grid, Page, Text
from sixes_client.core.state import State, Steps, ask
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, periods, requests

_MONTHS_BACK = 12
_YEARS_BACK = 3


def _title(period: str) -> str:
    titles = {
        "tonight": _("Standings: tonight"),
        "month": _("Standings: this month"),
        "all": _("Standings: all time"),
    }
    return titles.get(period) or _("Standings: {period}", period=period)


def choices() -> list[Choice]:
    current = [Choice(_title(each), do(page, each)) for each in ("tonight", "month", "all")]
    return [*current, Choice(_("Standings: a month or a year"), do(earlier_periods))]


def earlier_periods(state: State) -> Page:
    today = periods.day_of(state.moment)
    years = [str(today.year - back) for back in range(_YEARS_BACK + 1)]
    this_month = 12 * today.year + today.month - 1
    earlier = (divmod(this_month - back, 12) for back in range(1, _MONTHS_BACK + 1))
    months = [f"{year}-{month + 1:02}" for year, month in earlier]
    choices = [Choice(each, do(page, each)) for each in (*years, *months)]
    return Page("periods", _("Standings: a month or a year"), choices=choices)


def request(period: str, now: datetime) -> requests.Standings:
    current = {"tonight": periods.tonight(now), "month": periods.this_month(now), "all": None}
    if period in current:
        return requests.Standings(current[period])
    first = date.fromisoformat(f"{period}-01-01"[:10])
    after = (first + timedelta(31 if "-" in period else 366)).replace(day=1)
    until = periods.start_of(after, now.tzinfo) - 1 if after <= periods.day_of(now) else None
    return requests.Standings(periods.start_of(first, now.tzinfo), until and max(0, until))


def page(state: State, period: str) -> Steps[Page]:
    """The period is tonight, month, all, a year such as 2026, or a month such as 2026-09."""
    found = yield from ask(request(period, state.moment), events.Standings)
    groups = {_("With other people"): found.with_people, _("Against bots alone"): found.with_bots}
    lines: list[Text | Grid] = []
    for title, group in groups.items():
        lines += [grid(title, group), Text()] if group else []
    if any(each.graded for group in groups.values() for each in group):
        lines.append(Text(phrases.good_explained(), "faint"))
    names = list(dict.fromkeys(each.name for each in found.with_people))
    join = Choice(_("Two names are one person"), do(_same_person, period, names, ""))
    choices = [join] if state.here.alone and len(found.with_people) > 1 else []
    lines = lines or [Text(_("No game that counts has ended in that time."))]
    return Page("standings", _title(period), [*lines], choices, refresh=do(page, period))


def _same_person(state: State, period: str, names: list[str], kept: str) -> Page:
    """Ask for the name to keep, and then for the other."""
    ask = _("Which other name is {name}'s?", name=kept) if kept else _("Which name is to be kept?")
    choices = []
    for name in (each for each in names if each != kept):
        intent = do(_join, period, kept, name) if kept else do(_same_person, period, names, name)
        choices.append(Choice(name, intent, theirs=True))
    return Page(f"same person {kept}", _("Two names are one person"), [Text(ask)], choices)


def _join(state: State, period: str, kept: str, other: str) -> Steps[Page]:
    yield from ask(requests.SamePerson(kept, other), events.Done)
    return (yield from page(state, period))


def grid(title: str, records: list[events.Record]) -> Grid:
    headings = [_("Name"), _("Games"), _("Wins"), _("Best"), _("Chips"), _("Good")]
    rows = [
        [
            phrases.dotted([words.name_in_a_list(each), _("script") if each.script else ""]),
            str(each.games),
            str(each.wins),
            str(each.best or "-"),
            phrases.signed(each.chips or 0),
            f"{each.good / each.graded:.0%}" if each.graded else "-",
        ]
        for each in records
    ]
    return Grid(headings, rows, title, next((n for n, it in enumerate(records) if it.you), None))
