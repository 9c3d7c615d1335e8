"""A club's standings, for tonight, this month and all time."""

from datetime import datetime, tzinfo

from sixes_client.core import words
from sixes_client.core.intents import Period, ShowStandings
from sixes_client.core.scenes import Choice, Grid, Page, Text
from sixes_client.core.state import Session, State
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, periods, requests


def _titles() -> dict[Period, str]:
    return {
        "tonight": _("Standings: tonight"),
        "month": _("Standings: this month"),
        "all": _("Standings: all time"),
    }


def choices() -> list[Choice]:
    return [Choice(title, ShowStandings(period)) for period, title in _titles().items()]


def request(state: State, period: Period) -> requests.Standings:
    now = datetime.fromtimestamp(state.now + state.epoch, state.profile.zone)
    since = {"tonight": periods.tonight(now), "month": periods.this_month(now)}
    return requests.Standings(since.get(period))


def page(
    session: Session, found: events.Standings, asked: requests.Standings, zone: tzinfo | None
) -> Page:
    groups = {_("With other people"): found.with_people, _("Against bots alone"): found.with_bots}
    lines: list[Text | Grid] = []
    for title, group in groups.items():
        lines += [_grid(title, group), Text()] if group else []
    if any(each.graded for group in groups.values() for each in group):
        lines.append(Text(phrases.good_explained(), "faint"))
    if found.since and asked.since and found.since > asked.since:
        since = phrases.moment(found.since, zone)
        lines.append(Text(_("Only games since {time} are counted.", time=since), "faint"))
    title = _titles()[session.period]
    return Page("standings", title, [*lines] or [Text(_("Nothing here yet."))])


def _grid(title: str, records: list[events.Record]) -> Grid:
    headings = [_("Name"), _("Games"), _("Wins"), _("Best"), _("Chips"), _("Good")]
    rows = [
        [
            _name(each),
            str(each.games),
            str(each.wins),
            str(each.best or "-"),
            phrases.signed(each.chips or 0),
            phrases.percent(each.good, each.graded),
        ]
        for each in records
    ]
    return Grid(headings, rows, title, next((n for n, it in enumerate(records) if it.you), None))


def _name(record: events.Record) -> str:
    name = words.name_in_a_list(record)
    return f"{name} · {_('script')}" if record.script else name
