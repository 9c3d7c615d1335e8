from datetime import UTC, datetime

import pytest

from sixes_protocol.periods import since, this_month, tonight, until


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


def test_a_typed_period_runs_from_one_morning_to_the_end_of_the_last_night():
    assert since(" ALL ") is None
    assert datetime.fromtimestamp(since("2026-02-03")) == datetime(2026, 2, 3, 6)
    assert datetime.fromtimestamp(until("2026-02-28")) == datetime(2026, 3, 1, 5, 59, 59)


@pytest.mark.parametrize("typed", ["yesterday", "2026-02-30", "9999-12-31", ""])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(ValueError):
        until(typed)
