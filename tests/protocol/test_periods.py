from datetime import UTC, datetime

import pytest

from sixes_protocol.periods import this_month, tonight


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("now", "evening", "month"),
    [
        ("2026-03-14 21:00", "2026-03-14 06:00", "2026-03-01 06:00"),
        ("2026-03-15 01:30", "2026-03-14 06:00", "2026-03-01 06:00"),
        ("2026-03-15 06:00", "2026-03-15 06:00", "2026-03-01 06:00"),
        ("2027-01-01 00:30", "2026-12-31 06:00", "2026-12-01 06:00"),
    ],
)
def test_an_evening_runs_past_midnight_and_belongs_to_one_month(now, evening, month):
    assert tonight(at(now)) == at(evening).timestamp()
    assert this_month(at(now)) == at(month).timestamp()
