"""The event that a game has ended. A table publishes it, and knows nothing of who listens."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from sixes_server.results.ledger import Result
from sixes_server.tables.kinds import Setup

log = logging.getLogger("sixes")


@dataclass(frozen=True, slots=True)
class GameEnded:
    """A game has been played to its end. One whose table closes first has no such event."""

    game: int
    table: str  # This is the table's code.
    setup: Setup
    results: list[Result]


Subscriber = Callable[[GameEnded], None]


class GameEndings:
    """The subscribers to `GameEnded`.

    They hear once the table has finished what it was doing, so they may change any table. They hear
    before the next commit, so what they record is stored with the game's last move.
    """

    def __init__(self) -> None:
        self._subscribers: list[Subscriber] = []
        self._unheard: deque[GameEnded] = deque()

    def subscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.append(subscriber)

    def publish(self, ended: GameEnded) -> None:
        self._unheard.append(ended)

    def deliver(self) -> None:
        while self._unheard:
            ended = self._unheard.popleft()
            for subscriber in self._subscribers:
                try:
                    subscriber(ended)
                except Exception:  # One's fault must not keep it from the others.
                    log.exception("a subscriber failed at the end of game %d", ended.game)
