"""What all the tables and tournaments of one server share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from sixes_protocol import periods
from sixes_server.alarms import Alarms
from sixes_server.chat.feed import Feed
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import StorageLimit
from sixes_server.settings import Settings
from sixes_server.store.outbox import Outbox


@dataclass(slots=True)
class Context:
    settings: Settings
    outbox: Outbox
    feed: Feed
    alarms: Alarms
    randomness: Randomness
    ids: Iterator[int]  # Games and tournaments are numbered from this.
    round_ids: Iterator[int]
    storage_limit: StorageLimit
    unix_time: Callable[[], float]
    # This has the scores read again wherever a table's code or a player's id appears, or with None
    # everywhere.
    recount: Callable[[str | int | None], None]
    moves_made: int = 0

    @property
    def night(self) -> int:
        """When tonight began."""
        return periods.tonight(datetime.fromtimestamp(self.unix_time()))
