"""The kind of table at which a daily challenge is played."""

from typing import ClassVar

from msgspec import Struct

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.rules import Rules
from sixes_server.bots.accuracy import Accuracy
from sixes_server.tables.kinds import KINDS, Kind


class Daily(Kind, Struct, frozen=True, tag=True):
    """One try at a daily challenge."""

    date: str
    secrets: list[str]  # Each round is dealt from one.
    par: int
    again: bool
    on_the_day: bool  # It was begun on its own date, and so counts toward a streak.

    has_fair_deal: ClassVar[bool] = False
    has_open_seats: ClassVar[bool] = False
    is_kept_on_leaving: ClassVar[bool] = True  # Or leaving would be a way to a second first try.

    @property
    def challenge_date(self) -> str:
        return self.date

    def shuffle(
        self, rules: Rules, round: int, secret: str, contributions: list[str | None]
    ) -> tuple[str, list[Card]]:
        return Kind.shuffle(self, rules, round, self.secrets[round], contributions)

    def result(
        self, game: int, chips: int, accuracy: Accuracy, marks: list[list[bool]]
    ) -> events.Challenge:
        figures = accuracy.choices, accuracy.good, chips, self.par, marks
        return events.Challenge(self.date, *figures, self.again, game, late=not self.on_the_day)

    def check_shared(self) -> None:
        raise Refusal(
            Code.NOT_NOW,
            "The daily challenge is for one player, and cannot be changed.",
            "challenge",
        )


KINDS.append(Daily)
