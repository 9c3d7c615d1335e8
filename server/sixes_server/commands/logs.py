"""One line for each thing that happens, as text or as JSON."""

import json
import logging
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from math import inf

from sixes_protocol.text import printable
from sixes_server.command_errors import EVERY_TIME
from sixes_server.settings import Settings

_QUIET_SECONDS = 600
_WARNINGS_REMEMBERED = 1000


@dataclass
class OneLine(logging.Formatter):
    as_json: bool

    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="seconds")
        message = printable(record.getMessage())
        if record.exc_info and (fault := record.exc_info[1]):
            # Where, but not the fault's own text: that could quote a token or a hand.
            steps = traceback.extract_tb(fault.__traceback__)
            trail = " < ".join(f"{step.name}:{step.lineno}" for step in reversed(steps))
            message += f" ({type(fault).__name__} in {trail})"
        level = record.levelname.lower()
        if self.as_json:
            return json.dumps({"time": when, "level": level, "message": message})
        return f"{when} {level:7} {message}"


@dataclass
class FewRepeats:
    """A filter that shows a warning once in ten minutes, and then says how many were left out."""

    clock: Callable[[], float] = time.monotonic
    # Each has when it was shown, and how many have come since.
    _shown: dict[str, tuple[float, int]] = field(default_factory=dict)

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING or EVERY_TIME.keys() <= vars(record).keys():
            return True
        message = record.getMessage()
        now = self.clock()
        shown_at, left_out = self._shown.get(message, (-inf, 0))
        if now < shown_at + _QUIET_SECONDS:
            self._shown[message] = shown_at, left_out + 1
            return False
        if len(self._shown) >= _WARNINGS_REMEMBERED:
            self._shown.clear()
        self._shown[message] = now, 0
        if left_out:
            record.msg = f"{message} (and {left_out} more since the last)"
            record.args = None
        return True


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine(settings.log_format == "json"))
    handler.addFilter(FewRepeats())
    logging.raiseExceptions = False  # A log on a full disk must not spill tracebacks.
    logging.getLogger().addHandler(handler)
    logging.getLogger("sixes").setLevel(settings.log_level.upper())
