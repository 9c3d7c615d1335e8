"""The date of a daily challenge."""

import re
from datetime import date


def read_date(text: str) -> date:
    """Raises ValueError unless it is a real date, written YYYY-MM-DD."""
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        raise ValueError(text)
    return date.fromisoformat(text)
