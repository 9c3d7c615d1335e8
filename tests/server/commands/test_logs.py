import logging

from sixes_server.command_errors import EVERY_TIME
from sixes_server.commands.logs import FewRepeats


def shown(records):
    """Return what gets past the filter, of records given as (second, level, text, extra)."""
    clock = iter(second for second, level, _, extra in records if level == "WARNING" and not extra)
    few, lines = FewRepeats(lambda: next(clock)), []
    for _second, level, text, extra in records:
        record = logging.makeLogRecord({"levelno": getattr(logging, level), "msg": text, **extra})
        if few.filter(record):
            lines.append(record.getMessage())
    return lines


def test_a_warning_is_shown_once_in_ten_minutes_with_how_many_were_left_out():
    records = [(second, "WARNING", "100% full", {}) for second in (0, 1, 599, 600, 601)]
    records.insert(2, (2, "WARNING", "another", {}))
    assert shown(records) == ["100% full", "another", "100% full (and 2 more since the last)"]


def test_errors_and_what_the_administrator_did_are_always_shown():
    records = [(0, "ERROR", "fault", {}), (0, "WARNING", "Bo was kicked", EVERY_TIME)] * 2
    assert shown(records) == ["fault", "Bo was kicked"] * 2
