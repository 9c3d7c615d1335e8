"""One line for each thing that happens, as text or as JSON."""

import json
import logging
import traceback
from datetime import datetime

from sixes_protocol.text import printable
from sixes_server.settings import Settings


class OneLine(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        when = datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="seconds")
        message = printable(record.getMessage())
        if record.exc_info and (fault := record.exc_info[1]):
            # Where, but not the fault's own text: that could quote a token or a hand.
            steps = traceback.extract_tb(fault.__traceback__)
            trail = " < ".join(f"{step.name}:{step.lineno}" for step in reversed(steps))
            message += f" ({type(fault).__name__} in {trail})"
        level = record.levelname.lower()
        if self._as_json:
            return json.dumps({"time": when, "level": level, "message": message})
        return f"{when} {level:7} {message}"


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine(settings.log_format == "json"))
    logging.raiseExceptions = False  # A log on a full disk must not spill tracebacks.
    logging.getLogger().addHandler(handler)
    logging.getLogger("sixes").setLevel(settings.log_level.upper())
