"""Dates, and the periods that standings cover, in Unix seconds. A time with no zone is local."""

import re
from datetime import date, datetime, time, timedelta, tzinfo

DAY_BEGINS_AT = 6  # With this hour, an evening that runs past midnight stays one evening.


def tonight(now: datetime) -> int:
    return start_of(day_of(now), now.tzinfo)


def this_month(now: datetime) -> int:
    return start_of(day_of(now).replace(day=1), now.tzinfo)


def day_of(now: datetime) -> date:
    """Return the day whose night this moment belongs to."""
    return (now - timedelta(hours=DAY_BEGINS_AT)).date()


def start_of(day: date, zone: tzinfo | None = None) -> int:
    if day < date(1970, 1, 3):  # Windows knows no local time so early.
        return 0
    return int(datetime.combine(day, time(DAY_BEGINS_AT), zone).timestamp())


def since(typed: str) -> int | None:
    """Read the beginning of a period, where all time has none. Raises ValueError."""
    now = datetime.now()
    named = {"all": None, "tonight": tonight(now), "month": this_month(now)}
    word = typed.strip().lower()
    return named[word] if word in named else _start_after(word, days=0)


def until(typed: str) -> int:
    """Read the last day of a period, whose night is included. Raises ValueError."""
    return _start_after(typed.strip(), days=1) - 1


def _start_after(typed: str, days: int) -> int:
    try:
        return start_of(date.fromisoformat(typed) + timedelta(days))
    except (OverflowError, OSError):
        raise ValueError(typed) from None


def read_date(text: str) -> date:
    """Read a date that is written YYYY-MM-DD. Raises ValueError unless it is a real one."""
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        raise ValueError(text)
    return date.fromisoformat(text)


def is_date(text: str) -> bool:
    try:
        return read_date(text) > date.min
    except ValueError:
        return False
