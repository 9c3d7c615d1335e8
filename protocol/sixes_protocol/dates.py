"""The date of a daily challenge."""

import re
from datetime import date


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
