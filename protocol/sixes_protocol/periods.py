"""When "tonight" and "this month" began, for `standings.since`. The caller reads the clock."""

from datetime import date, datetime, time, timedelta

DAY_BEGINS_AT = 6  # With this hour, an evening that runs past midnight stays one evening.


def tonight(now: datetime) -> int:
    """Return when tonight began, in Unix seconds. A `now` with no time zone is local time."""
    return int(_day_began(now).timestamp())


def this_month(now: datetime) -> int:
    return int(_day_began(now).replace(day=1).timestamp())


def start_of(day: date) -> int:
    return int(datetime.combine(day, time(DAY_BEGINS_AT)).timestamp())


def _day_began(now: datetime) -> datetime:
    day = now - timedelta(hours=DAY_BEGINS_AT)
    return day.replace(hour=DAY_BEGINS_AT, minute=0, second=0, microsecond=0)
